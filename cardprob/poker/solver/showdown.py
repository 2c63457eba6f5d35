"""What a holding meets at the end of a line.

Reaches are line by the opponent's cell, and results line by the player's own. A cell is a holding
on a board, and the cells of one board are neighbours.
"""

from typing import NamedTuple, Protocol

import numpy as np

from cardprob.poker.pack import PACK, Numbers, bits

_WHOLE_LIST, _LISTS, _ABOVE_ALL = len(PACK), len(PACK) + 1, 1 << 13


class Showdown(Protocol):
    def opposing(self, reach: Numbers) -> Numbers:
        """The weight of the holdings that share no card with each."""

    def margin(self, reach: Numbers) -> Numbers:
        """The weight that each holding beats, less that which beats it."""


class Sorted:
    """Exact, with card removal, in time linear in the ranges.

    On each board the opponent's holdings are listed once in all, and once more under each of their
    cards, from the weakest up. A running sum over the lists gives the weight below or above any
    strength. A holding's opponents are those in the whole list, less those in its own cards' lists.
    """

    def __init__(self, own: Numbers, strengths: Numbers, other: Numbers, against: Numbers) -> None:
        """Holdings are rows of one or two cards. Strengths are board by holding."""
        boards = len(strengths)
        keys = (_lists(other, boards) * _ABOVE_ALL + against.ravel()).ravel()
        order = np.argsort(keys)
        self._listed, keys = _indices(order % against.size), keys[order]
        self._lists = _indices(lists := _lists(own, boards))
        self._bounds = np.searchsorted(keys, np.arange(boards * _LISTS + 1) * _ABOVE_ALL)
        own_keys = lists * _ABOVE_ALL + strengths.ravel()
        self._below, self._up_to = (np.searchsorted(keys, own_keys + n) for n in (0, 1))
        # The very same two cards are in both lists, so they go out twice. They only ever tie.
        twins = np.nonzero(np.equal.outer(bits(own), bits(other)) & (own.shape[1] > 1))
        self._twins, self._their_twins = (
            np.add.outer(np.arange(boards) * len(side), each).ravel()
            for side, each in zip((own, other), twins, strict=True)
        )

    def opposing(self, reach: Numbers) -> Numbers:
        totals = np.diff(self._sums(reach).take(self._bounds, axis=1))
        met = _net(totals.take(self._lists, axis=1))
        met[:, self._twins] += reach.take(self._their_twins, axis=1)
        return met

    def margin(self, reach: Numbers) -> Numbers:
        sums = self._sums(reach)
        bounds, by_list = sums.take(self._bounds, axis=1), sums.take(self._below, axis=1)
        by_list += sums.take(self._up_to, axis=1)
        by_list -= (bounds[:, :-1] + bounds[:, 1:]).take(self._lists, axis=1)
        return _net(by_list)

    def _sums(self, reach: Numbers) -> Numbers:
        sums = np.zeros((len(reach), len(self._listed) + 1))
        np.cumsum(reach.take(self._listed, axis=1), axis=1, out=sums[:, 1:])
        return sums


class Tabled(NamedTuple):
    """From tables of board by the opponent's column by the player's own."""

    meetings: Numbers
    wins: Numbers
    win_unit: float = 1

    def opposing(self, reach: Numbers) -> Numbers:
        return _through(self.meetings, reach)

    def margin(self, reach: Numbers) -> Numbers:
        return _through(self.wins, reach) * self.win_unit

    def for_the_opponent(self) -> "Tabled":
        return Tabled(self.meetings.swapaxes(1, 2), self.wins.swapaxes(1, 2), -self.win_unit)


def _through(table: Numbers, reach: Numbers) -> Numbers:
    by_board = reach.reshape(len(reach), *table.shape[:2]).swapaxes(0, 1)
    return np.asarray(by_board @ table).swapaxes(0, 1).reshape(len(reach), -1)


def _lists(holdings: Numbers, boards: int) -> Numbers:
    """The lists that each cell is in: list by cell."""
    lists = np.vstack([np.full(len(holdings), _WHOLE_LIST), holdings.T]).astype(np.int64)
    return np.hstack([lists + board * _LISTS for board in range(boards)])


def _indices(numbers: Numbers) -> Numbers:
    """In the machine's own width, or each `take` would convert them."""
    return numbers.astype(np.intp)


def _net(by_list: Numbers) -> Numbers:
    return np.asarray(by_list[:, 0] - by_list[:, 1:].sum(axis=1))
