"""Monte Carlo: dealing the unseen cards at random, as a check on counting them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardprob.core.cards import Card
from cardprob.core.counting import Event, Numbers, Unseen, truths
from cardprob.core.estimates import Estimate, sampled_share

_FIRST_REPORT, _REPORTS = 10, 40


class Checkpoint(NamedTuple):
    deals: int  # Those that met the condition.
    chance: Estimate


def simulate(unseen: Unseen, event: Event, given: Event, deals: int, seed: int) -> list[Checkpoint]:
    """The estimate as the deals mount up. Empty if too few of them met the condition."""
    owners = _owners(unseen.places, deals, seed)

    def tally(hand: int, cards: frozenset[Card]) -> Numbers:
        rows = [row for row, card in enumerate(unseen.cards) if card in cards]
        return np.asarray((owners[rows] == hand).sum(axis=0, dtype=np.int8))

    hits = np.cumsum(truths(event, tally, deals)[truths(given, tally, deals)], dtype=np.int64)
    if len(hits) < _FIRST_REPORT:
        return []
    sizes = sorted({round(size) for size in np.geomspace(_FIRST_REPORT, len(hits), _REPORTS)})
    return [Checkpoint(size, sampled_share(int(hits[size - 1]), size)) for size in sizes]


@lru_cache(maxsize=1)
def _owners(places: tuple[int, ...], deals: int, seed: int) -> Numbers:
    """Who holds each card (rows) in each deal (columns)."""
    seats = np.repeat(np.arange(len(places), dtype=np.int8), places)
    return np.random.default_rng(seed).permuted(np.tile(seats, (deals, 1)), axis=1).T.copy()
