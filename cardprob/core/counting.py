"""Counts the deals in which something is true, for any cards and any sizes of hands.

Everything that can be asked is built from one kind of statement: a hand holds so many of these
cards. Cards that no statement tells apart form a class, and deals that give each hand the same
number from each class form a case. So we list cases, each with its weight, and never deals.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from math import comb, factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Tree, Truths, evaluate, leaves

MOST_CASES = 2_000_000

Numbers = NDArray[np.int8]
Tally = Callable[[int, frozenset[Card]], Numbers]  # How many of the cards a hand holds, by case.


@dataclass(frozen=True)
class Count:
    """The hand holds from `least` to `most` of the cards."""

    hand: int
    cards: frozenset[Card]
    least: int
    most: int


Event = Tree[Count]
CERTAIN: Event = And(())


def truths(event: Event, tally: Tally, size: int) -> Truths:
    held = cache(tally)

    def of_count(count: Count) -> Truths:
        numbers, cards = held(count.hand, count.cards), len(count.cards)
        return (numbers >= min(max(count.least, 0), cards + 1)) & (
            numbers <= max(min(count.most, cards), -1)
        )

    return evaluate(event, of_count, size)


@dataclass(frozen=True)
class Unseen:
    """Cards that lie in hands with so many vacant places, every way being equally likely."""

    cards: tuple[Card, ...]
    places: tuple[int, ...]

    def count(self, event: Event) -> int:
        """
        >>> from cardprob.core.cards import Rank, Suit
        >>> pack = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
        >>> aces = frozenset(card for card in pack if card.rank is Rank.ACE)
        >>> Unseen(pack, (5, 47)).count(Count(0, aces, 4, 4))
        48
        """
        cases = Cases(self, leaves(event))
        return cases.weigh(cases.truths(event))

    def spread(self, hand: int, lots: Sequence[frozenset[Card]], given: Event) -> Counter[Any]:
        """The deals in which `given` holds, by the tuple of the hand's numbers from each lot."""
        cases = Cases(self, [*leaves(given), *(Count(hand, lot, 0, 0) for lot in lots)])
        allowed = cases.truths(given)
        sizes = [len(lot) + 1 for lot in lots]
        codes = np.ravel_multi_index([cases.tally(hand, lot)[allowed] for lot in lots], sizes)
        weights = np.zeros(prod(sizes), dtype=cases.weights.dtype)
        np.add.at(weights, codes, cases.weights[allowed])
        found = zip(np.ndindex(*sizes), weights.tolist(), strict=True)
        return Counter({numbers: weight * cases.others for numbers, weight in found if weight})


class Cases:
    """All cases for some statements. `held[hand][class]` is that hand's number in each case."""

    def __init__(self, unseen: Unseen, statements: Iterable[Count]) -> None:
        statements = list(statements)
        lots = list({statement.cards for statement in statements})
        classes: dict[object, list[Card]] = {}
        for card in unseen.cards:
            marks = tuple(card in lot for lot in lots)
            classes.setdefault((marks, any(marks) and card.suit), []).append(card)
        self.classes = [frozenset(cards) for cards in classes.values()]

        # Hands that nobody asks about are not dealt out; they only multiply every weight.
        asked = sorted({statement.hand for statement in statements})
        idle = [places for hand, places in enumerate(unseen.places) if hand not in asked]
        self.others = _ways(idle)
        fits = _ways(unseen.places) // self.others < 2**63
        self.weights: NDArray[Any] = np.ones(1, dtype=np.int64 if fits else object)
        self.held: dict[int, list[Numbers]] = {}
        free = [np.array([len(cards)], dtype=np.int8) for cards in self.classes]
        for hand in asked:
            if hand == asked[-1] and not idle:
                self.held[hand] = free
            else:
                free = self._deal(hand, unseen.places[hand], free)

    def tally(self, hand: int, cards: frozenset[Card]) -> Numbers:
        inside = (n for lot, n in zip(self.classes, self.held[hand], strict=True) if lot <= cards)
        return sum(inside, np.zeros(len(self.weights), dtype=np.int8))

    def truths(self, event: Event) -> Truths:
        return truths(event, self.tally, len(self.weights))

    def weigh(self, chosen: Truths) -> int:
        return int(self.weights[chosen].sum()) * self.others

    def _deal(self, hand: int, places: int, free: list[Numbers]) -> list[Numbers]:
        """Split every case by what this hand takes from each class. Returns what is still free."""
        origin = np.arange(len(self.weights), dtype=np.int32)
        wanted = np.full(len(origin), places, dtype=np.int8)
        later = sum(free, np.zeros_like(wanted))
        splits = []
        for stock, cards in zip(free, self.classes, strict=True):
            later = later - stock
            least = np.maximum(wanted - later[origin], 0)
            ways = (np.minimum(stock[origin], wanted) - least + 1).astype(np.int32)
            if ways.sum(dtype=np.int64) > MOST_CASES:
                raise InputError("The question has more than {n} cases to count.", n=MOST_CASES)
            parent = np.repeat(np.arange(len(ways), dtype=np.int32), ways)
            first = np.cumsum(ways, dtype=np.int32) - ways
            taken = (np.arange(len(parent), dtype=np.int32) - (first - least)[parent]).astype(
                np.int8
            )
            origin, wanted, self.weights = (
                origin[parent],
                wanted[parent] - taken,
                self.weights[parent],
            )
            if len(cards) > 1:
                self.weights *= _pascal(len(cards), self.weights.dtype)[stock[origin], taken]
            splits.append((parent, taken))

        # Only now are the columns written out, each once, by following the splits back.
        columns, rows = [], np.arange(len(origin), dtype=np.int32)
        for parent, taken in reversed(splits):
            columns.append(taken[rows])
            rows = parent[rows]
        self.held = {other: [n[origin] for n in held] for other, held in self.held.items()}
        self.held[hand] = columns[::-1]
        spread = (stock if len(stock) == 1 else stock[origin] for stock in free)
        return [stock - taken for stock, taken in zip(spread, self.held[hand], strict=True)]


def _ways(places: Sequence[int]) -> int:
    return factorial(sum(places)) // prod(map(factorial, places))


def _pascal(size: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.array([[comb(n, k) for k in range(size + 1)] for n in range(size + 1)], dtype=dtype)
