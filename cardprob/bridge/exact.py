"""Counts the hands that one seat can hold, by which statements they make true.

A statement about one suit, or about shape, sorts each suit's holdings into a few groups. A total
over all suits, such as points, does not; it is carried beside the group as a number. Spades are
joined with hearts and diamonds with clubs, and the two halves then meet in a product of matrices.
A quantity in a formula is treated likewise, by its value.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Formula,
    Masks,
    Quantity,
    Statement,
    compute,
    quantities_in,
)
from cardprob.bridge.measures import LENGTH
from cardprob.bridge.pack import SUITS, Seat
from cardprob.bridge.seen import Seen, draws
from cardprob.core.logic import evaluate

Integers = NDArray[np.int64]

_MOST_CASES = 1_000_000
_MOST_PRODUCTS = 200_000_000
_DIGIT = 6  # Bits for each total, so that several are added as one number.
_MOST_TOTALS = 63 // _DIGIT


class TooManyCasesError(Exception):
    """The question has to be sampled."""


class _Groups(NamedTuple):
    """`ways[group, n]` holdings of some suits have the totals `totals[n]`."""

    examples: list[Masks]  # For each suit, the holding of one member of each group.
    sizes: Integers
    totals: Integers
    ways: NDArray[np.float64]  # Whole, and under 2 ** 53: floats only make the product quick.


class HandCounter:
    def __init__(self, seen: Seen, seat: Seat, condition: Condition) -> None:
        quantities = list(dict.fromkeys(quantities_in(condition)))
        totals = [each for each in quantities if not each.measure.suit]
        summed = list({(total.seats, total.measure): total for total in totals}.values())
        _check(len(summed), _MOST_TOTALS)
        places = seen.places.get(seat, 0)
        suits = [_suit(seen, seat, index, quantities, summed) for index in range(len(SUITS))]
        majors, minors = _join(suits[0], suits[1], places), _join(suits[2], suits[3], places)

        # Sums of totals that make the same statements true are one cell.
        _check(len(majors.totals) * len(minors.totals), _MOST_CASES)
        sums, sum_of = np.unique(np.add.outer(majors.totals, minors.totals), return_inverse=True)
        digit = {(total.seats, total.measure): _DIGIT * n for n, total in enumerate(summed)}
        marks = {t: _mark(t, sums >> digit[t.seats, t.measure] & (1 << _DIGIT) - 1) for t in totals}
        examples, cell_of = _classes(len(sums), marks.values())
        cells = cell_of[sum_of].reshape(len(majors.totals), len(minors.totals))

        first, second, self._ways = _meet(majors, minors, places, cells, len(examples))
        drawn = [*(m[first] for m in majors.examples), *(m[second] for m in minors.examples)]
        self._holdings = seen.holdings(seat, drawn)
        self._marks: dict[Statement | Quantity, NDArray[Any]] = {
            total: marks[total][examples] for total in totals
        }

    def count(self, condition: Condition) -> int:
        """Of a condition made of the statements that this counter was built for."""
        return int((self._ways * evaluate(condition, self._marked, 1)).sum())

    def _marked(self, asked: Statement | Quantity) -> NDArray[Any]:
        """A truth or a value, by pair of groups and by cell."""
        if asked not in self._marks:
            if isinstance(asked, Formula):
                self._marks[asked] = compute(asked.expression, self._marked) != 0
            elif isinstance(asked, Quantity):
                self._marks[asked] = _mark(asked, asked.value(self._holdings))[:, None]
            else:
                self._marks[asked] = asked.truths(self._holdings)[:, None]
        return self._marks[asked]


def _mark(quantity: Quantity, values: NDArray[Any]) -> NDArray[Any]:
    """As much of the values as matters: of an amount, only whether it allows them."""
    return quantity.allows(values) if isinstance(quantity, Amount) else values


def _suit(
    seen: Seen, seat: Seat, index: int, quantities: list[Quantity], summed: list[Quantity]
) -> _Groups:
    masks, suit = draws(seen.unseen[index]), SUITS[index]
    holdings = seen.holdings(seat, [masks] * len(SUITS))  # Only this suit's are looked at.
    marks = [_mark(q, q.value(holdings)) for q in quantities if q.measure.suit is suit]
    examples, group = _classes(len(masks), [LENGTH.table[masks], *marks])
    codes = np.zeros(len(masks), dtype=np.int64)
    for n, total in enumerate(summed):
        codes += total.in_suit(suit, holdings).astype(np.int64) << _DIGIT * n
    totals, column = np.unique(codes, return_inverse=True)
    ways = np.zeros((len(examples), len(totals)))
    np.add.at(ways, (group, column), 1)
    return _Groups([masks[examples]], LENGTH.table[masks[examples]].astype(np.int64), totals, ways)


def _join(one: _Groups, other: _Groups, places: int) -> _Groups:
    _check(len(one.sizes) * len(other.sizes), _MOST_CASES)
    _check(len(one.totals) * len(other.totals), _MOST_CASES)
    first, second = np.nonzero(np.add.outer(one.sizes, other.sizes) <= places)
    totals, column = np.unique(np.add.outer(one.totals, other.totals), return_inverse=True)
    _check(len(first) * len(totals), _MOST_CASES)
    ways, others = np.zeros((len(first), len(totals))), other.ways[second]
    for n, columns in enumerate(column.reshape(len(one.totals), -1)):
        ways[:, columns] += one.ways[first, n, None] * others
    examples = [one.examples[0][first], other.examples[0][second]]
    return _Groups(examples, one.sizes[first] + other.sizes[second], totals, ways)


def _meet(
    majors: _Groups, minors: _Groups, places: int, cells: Integers, count: int
) -> tuple[Integers, Integers, NDArray[np.float64]]:
    """The pairs of groups that make up a hand, and each pair's ways in each cell."""
    blocks = [
        (np.flatnonzero(majors.sizes == size), np.flatnonzero(minors.sizes == places - size))
        for size in range(places + 1)
    ]
    cases = count * sum(len(rows) * len(columns) for rows, columns in blocks)
    _check(cases, _MOST_CASES)
    _check(count * len(majors.sizes) * cells.size + cases * len(minors.totals), _MOST_PRODUCTS)
    ways = []
    for cell in range(count):
        needing = majors.ways @ (cells == cell).astype(np.float64)
        ways.append(np.concatenate([(needing[r] @ minors.ways[c].T).ravel() for r, c in blocks]))
    first = np.concatenate([np.repeat(rows, len(columns)) for rows, columns in blocks])
    second = np.concatenate([np.tile(columns, len(rows)) for rows, columns in blocks])
    return first, second, np.stack(ways, axis=1)


def _classes(size: int, marks: Iterable[NDArray[Any]]) -> tuple[Integers, Integers]:
    """Items with the same marks form a class: an example of each, and the class of each item."""
    examples, classes = np.zeros(1, dtype=np.int64), np.zeros(size, dtype=np.int64)
    for mark in marks:
        _, examples, classes = np.unique(
            (classes << _DIGIT) + mark, return_index=True, return_inverse=True
        )
    return examples, classes


def _check(size: int, most: int) -> None:
    if size > most:
        raise TooManyCasesError
