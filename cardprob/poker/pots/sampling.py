"""Random deals to ranges that may block each other.

Dealing to the players in turn, each from what is left of his range, would favour the first. So all
draw at once, and a deal with a card twice is thrown away whole. To lose fewer, the tightest ranges
draw as groups from lists of their matchups. The widest are dealt any cards from the rest of the
pack, and the deal is kept with the chance of their weight. Both ways are unbiased.
"""

from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np

from cardprob.core.workers import Steps, borrow
from cardprob.poker.evaluator import strengths_on
from cardprob.poker.pack import FLOP, PACK, Numbers, bits, numbers, others
from cardprob.poker.pots.table import Matchups, Table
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
        dealer = yield from borrow(_Dealer, table)
        while tally.tried < self.tries:
            holdings, coming = dealer.deal(rng, size := min(_AT_ONCE, self.tries - tally.tried))
            boards = np.hstack([np.tile(numbers(table.board), (len(coming), 1)), coming])
            strengths, flopped = strengths_on(holdings, boards), len(table.board) >= FLOP
            tally.count(strengths, np.ones(len(coming)), coming if flopped else None)
            tally.tried += size
            yield None
        return tally


class _Group(NamedTuple):
    """Players who draw together, with a row for each of their matchups."""

    seats: list[int]
    cards: Numbers
    bits: Numbers
    running_weights: Numbers


class _Wide:
    """A range that is dealt any cards."""

    def __init__(self, holdings: Matchups) -> None:
        order = np.argsort(used := holdings.used)
        self._bits, self._weights = used[order], holdings.weights[order]

    def weights(self, cards: Numbers) -> Numbers:
        rows = np.searchsorted(self._bits, dealt := bits(cards)).clip(max=len(self._bits) - 1)
        return np.asarray(self._weights[rows] * (self._bits[rows] == dealt))


class _Dealer:
    def __init__(self, table: Table, _frugal: bool) -> None:
        self._table, self._unseen = table, others(table.seen).astype(np.int64)
        self._wide: dict[int, _Wide | None] = {}  # None for a range of every hand.
        unseen, hole = len(PACK) - len(table.seen), table.hole_cards
        before = 0  # Cards that the narrower ranges take.
        for seat in sorted(table.ranged, key=lambda n: table.seats[n].weights.sum()):
            size = table.seats[seat].weights.sum()
            # It keeps more deals than a draw from the list would.
            if size >= comb(unseen - before, hole):
                self._wide[seat] = _Wide(table.seats[seat]) if size < comb(unseen, hole) else None
            before += hole
        listed = [seat for seat in range(len(table.players)) if seat not in self._wide]
        self._groups = [
            _Group(seats, each.cards, each.used, np.cumsum(each.weights))
            for seats, each in table.groups(GROUP_SIZE, listed)
        ]

    def deal(self, rng: np.random.Generator, tries: int) -> tuple[list[Numbers], Numbers]:
        """Each player's cards in the deals that are kept, and the new cards of the board."""
        holdings, used = self._from_lists(rng, tries)
        for seat, wide in self._wide.items():
            holdings[seat] = self._from_pack(rng, used, self._table.hole_cards)
            if wide:
                kept = rng.random(len(used)) < wide.weights(holdings[seat])
                holdings, used = {n: cards[kept] for n, cards in holdings.items()}, used[kept]
        coming = self._from_pack(rng, used, self._table.to_come)
        return [holdings[seat] for seat in sorted(holdings)], coming

    def _from_lists(
        self, rng: np.random.Generator, tries: int
    ) -> tuple[dict[int, Numbers], Numbers]:
        """The holdings in the deals with no card twice, and all their cards as bits."""
        used, rows = np.zeros(tries, dtype=np.int64), list[Numbers]()
        for _, _, listed, ends in self._groups:
            drawn = np.searchsorted(ends, rng.random(len(used)) * ends[-1], side="right")
            drawn = drawn.clip(max=len(ends) - 1)
            kept = used & listed[drawn] == 0
            used, rows = (used | listed[drawn])[kept], [each[kept] for each in (*rows, drawn)]
        holdings = {
            seat: cards[drawn, place]
            for (seats, cards, _, _), drawn in zip(self._groups, rows, strict=True)
            for place, seat in enumerate(seats)
        }
        return holdings, used

    def _from_pack(self, rng: np.random.Generator, used: Numbers, count: int) -> Numbers:
        """So many more cards for each deal. They are added to `used`."""
        dealt = np.zeros((count, len(used)), dtype=np.uint8)
        for cards in dealt:
            drawn = self._any_cards(rng, len(used))
            taken = np.flatnonzero(used >> drawn & 1 == 1)
            while len(taken):
                drawn[taken] = again = self._any_cards(rng, len(taken))
                taken = taken[used[taken] >> again & 1 == 1]
            cards[:] = drawn
            used |= np.int64(1) << drawn
        return dealt.T

    def _any_cards(self, rng: np.random.Generator, count: int) -> Numbers:
        return self._unseen.take(rng.integers(len(self._unseen), size=count, dtype=np.int32))
