"""Two ranges from the flop on, without going through every pair of holdings.

On each board, sorting one range tells how much of it each holding of the other beats. That counts
pairs that share a card too, but those are only about one in twelve, and are taken out one by one.
What is left may be far lighter than what goes out, so all subtraction is in whole numbers.
"""

from collections.abc import Generator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from cardprob.poker.evaluator import showdowns
from cardprob.poker.pack import PACK, Numbers, bits
from cardprob.poker.pots.table import Matchups, Table
from cardprob.poker.pots.tally import Tally
from cardprob.poker.strengths import CATEGORIES, category_of

_ABOVE_ALL = 1 << 13  # Strengths.
_AT_ONCE = 1_000_000  # Places in the table of clashes, times boards.
_PLACES_A_HOLDING = 8  # Its own arrays take about as much memory as so many places.
_MOST_UNITS = 2**52  # Of a holding, so that a whole range fits in 64 bits.
_BAND_BITS = 16  # The lightest holding of a band keeps the other 36.


class _Band(NamedTuple):
    """Holdings of like weight. Each weighs a whole number of `unit`."""

    cards: Numbers
    units: Numbers
    unit: float


@dataclass(frozen=True)
class HeadsUp:
    table: Table

    def steps(self) -> Generator[None, None, Tally]:
        tally, boards = Tally.empty(2), self.table.boards
        for bands in product(*map(_bands, self.table.seats)):
            clashes = _clashes(*bands)
            holdings = sum(len(band.cards) for band in bands)
            size = max(_AT_ONCE // (_PLACES_A_HOLDING * holdings), 1)
            for start in range(0, len(boards), size):
                self._count(tally, bands, boards[start : start + size], clashes)
                yield
        return tally

    def _count(
        self, tally: Tally, bands: tuple[_Band, ...], boards: Numbers, clashes: Numbers
    ) -> None:
        """The arrays are holding by board."""
        coming, (first, second) = boards[:, len(self.table.board) :], bands
        alive = [np.bitwise_and.outer(bits(band.cards), bits(coming)) == 0 for band in bands]
        weights = [
            live * (band.units[:, None] * first.unit * second.unit)
            for live, band in zip(alive, bands, strict=True)
        ]
        strengths = [showdowns(band.cards, boards) for band in bands]

        met = _opposing(first, second, coming), _opposing(second, first, coming)
        for player, own in enumerate(strengths):
            categories, deals = category_of().take(own), weights[player] * met[player]
            tally.endings[player] += np.bincount(categories.ravel(), deals.ravel(), len(CATEGORIES))
        live_units = alive[1] * second.units[:, None]
        beaten, level = _weaker_and_equal(strengths[0], strengths[1], live_units)

        # A holding that the board blocks is made unbeatable, and so is the filler of `clashes`.
        theirs = np.full((len(second.cards) + 1, len(boards)), _ABOVE_ALL, dtype=np.uint16)
        np.copyto(theirs[:-1], strengths[1], where=alive[1])
        # A few rows of clashes at a time leave room for more boards, and long rows are quicker.
        for some in np.array_split(clashes, clashes.size * len(boards) // _AT_ONCE + 1):
            ours, clashing = strengths[0], theirs[some]
            beaten -= _units_where(ours > clashing, second.units, some)
            level -= _units_where(ours == clashing, second.units, some)

        losses, wins, ties = (
            np.einsum("hb,hb->b", weights[0], units)
            for units in (met[0] - beaten - level, beaten, level)
        )
        results = np.array([[losses, wins, ties], [wins, losses, ties]])
        tally.results += results.sum(axis=2)
        for cards in coming.T:
            np.add.at(tally.with_card, cards, results.transpose(2, 0, 1))


def _bands(seat: Matchups) -> list[_Band]:
    """Most ranges are one band."""
    depths, bands = -np.log2(seat.weights) // _BAND_BITS, []
    for depth in sorted(set(depths.tolist())):
        weights = seat.weights[within := depths == depth]
        units = np.round(weights / weights.max() * _MOST_UNITS).astype(np.int64)
        bands.append(_Band(seat.cards[within, 0], units, weights.max() / _MOST_UNITS))
    return bands


def _clashes(own: _Band, other: _Band) -> Numbers:
    """A column for each holding: the other's that share a card with it, filled up with -1."""
    shared = np.bitwise_and.outer(bits(other.cards), bits(own.cards)) > 0
    found = np.argsort(~shared, axis=0, kind="stable")[: shared.sum(axis=0).max()]
    return np.ascontiguousarray(np.where(np.take_along_axis(shared, found, axis=0), found, -1))


def _weaker_and_equal(own: Numbers, other: Numbers, units: Numbers) -> tuple[Numbers, Numbers]:
    """For each of `own`, the units of the others that are weaker, and that are as strong."""
    offsets = _ABOVE_ALL * np.arange(own.shape[1], dtype=np.int32)[:, None]
    order = np.argsort(other.T, axis=1, kind="stable")
    keys = (np.take_along_axis(other.T, order, axis=1) + offsets).ravel()
    sums = np.zeros((len(offsets), len(other) + 1), dtype=np.int64)
    np.cumsum(np.take_along_axis(units.T, order, axis=1), axis=1, out=sums[:, 1:])
    rows = np.arange(len(offsets))[:, None]
    below, up_to = (sums.take(np.searchsorted(keys, own.T + offsets + n) + rows).T for n in (0, 1))
    return below, up_to - below


def _opposing(own: _Band, other: _Band, coming: Numbers) -> Numbers:
    """The units of the other's holdings that have no card of ours or of the board's."""
    pairs = np.zeros((len(PACK), len(PACK)), dtype=np.int64)
    pairs[*other.cards.T] = pairs[*other.cards.T[::-1]] = other.units
    with_card, (a, b) = pairs.sum(axis=1), own.cards.T
    # Those with each of the cards go out, and those with two of them have then gone twice.
    left = (other.units.sum() - with_card[a] - with_card[b] + pairs[a, b])[:, None]
    beside = pairs[a] + pairs[b] - with_card
    for n, cards in enumerate(coming.T):
        left = left + beside[:, cards] + (pairs[cards, coming[:, 0]] if n else 0)
    return np.asarray(left)


def _units_where(truths: Numbers, units: Numbers, clashes: Numbers) -> Numbers:
    """`truths` are clash by holding by board."""
    if (units == _MOST_UNITS).all():
        return np.asarray(truths.view(np.uint8).sum(axis=0, dtype=np.uint8) * units[:1])
    return np.asarray(np.einsum("ch,chb->hb", units[clashes], truths))
