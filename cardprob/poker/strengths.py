"""The 7,462 strengths of five cards, and tables to look up the best five of more.

Without a flush only the ranks matter. Each rank has a key such that no two sets of ranks have the
same sum, and the sum indexes a table. With a flush only the ranks in that suit matter, as 13 bits.
Seven cards that hold a flush cannot hold a full house or quads, so nothing else need be compared.
"""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import chain, combinations, combinations_with_replacement

import numpy as np

from cardprob.poker.pack import RANKS, Numbers

FIVE, SEVEN = 5, 7

# The keys that additive evaluators commonly use; a test shows that their sums differ.
RANK_KEYS = {
    FIVE: np.array([0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415], np.int32),
    SEVEN: np.array(
        [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181], np.int32
    ),
}
_WHEEL = (12, 3, 2, 1, 0)


class Category(StrEnum):
    HIGH_CARD = "high_card"
    PAIR = "pair"
    TWO_PAIR = "two_pair"
    THREE_OF_A_KIND = "three_of_a_kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full_house"
    FOUR_OF_A_KIND = "four_of_a_kind"
    STRAIGHT_FLUSH = "straight_flush"


CATEGORIES = tuple(Category)
_BY_GROUPS = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


def rank_order(ranks: Sequence[int]) -> tuple[int, ...]:
    """The different ranks of five cards, in order of comparison. In a wheel the ace is last."""
    order = tuple(sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True))
    return (*order[1:], order[0]) if order == _WHEEL else order


def _value(ranks: Sequence[int], *, suited: bool) -> tuple[int, tuple[int, ...]]:
    order, groups = rank_order(ranks), tuple(sorted(Counter(ranks).values(), reverse=True))
    straight = (
        len(order) == FIVE
        and (order[0] - order[-1]) % len(RANKS) == FIVE - 1
        and order[0] - order[3] == 3
    )
    unpaired = (
        (Category.HIGH_CARD, Category.STRAIGHT),
        (Category.FLUSH, Category.STRAIGHT_FLUSH),
    )[suited][straight]
    return CATEGORIES.index(_BY_GROUPS.get(groups, unpaired)), order


@cache
def rank_sets(size: int) -> Numbers:
    """Every way to have so many cards if suits are ignored, as sorted rows of ranks."""
    sets = list(combinations_with_replacement(range(len(RANKS)), size))
    rows = np.fromiter(chain.from_iterable(sets), np.uint8).reshape(len(sets), size)
    return np.asarray(rows[(rows[:, 4:] != rows[:, : max(size - 4, 0)]).all(axis=1)])


@cache
def _of_five() -> tuple[Numbers, Numbers, Numbers]:
    """The strengths by ranks and by flush, and the category of each. A strength of 0 is none."""
    plain, flushes = rank_sets(FIVE), np.array(list(combinations(range(len(RANKS)), FIVE)))
    values = [_value(ranks, suited=False) for ranks in plain.tolist()]
    values += [_value(ranks, suited=True) for ranks in flushes.tolist()]
    order = sorted(range(len(values)), key=values.__getitem__)
    strengths = np.zeros(len(values), dtype=np.uint16)
    strengths[order] = np.arange(1, len(values) + 1)
    by_flush = np.zeros(1 << len(RANKS), dtype=np.uint16)
    by_flush[(1 << flushes).sum(axis=1)] = strengths[len(plain) :]
    categories = np.array([0, *(values[n][0] for n in order)], dtype=np.uint8)
    return _keyed(plain, strengths[: len(plain)]), by_flush, categories


@cache
def by_ranks(size: int) -> Numbers:
    """For five or seven cards with no flush, by the sum of their keys."""
    if size == FIVE:
        return _of_five()[0]
    keys = RANK_KEYS[FIVE][rank_sets(size).T]
    fives = (
        by_ranks(FIVE)[keys[list(five)].sum(axis=0)] for five in combinations(range(size), FIVE)
    )
    return _keyed(rank_sets(size), np.max(list(fives), axis=0))


@cache
def by_flush() -> Numbers:
    """By the ranks held in one suit; 0 for fewer than five."""
    table, masks = _of_five()[1].copy(), np.arange(1 << len(RANKS))
    for rank in range(len(RANKS)):
        table = np.maximum(table, table[masks & ~(1 << rank)])
    return table


def category_of() -> Numbers:
    """By strength, a place in `CATEGORIES`."""
    return _of_five()[2]


def _keyed(ranks: Numbers, strengths: Numbers) -> Numbers:
    sums = RANK_KEYS[ranks.shape[1]][ranks].sum(axis=1)
    # Room for impossible hands too, such as one card twice, which callers then ignore.
    table = np.zeros(ranks.shape[1] * RANK_KEYS[ranks.shape[1]][-1] + 1, dtype=np.uint16)
    table[sums] = strengths
    return table
