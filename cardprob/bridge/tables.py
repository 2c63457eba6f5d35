"""One hand out of the whole pack: its points, pattern, type and losers. The numbers of deals."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from functools import cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

import numpy as np

from cardprob.bridge.conditions.statements import BALANCED, SHAPES, pattern_of
from cardprob.bridge.known import Known
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import PACK, THIRTEEN, Seat
from cardprob.core.arguments import checked
from cardprob.core.distributions import Distribution
from cardprob.core.errors import InputError
from cardprob.core.estimates import Share

HANDS = comb(len(PACK), THIRTEEN)
SPREADS = ("points", "longest", "shortest", "losers")


class Pattern(NamedTuple):
    lengths: tuple[int, ...]
    arrangements: int  # Of the suits among those lengths.
    share: Share


class HandType(StrEnum):
    BALANCED = "balanced"
    SINGLE_SUITER = "single_suiter"
    TWO_SUITER = "two_suiter"
    THREE_SUITER = "three_suiter"


@cache
def points() -> Distribution:
    """
    >>> round(points().between(12, 19).value, 4)
    0.3337
    """
    return _by_measure(Kind.POINTS)


@checked
@cache
def losers(*, loose: bool = False) -> Distribution:
    """If `loose`, every ace, king or queen saves a loser, however short its suit."""
    return _by_measure(Kind.LOOSE_LOSERS if loose else Kind.LOSERS)


@cache
def patterns() -> tuple[Pattern, ...]:
    """The likeliest first."""
    found = (
        Pattern(lengths, n, Share(n * prod(comb(THIRTEEN, length) for length in lengths), HANDS))
        for lengths, n in Counter(map(pattern_of, SHAPES)).items()
    )
    return tuple(sorted(found, key=lambda pattern: -pattern.share.count))


@checked
def hand_types(*, any_second_suit: bool = False) -> dict[HandType, Share]:
    """A two-suiter's suits differ by a card at most, or with `any_second_suit` by any number."""
    counts = dict.fromkeys(HandType, 0)
    for lengths, _, share in patterns():
        longest, second, third, _ = lengths
        kind = HandType.SINGLE_SUITER
        if lengths in BALANCED:
            kind = HandType.BALANCED
        elif third >= 4:
            kind = HandType.THREE_SUITER
        elif second >= 4 and (any_second_suit or longest - second <= 1):
            kind = HandType.TWO_SUITER
        counts[kind] += share.count
    return {kind: Share(count, HANDS) for kind, count in counts.items()}


def longest_suit() -> Distribution:
    return _by_pattern(max)


def shortest_suit() -> Distribution:
    return _by_pattern(min)


def spread_named(name: str, *, loose: bool) -> Distribution:
    if name in ("longest", "shortest"):
        return longest_suit() if name == "longest" else shortest_suit()
    return losers(loose=loose) if name == "losers" else points()


@checked
@cache
def deals(small: int = 0) -> int:
    """How many deals there are, if the lowest `small` cards of each suit cannot be told apart.

    >>> deals()
    53644737765488792839237440000
    """
    if not 0 <= small <= THIRTEEN:
        raise InputError("From 0 to 13 cards of a suit can be taken as small.")
    # Ways to deal two suits, by three players' numbers of cards. At most 4 ** 26, which fits.
    size = THIRTEEN + 1
    small_cards = np.indices((size,) * 3).sum(axis=0) <= small
    ways = np.zeros((size,) * 3, dtype=np.int64)
    for a, b, c in product(range(small + 1), repeat=3):
        if a + b + c <= small:
            ways[a:, b:, c:] += small_cards[: size - a, : size - b, : size - c]
    for _ in range(2 * (THIRTEEN - small)):
        before = ways.copy()  # The card goes to the fourth player, or else:
        ways[1:] += before[:-1]
        ways[:, 1:] += before[:, :-1]
        ways[:, :, 1:] += before[:, :, :-1]
    # The other two suits must bring each player to 13.
    counts = ways.ravel().tolist()
    return int(sum(first * second for first, second in zip(counts, counts[::-1], strict=True)))


def _by_measure(kind: Kind) -> Distribution:
    spread = Known().spread((Seat.NORTH,), Measure(kind))
    assert spread
    return spread


def _by_pattern(length: Callable[[tuple[int, ...]], int]) -> Distribution:
    counts = [0] * (THIRTEEN + 1)
    for pattern in patterns():
        counts[length(pattern.lengths)] += pattern.share.count
    return Distribution(tuple(counts), exact=True)
