"""What a holding meets at the end of a line.

Reaches are line by the opponent's cell, and results line by the player's own. A cell is a holding
on a board, and the cells of one board are neighbours.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from cardprob.core.matrices import product
from cardprob.poker.pack import PACK, Numbers, bits

_WHOLE_LIST, _LISTS, _ABOVE_ALL = len(PACK), len(PACK) + 1, 1 << 13
_BLOCK = 8
_CELLS_AT_ONCE = 1500  # So that the arrays in use stay in the processor's cache.


class Showdown(Protocol):
    def opposing(self, reach: Numbers) -> Numbers:
        """The weight of the holdings that share no card with each."""

    def margin(self, reach: Numbers) -> Numbers:
        """The weight that each holding beats, less that which beats it."""


class Sorted:
    """Exact, with card removal, in time linear in the ranges. It takes a few boards at a time."""

    def __init__(self, own: Numbers, strengths: Numbers, other: Numbers, against: Numbers) -> None:
        """Holdings are rows of one or two cards. Strengths are board by holding."""
        step = max(_CELLS_AT_ONCE // max(len(own), len(other)), 1)
        # The very same two cards are in both of their lists, so they go out twice.
        twins = np.nonzero(np.equal.outer(bits(own), bits(other)) & (own.shape[1] > 1))
        self._size = strengths.size
        self._parts = [
            (
                slice(board * len(own), (board + step) * len(own)),
                slice(board * len(other), (board + step) * len(other)),
                _Lists(own, strengths[board:][:step], other, against[board:][:step], twins),
            )
            for board in range(0, len(strengths), step)
        ]

    def opposing(self, reach: Numbers) -> Numbers:
        met = np.empty((len(reach), self._size))
        for own, other, lists in self._parts:
            met[:, own] = lists.opposing(reach[:, other].T.copy()).T
        return met

    def margin(self, reach: Numbers) -> Numbers:
        won = np.empty((len(reach), self._size))
        for own, other, lists in self._parts:
            won[:, own] = lists.margin(reach[:, other].T.copy()).T
        return won


class _Lists:
    """On each board the opponent's holdings are listed once in all, and once more under each of
    their cards, from the weakest up. A running sum over the lists gives the weight below or above
    any strength. A holding's opponents are those in the whole list, less those in its cards' lists.

    Its arrays are cell by line: under Pyodide a whole row is gathered as quickly as one number.
    """

    def __init__(
        self,
        own: Numbers,
        strengths: Numbers,
        other: Numbers,
        against: Numbers,
        twins: Sequence[Numbers],
    ) -> None:
        boards = len(strengths)
        keys = (_lists(other, boards) * _ABOVE_ALL + against.ravel()).ravel()
        order = np.argsort(keys, kind="stable")  # Then every platform adds in the same order.
        self._sums, keys = _RunningSums(order % against.size), keys[order]
        self._lists = _indices(lists := _lists(own, boards))
        self._bounds = self._sums.place(
            keys.searchsorted(np.arange(boards * _LISTS + 1) * _ABOVE_ALL)
        )
        # Holdings of one strength ask the same of a list, so that is worked out once.
        asked, askers = np.unique(lists * _ABOVE_ALL + strengths.ravel(), return_inverse=True)
        self._askers, self._asked_lists = askers.reshape(lists.shape), _indices(asked // _ABOVE_ALL)
        self._below, self._up_to = (self._sums.place(keys.searchsorted(asked + n)) for n in (0, 1))
        self._twins, self._their_twins = (
            np.add.outer(np.arange(boards) * len(side), each).ravel()
            for side, each in zip((own, other), twins, strict=True)
        )

    def opposing(self, reach: Numbers) -> Numbers:
        bounds = self._sums.of(reach).take(self._bounds, axis=0)
        met = _net(bounds[1:] - bounds[:-1], self._lists)
        twins = met.take(self._twins, axis=0)
        twins += reach.take(self._their_twins, axis=0)
        met[self._twins] = twins
        return met

    def margin(self, reach: Numbers) -> Numbers:
        """Twins need no care here, since they only ever tie."""
        sums = self._sums.of(reach)
        bounds, won = sums.take(self._bounds, axis=0), sums.take(self._below, axis=0)
        won += sums.take(self._up_to, axis=0)
        won -= (bounds[:-1] + bounds[1:]).take(self._asked_lists, axis=0)
        return _net(won, self._askers)


class _RunningSums:
    """Of rows in a given order. All the blocks of a few rows are summed at once, which is two to
    six times quicker than `cumsum`.
    """

    def __init__(self, order: Numbers) -> None:
        self._blocks = len(order) // _BLOCK + 1
        padded = np.zeros(self._blocks * _BLOCK, np.intp)
        padded[1 : len(order) + 1] = order
        self._order = padded.reshape(-1, _BLOCK).T.copy()

    def of(self, rows: Numbers) -> Numbers:
        sums = rows.take(self._order, axis=0)
        sums[0, 0] = 0
        for before, here in pairwise(sums):
            here += before
        sums[:, 1:] += sums[-1, :-1].cumsum(axis=0)
        return sums.reshape(-1, rows.shape[1])

    def place(self, counts: Numbers) -> Numbers:
        """Where the sum of so many rows stands."""
        return _indices(counts % _BLOCK * self._blocks + counts // _BLOCK)


class Tabled(NamedTuple):
    """From tables of board by the player's column by the opponent's."""

    meetings: Numbers
    wins: Numbers

    def opposing(self, reach: Numbers) -> Numbers:
        return _through(self.meetings, reach)

    def margin(self, reach: Numbers) -> Numbers:
        return _through(self.wins, reach)

    def for_the_opponent(self) -> "Tabled":
        return Tabled(self.meetings.swapaxes(1, 2).copy(), -self.wins.swapaxes(1, 2).copy())


class AllIn(NamedTuple):
    """With a card to come. `wins` is the player's holding by the opponent's, over all the cards."""

    blockers: Showdown
    wins: Numbers
    win_unit: float

    def opposing(self, reach: Numbers) -> Numbers:
        return self.blockers.opposing(reach)

    def margin(self, reach: Numbers) -> Numbers:
        return np.asarray(product(reach, self.wins) * self.win_unit)


def _through(table: Numbers, reach: Numbers) -> Numbers:
    by_board = reach.reshape(len(reach), len(table), -1).swapaxes(0, 1)
    return product(by_board, table).swapaxes(0, 1).reshape(len(reach), -1)


def _lists(holdings: Numbers, boards: int) -> Numbers:
    """The lists that each cell is in: list by cell."""
    lists = np.vstack([np.full(len(holdings), _WHOLE_LIST), holdings.T]).astype(np.int64)
    return np.hstack([lists + board * _LISTS for board in range(boards)])


def _indices(numbers: Numbers) -> Numbers:
    """In the machine's own width, or each `take` would convert them."""
    return numbers.astype(np.intp)


def _net(by_list: Numbers, lists: Numbers) -> Numbers:
    """For each cell, the whole list's row less those of its cards."""
    net: Numbers = by_list.take(lists[0], axis=0)
    for of_a_card in lists[1:]:
        net -= by_list.take(of_a_card, axis=0)
    return net
