"""What can be said of a hand or a partnership, and whether it is true of given holdings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.bridge.measures import LENGTH, Measure, Values
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Tree, Truths, leaves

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


def shapes_with(lengths: Sequence[str], *, in_any_order: bool) -> frozenset[Lengths]:
    """The shapes with four given lengths, of which any may be an x."""
    orders = set(permutations(lengths)) if in_any_order else [lengths]
    choices = ([range(THIRTEEN + 1) if n == "x" else [int(n)] for n in order] for order in orders)
    found = frozenset(
        (*three, THIRTEEN - sum(three))
        for *firsts, last in choices
        for three in product(*firsts)
        if THIRTEEN - sum(three) in last
    )
    if not found:
        raise InputError("No hand of 13 cards is “{text}”.", text="-".join(lengths))
    return found


@dataclass(frozen=True)
class Quantity:
    """How much of a measure some hands have together."""

    seats: Seats
    measure: Measure

    def in_suit(self, suit: Suit, holdings: Holdings) -> Values:
        table, index = self.measure.table, SUITS.index(suit)
        return np.asarray(sum(table[holdings[seat][index]] for seat in self.seats))

    def value(self, holdings: Holdings) -> Values:
        return np.asarray(sum(self.in_suit(suit, holdings) for suit in self.measure.suits))


@dataclass(frozen=True)
class Amount(Quantity):
    """The quantity is from `least` to `most`."""

    least: int
    most: int

    @property
    def is_about_cards(self) -> bool:
        """Does it say that certain cards are all held, or that none of them is?"""
        ranks = len(self.measure.ranks)
        some = bool(self.measure.suit) and ranks < THIRTEEN
        return some and self.least == self.most and self.most in (0, ranks)

    def within(self, suit: Suit) -> "Amount":
        return replace(self, measure=replace(self.measure, suit=suit))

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
    longest: Suit | None = None  # The suit that no other of these shapes is longer than.
    is_listed: bool = False  # The name is a list of shapes, as `dealer` writes it.

    def truths(self, holdings: Holdings) -> Truths:
        return np.asarray(self._table[tuple(LENGTH.table[m] for m in holdings[self.seats[0]][:-1])])

    @cached_property
    def _table(self) -> Truths:
        table = np.zeros((THIRTEEN + 1,) * 3, dtype=np.bool_)
        for shape in self.shapes:
            table[shape[:-1]] = True
        return table


def longest_is(suit: Suit, seat: Seat) -> Shape:
    """Another suit may be as long."""
    shapes = frozenset(shape for shape in SHAPES if shape[SUITS.index(suit)] == max(shape))
    return Shape((seat,), shapes, "longest suit", longest=suit)


@dataclass(frozen=True)
class Operation:
    sign: str  # One of `_OPERATIONS`.
    operands: "tuple[Expression, ...]"


Expression = int | Quantity | Shape | Operation

_OPERATIONS: dict[str, Callable[..., NDArray[Any]]] = {
    "?": np.where,
    "||": np.logical_or,
    "&&": np.logical_and,
    "!": np.logical_not,
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda number, divisor: np.trunc(number / divisor),
    "%": np.fmod,
}


def compute(expression: Expression, values: Callable[[Any], NDArray[Any]]) -> NDArray[np.float64]:
    """From the values of its quantities and shapes. Floats are used since they cannot wrap."""
    if isinstance(expression, Operation):
        operands = (compute(operand, values) for operand in expression.operands)
        return np.asarray(_OPERATIONS[expression.sign](*operands), dtype=np.float64)
    return np.asarray(expression if isinstance(expression, int) else values(expression), np.float64)


def inputs_of(expression: Expression) -> Iterator[Quantity | Shape]:
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from inputs_of(operand)
    elif not isinstance(expression, int):
        yield expression


@dataclass(frozen=True)
class Formula:
    """Arithmetic on any hands, which is true where it is not 0."""

    expression: Expression
    text: str = field(compare=False)  # As it was written.

    @property
    def seats(self) -> Seats:
        return tuple({seat: 0 for term in inputs_of(self.expression) for seat in term.seats})

    def truths(self, holdings: Holdings) -> Truths:
        def values(term: Quantity | Shape) -> NDArray[Any]:
            return term.truths(holdings) if isinstance(term, Shape) else term.value(holdings)

        return np.asarray(compute(self.expression, values) != 0)


@dataclass(frozen=True)
class Suitless:
    """An amount in the long suit of `owners`, such as support. `Known` finds which suit that is."""

    amount: Amount
    owners: Seats
    text: str = field(compare=False)


Statement = Amount | Shape | Formula
Condition = Tree[Statement | Suitless]


def terms(condition: Condition) -> Iterator[Condition]:
    """The parts that must all be true."""
    if isinstance(condition, And):
        for term in condition.terms:
            yield from terms(term)
    else:
        yield condition


def seats_in(condition: Condition) -> set[Seat]:
    return {seat for statement in leaves(condition) for seat in statement.seats}


def parts_of(condition: Condition) -> Iterator[Quantity | Shape]:
    """Its amounts and shapes, and the inputs of its formulas."""
    for statement in leaves(condition):
        is_formula = isinstance(statement, Formula)
        yield from inputs_of(statement.expression) if is_formula else [statement]


def quantities_in(condition: Condition) -> Iterator[Quantity]:
    return (each for each in parts_of(condition) if isinstance(each, Quantity))
