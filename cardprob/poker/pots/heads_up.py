"""Two ranges from the flop on, without going through every pair of holdings.

On each board, sorting one range tells how much of it each holding of the other beats. That counts
pairs that share a card too, but those are only about one in twelve, and are taken out one by one.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from cardprob.poker.evaluator import showdowns
from cardprob.poker.pack import PACK, Numbers, bits
from cardprob.poker.pots.table import Matchups, Table
from cardprob.poker.pots.tally import Tally
from cardprob.poker.strengths import CATEGORIES, category_of

_ABOVE_ALL = 1 << 13  # Strengths.
_AT_ONCE = 500_000  # Pairs that share a card, times boards.


@dataclass(frozen=True)
class HeadsUp:
    table: Table

    def steps(self) -> Generator[None, None, Tally]:
        first, second = self.table.seats
        clashes = np.nonzero(np.bitwise_and.outer(first.used, second.used))
        size, tally = max(_AT_ONCE // (len(clashes[0]) + len(first.weights)), 1), Tally.empty(2)
        for start in range(0, len(self.table.boards), size):
            self._count(tally, self.table.boards[start : start + size], clashes)
            yield
        return tally

    def _count(self, tally: Tally, boards: Numbers, clashes: tuple[Numbers, ...]) -> None:
        """The arrays are holding by board."""
        seats, coming = self.table.seats, boards[:, len(self.table.board) :]
        alive = [np.bitwise_and.outer(seat.used, bits(coming)) == 0 for seat in seats]
        weights = [live * seat.weights[:, None] for live, seat in zip(alive, seats, strict=True)]
        strengths = [showdowns(seat.cards[:, 0], boards) for seat in seats]

        for player, other in (0, 1), (1, 0):
            met = weights[player] * _opposing(seats[player], seats[other], coming)
            categories = category_of().take(strengths[player]).ravel()
            tally.endings[player] += np.bincount(categories, met.ravel(), len(CATEGORIES))
        beaten, level = (
            np.einsum("hb,hb->b", weights[0], each)
            for each in _weaker_and_equal(strengths[0], strengths[1], weights[1])
        )

        # A holding that the board blocks is made to lose, or to be unbeatable.
        ours = (strengths[0] * alive[0])[clashes[0]]
        theirs = np.where(alive[1], strengths[1], np.uint16(_ABOVE_ALL))[clashes[1]]
        paired = seats[0].weights[clashes[0]] * seats[1].weights[clashes[1]]
        wins, ties = (
            beaten - _weighted_count(ours > theirs, paired),
            level - _weighted_count(ours == theirs, paired),
        )
        losses = met.sum(axis=0) - wins - ties
        # Where weights are not whole, rounding can leave a trace below zero.
        results = np.array([[losses, wins, ties], [wins, losses, ties]]).clip(min=0)
        tally.results += results.sum(axis=2)
        for cards in coming.T:
            np.add.at(tally.with_card, cards, results.transpose(2, 0, 1))


def _weaker_and_equal(own: Numbers, other: Numbers, weights: Numbers) -> tuple[Numbers, Numbers]:
    """For each of `own`, the weight of the others that are weaker, and that are as strong."""
    offsets = _ABOVE_ALL * np.arange(own.shape[1], dtype=np.int32)[:, None]
    order = np.argsort(other.T, axis=1, kind="stable")
    keys = (np.take_along_axis(other.T, order, axis=1) + offsets).ravel()
    sums = np.zeros((len(offsets), len(other) + 1))
    np.cumsum(np.take_along_axis(weights.T, order, axis=1), axis=1, out=sums[:, 1:])
    rows = np.arange(len(offsets))[:, None]
    below, up_to = (sums.take(np.searchsorted(keys, own.T + offsets + n) + rows).T for n in (0, 1))
    return below, up_to - below


def _opposing(own: Matchups, other: Matchups, coming: Numbers) -> Numbers:
    """The weight of the other's holdings that have no card of ours or of the board's."""
    pairs = np.zeros((len(PACK), len(PACK)))
    pairs[*other.cards[:, 0].T] = pairs[*other.cards[:, 0].T[::-1]] = other.weights
    with_card, (a, b) = pairs.sum(axis=1), own.cards[:, 0].T
    # Those with each of the cards go out, and those with two of them have then gone twice.
    left = (other.weights.sum() - with_card[a] - with_card[b] + pairs[a, b])[:, None]
    beside = pairs[a] + pairs[b] - with_card
    for n, cards in enumerate(coming.T):
        left = left + beside[:, cards] + (pairs[cards, coming[:, 0]] if n else 0)
    return np.asarray(left)


def _weighted_count(truths: Numbers, weights: Numbers) -> Numbers:
    if (weights == 1).all():
        return np.asarray(truths.sum(axis=0, dtype=np.int32))
    return np.asarray(np.einsum("p,pb->b", weights, truths))
