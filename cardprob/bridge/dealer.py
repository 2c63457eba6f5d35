"""Deals at random, many at once.

One hand is dealt first, as a shape and then a holding of each length, and what the condition says
of it alone is tested. Only the deals that pass get their other three hands, which is the slow step.
"""

from collections.abc import Generator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import comb, prod
from typing import NamedTuple

import numpy as np

from cardprob.bridge.conditions.statements import Condition, Holdings, Masks, Statement
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.bridge.seen import Seen, draws
from cardprob.core.logic import Truths, evaluate

_BITS = 16  # For each suit of a hand.
_AT_ONCE = 20_000


class Dealt(NamedTuple):
    tried: int
    accepted: int
    hits: int
    deals: Masks  # The first of those accepted: deal by seat by suit.


@dataclass(frozen=True)
class Batch:
    """A part: `tries` random deals. `first` is the part of `given` that `seat` alone decides."""

    seen: Seen
    seat: Seat
    first: Condition
    given: Condition
    event: Condition
    tries: int
    keep: int
    seed: tuple[int, int]

    def steps(self) -> Generator[None, None, Dealt]:
        rng = np.random.default_rng(self.seed)
        sampler = _sampler(tuple(self.seen.unseen), self.seen.places.get(self.seat, 0))
        accepted, hits, deals = 0, 0, np.zeros((0, len(Seat), len(SUITS)), dtype=np.uint16)
        for done in range(0, self.tries, _AT_ONCE):
            drawn = sampler.draw(rng, size := min(_AT_ONCE, self.tries - done))
            passed = _truths(self.first, self.seen.holdings(self.seat, drawn), size)
            whole = _complete(
                self.seen, self.seat, np.stack([m[passed] for m in drawn], axis=1), rng
            )
            _shuffle_small_cards(whole, self.seen, rng)
            whole = whole[_truths(self.given, _by_seat(whole), len(whole))]
            accepted += len(whole)
            hits += int(np.count_nonzero(_truths(self.event, _by_seat(whole), len(whole))))
            deals = np.concatenate([deals, whole[: self.keep - len(deals)]])
            yield
        return Dealt(self.tries, accepted, hits, deals)


class _HandSampler:
    """Draws the cards for a hand's vacant places. It never changes, so all batches share one."""

    def __init__(self, unseen: tuple[int, ...], places: int) -> None:
        self._holdings = [*map(draws, unseen)]
        sizes = [cards.bit_count() for cards in unseen]
        threes = product(*(range(min(size, places) + 1) for size in sizes[:-1]))
        shapes = [(*t, places - sum(t)) for t in threes if 0 <= places - sum(t) <= sizes[-1]]
        self._ends = np.cumsum([prod(map(comb, sizes, shape)) for shape in shapes], dtype=np.int64)
        # For each suit and shape: how many holdings have that length, and where they start.
        counts = [np.array([comb(size, n) for n in range(size + 1)], np.int64) for size in sizes]
        lengths = np.array(shapes).T
        self._counts = [count[n] for count, n in zip(counts, lengths, strict=True)]
        self._starts = [(np.cumsum(c) - c)[n] for c, n in zip(counts, lengths, strict=True)]

    def draw(self, rng: np.random.Generator, size: int) -> list[Masks]:
        """One random number picks a hand: its range gives the shape, its digits the holdings."""
        numbers = rng.integers(self._ends[-1], size=size, dtype=np.int64)
        shapes = np.searchsorted(self._ends, numbers, side="right")
        masks = []
        for holdings, counts, starts in zip(
            self._holdings, self._counts, self._starts, strict=True
        ):
            numbers, digits = np.divmod(numbers, counts[shapes])
            masks.append(holdings[starts[shapes] + digits])
        return masks


_sampler = lru_cache(maxsize=4)(_HandSampler)


def _complete(seen: Seen, seat: Seat, drawn: Masks, rng: np.random.Generator) -> Masks:
    """Whole deals, in which the other seats share what `seat` has not drawn."""
    deals = np.tile(np.array([seen.masks[each] for each in Seat], np.uint16), (len(drawn), 1, 1))
    deals[:, list(Seat).index(seat)] |= drawn
    places = [0 if each is seat else seen.places.get(each, 0) for each in Seat]
    seats = np.repeat(np.arange(len(Seat), dtype=np.int8), places)
    rest = (drawn ^ np.array(seen.unseen, dtype=np.uint16)).astype("<u2")
    owners = np.full((len(drawn), len(SUITS) * _BITS), -1, dtype=np.int8)
    free = np.unpackbits(rest.view(np.uint8), axis=1, bitorder="little").view(np.bool_)
    owners[free] = rng.permuted(np.tile(seats, (len(drawn), 1)), axis=1).ravel()
    for index in np.flatnonzero(places):
        deals[:, index] |= np.packbits(owners == index, axis=1, bitorder="little").view("<u2")
    return deals


def _shuffle_small_cards(deals: Masks, seen: Seen, rng: np.random.Generator) -> None:
    """Renames at random the cards that an x may be, which changes no hand's shape."""
    for suit, cards in enumerate(seen.interchangeable):
        if cards:
            bits = np.array([1 << n for n in range(THIRTEEN) if cards >> n & 1], dtype=np.uint16)
            renamed = rng.permuted(np.tile(bits, (len(deals), 1)), axis=1)
            held = deals[:, :, suit, None] & bits > 0
            deals[:, :, suit] &= ~np.uint16(cards)
            deals[:, :, suit] |= (held * renamed[:, None]).sum(axis=2, dtype=np.uint16)


def _by_seat(deals: Masks) -> Holdings:
    return {seat: list(deals[:, index].T) for index, seat in enumerate(Seat)}


def _truths(condition: Condition, holdings: Holdings, size: int) -> Truths:
    def truths(statement: Statement) -> Truths:
        return np.broadcast_to(statement.truths(holdings), size)

    return evaluate(condition, truths, size)
