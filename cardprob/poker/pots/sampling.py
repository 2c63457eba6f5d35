"""Random deals to ranges that may block each other.

Dealing to the players in turn, each from what is left, would favour the first. So all draw at once,
and a deal with a card twice is thrown away whole. To lose fewer, the tightest ranges draw as groups
from lists of their matchups.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardprob.core.workers import Steps, borrow
from cardprob.poker.evaluator import strengths_of
from cardprob.poker.pack import FLOP, Numbers, numbers, others
from cardprob.poker.pots.table import Table
from cardprob.poker.pots.tally import Tally

GROUP_SIZE = 300_000
_AT_ONCE = 10_000


@dataclass(frozen=True)
class Batch:
    table: Table
    tries: int
    seed: tuple[int, int]

    def steps(self) -> Steps[Tally]:
        table, rng = self.table, np.random.default_rng(self.seed)
        tally = Tally.empty(len(table.players))
        groups = yield from borrow(_groups, table)
        while tally.tried < self.tries:
            holdings, used = _deal(groups, rng, size := min(_AT_ONCE, self.tries - tally.tried))
            coming = _board_cards(table, rng, used)
            boards = np.hstack([np.tile(numbers(table.board), (len(used), 1)), coming])
            strengths = np.stack([strengths_of(np.hstack([cards, boards])) for cards in holdings])
            tally.count(strengths, np.ones(len(used)), coming if len(table.board) >= FLOP else None)
            tally.tried += size
            yield None
        return tally


class _Group(NamedTuple):
    """Players who draw together, with a row for each of their matchups."""

    seats: list[int]
    cards: Numbers
    bits: Numbers
    running_weights: Numbers


def _groups(table: Table, _frugal: bool) -> list[_Group]:
    groups = table.groups(GROUP_SIZE)
    return [_Group(seats, each.cards, each.used, np.cumsum(each.weights)) for seats, each in groups]


def _deal(
    groups: list[_Group], rng: np.random.Generator, size: int
) -> tuple[list[Numbers], Numbers]:
    """Each player's cards in the deals with no card twice, and all their cards as bits."""
    used, rows = np.zeros(size, dtype=np.int64), list[Numbers]()
    for _, _, bits, ends in groups:
        drawn = np.searchsorted(ends, rng.random(len(used)) * ends[-1], side="right").clip(
            max=len(ends) - 1
        )
        kept = used & bits[drawn] == 0
        used, rows = (used | bits[drawn])[kept], [each[kept] for each in (*rows, drawn)]
    holdings = {
        seat: cards[drawn, place]
        for (seats, cards, _, _), drawn in zip(groups, rows, strict=True)
        for place, seat in enumerate(seats)
    }
    return [holdings[seat] for seat in sorted(holdings)], used


def _board_cards(table: Table, rng: np.random.Generator, used: Numbers) -> Numbers:
    unseen, used = others(table.seen).astype(np.int64), used.copy()
    coming = np.zeros((len(used), table.to_come), dtype=np.uint8)
    for column in coming.T:
        waiting = np.arange(len(used))
        while len(waiting):
            cards = unseen[rng.integers(len(unseen), size=len(waiting), dtype=np.int32)]
            free = used[waiting] >> cards & 1 == 0
            column[waiting[free]] = cards[free]
            used[waiting[free]] |= np.int64(1) << cards[free]
            waiting = waiting[~free]
    return coming
