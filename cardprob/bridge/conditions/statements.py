"""What can be said of a hand or a partnership, and whether it is true of given holdings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.bridge.measures import LENGTH, Measure, Values
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Suit
from cardprob.core.logic import Tree, Truths, leaves

Masks = NDArray[Any]
Holdings = Mapping[Seat, Sequence[Masks]]  # For each suit, the holding in each of many deals.
Lengths = tuple[int, ...]
Seats = tuple[Seat, ...]

SHAPES = tuple(
    (*three, THIRTEEN - sum(three))
    for three in product(range(THIRTEEN + 1), repeat=3)
    if sum(three) <= THIRTEEN
)
BALANCED = ((4, 3, 3, 3), (4, 4, 3, 2), (5, 3, 3, 2))
SEMI_BALANCED = (*BALANCED, (5, 4, 2, 2), (6, 3, 2, 2))


def pattern_of(shape: Lengths) -> Lengths:
    return tuple(sorted(shape, reverse=True))


@dataclass(frozen=True)
class Amount:
    """The hands together have from `least` to `most` of the measure."""

    seats: Seats
    measure: Measure
    least: int
    most: int

    @property
    def is_about_cards(self) -> bool:
        """Does it say that certain cards are all held, or that none of them is?"""
        ranks = len(self.measure.ranks)
        some = bool(self.measure.suit) and ranks < THIRTEEN
        return some and self.least == self.most and self.most in (0, ranks)

    def in_suit(self, suit: Suit, holdings: Holdings) -> Values:
        table, index = self.measure.table, SUITS.index(suit)
        return np.asarray(sum(table[holdings[seat][index]] for seat in self.seats))

    def value(self, holdings: Holdings) -> Values:
        return np.asarray(sum(self.in_suit(suit, holdings) for suit in self.measure.suits))

    def allows(self, values: NDArray[Any]) -> Truths:
        return (values >= self.least) & (values <= self.most)

    def truths(self, holdings: Holdings) -> Truths:
        return self.allows(self.value(holdings))


@dataclass(frozen=True)
class Shape:
    """The hand's four lengths are one of these. `name` is how they were described."""

    seats: tuple[Seat]
    shapes: frozenset[Lengths]
    name: str
    bounds: tuple[int, int] | None = None  # Of the longest or the shortest suit.
    opens: Suit | None = None  # The suit in which hands of these shapes are opened.

    def truths(self, holdings: Holdings) -> Truths:
        return np.asarray(self._table[tuple(LENGTH.table[m] for m in holdings[self.seats[0]][:-1])])

    @cached_property
    def _table(self) -> Truths:
        table = np.zeros((THIRTEEN + 1,) * 3, dtype=np.bool_)
        for shape in self.shapes:
            table[shape[:-1]] = True
        return table


Statement = Amount | Shape
Condition = Tree[Statement]


def seats_in(condition: Condition) -> set[Seat]:
    return {seat for statement in leaves(condition) for seat in statement.seats}
