"""All the ways to add some cards, in a few thousand classes.

Suits matter only through a flush. So cards to come are counted by their ranks. Then, for a suit in
which a flush is possible, those with enough of it are taken out again and counted by their ranks in
that suit, with the others by rank alone. No two suits can have enough at once.
"""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from math import comb
from typing import Annotated, NamedTuple

import numpy as np

from cardprob.core.arguments import Between, checked
from cardprob.poker.evaluator import strengths_of
from cardprob.poker.pack import PACK, RANKS, SUITS, Numbers
from cardprob.poker.strengths import (
    CATEGORIES,
    FIVE,
    RANK_KEYS,
    SEVEN,
    Category,
    by_flush,
    category_of,
    rank_sets,
)

_CHOOSE = np.array([[comb(n, k) for k in range(SEVEN + 1)] for n in range(5)], dtype=np.float64)


class Classes(NamedTuple):
    """`ways[i]` runouts have the ranks `rank_sets(size)[ranks[i]]`, and `masks[i]` in the suit."""

    suit: int | None
    ranks: Numbers
    masks: Numbers
    ways: Numbers


def runouts(unseen: Numbers, size: int, enough: Mapping[int, int]) -> list[Classes]:
    """`enough` is, for each suit that matters, how many of its cards must come."""
    free = np.zeros(len(PACK), dtype=np.int64)
    free[unseen] = 1
    by_suit = free.reshape(len(RANKS), len(SUITS)).T
    plain, found = _ways(by_suit.sum(axis=0), size), []
    for suit, least in enough.items():
        elsewhere = by_suit.sum(axis=0) - by_suit[suit]
        gone = sum(1 << rank for rank in range(len(RANKS)) if not by_suit[suit, rank])
        for suited in range(max(least, 0), size + 1):
            masks, joined = _joined(suited, size)
            rows = np.flatnonzero(masks & gone == 0)
            ways = np.tile(_ways(elsewhere, size - suited), len(rows))
            ranks = joined[rows].ravel()
            plain = plain - np.bincount(ranks, ways, len(plain))
            found.append(Classes(suit, ranks, masks[rows].repeat(joined.shape[1]), ways))
    ranks = np.flatnonzero(plain)
    return [Classes(None, ranks, np.zeros_like(ranks), plain[ranks]), *found]


@checked
def categories(size: Annotated[int, Between(FIVE, SEVEN)]) -> dict[Category, int]:
    """How many hands of five, six or seven cards have their best five in each category.

    >>> categories(5)[Category.FULL_HOUSE]
    3744
    """
    return dict(zip(CATEGORIES, _category_counts(size), strict=True))


@cache
def _category_counts(size: int) -> tuple[int, ...]:
    ranks = rank_sets(size)
    # With the suits in turn, equal ranks get different cards and there is no flush.
    plain = strengths_of(len(SUITS) * ranks + np.arange(size, dtype=np.uint8) % len(SUITS))
    counts = np.zeros(len(CATEGORIES))
    for each in runouts(np.arange(len(PACK)), size, dict.fromkeys(range(len(SUITS)), 5)):
        strengths = np.maximum(plain[each.ranks], by_flush()[each.masks])
        counts += np.bincount(category_of()[strengths], each.ways, len(CATEGORIES))
    return tuple(map(int, counts))


def _ways(free: Numbers, size: int) -> Numbers:
    """For each set of ranks, the ways to take it from so many free cards of each rank."""
    choices = _CHOOSE[free].ravel()
    ways = np.ones(len(rank_sets(size)))
    for column in _groups(size):
        ways *= choices.take(column)
    return ways


@cache
def _groups(size: int) -> Numbers:
    """Each set's ranks with their numbers of cards, as places in a table of choices."""
    sets = rank_sets(size).astype(np.intp)
    repeats = (sets[:, :, None] == sets[:, None, :]).sum(axis=2)
    first = np.diff(sets, axis=1, prepend=-1) > 0
    return np.ascontiguousarray((_CHOOSE.shape[1] * sets + repeats * first).T)


@cache
def _joined(suited: int, size: int) -> tuple[Numbers, Numbers]:
    """The masks of so many ranks; and the set that each makes with each set of the other cards."""
    chosen = np.array(list(combinations(range(len(RANKS)), suited)), dtype=np.intp)
    chosen = chosen.reshape(comb(len(RANKS), suited), suited)
    own, rest, whole = (
        RANK_KEYS[SEVEN][r].sum(axis=1) for r in (chosen, rank_sets(size - suited), rank_sets(size))
    )
    order = np.argsort(whole)
    # Five of a rank is in no set, but it has no ways either.
    places = np.searchsorted(whole, np.add.outer(own, rest), sorter=order).clip(max=len(order) - 1)
    return (1 << chosen).sum(axis=1), order[places]
