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
from typing import Any, NamedTuple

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

    def deal(self, hand: int, given: Event, rng: np.random.Generator) -> set[Card]:
        """The hand's cards in one random deal of those in which `given` holds."""
        cases = Cases(self, [*leaves(given), Count(hand, frozenset(), 0, 0)])
        ends = np.cumsum(cases.weights * cases.truths(given))
        case = np.searchsorted(ends, rng.integers(ends[-1]), side="right")
        shuffled = [self.cards[place] for place in rng.permutation(len(self.cards))]
        return {
            card
            for cards, held in zip(cases.classes, cases.held[hand], strict=True)
            for card in [card for card in shuffled if card in cards][: held[case]]
        }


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
        """Split every case by what this hand takes from each class. Returns what is still free.

        The two halves of the classes are listed apart, which is cheap, and then paired up.
        """
        middle, stock = len(free) // 2, np.array(free, dtype=np.int8).reshape(-1, len(self.weights))
        first = _handfuls(stock[:middle], places, stock[middle:].sum(axis=0, dtype=np.int8))
        second = _handfuls(stock[middle:], places, stock[:middle].sum(axis=0, dtype=np.int8))

        # A first half goes with each second half of the same case that makes up the number.
        keys = second.case * (places + 1) + second.size
        order = np.argsort(keys, kind="stable")
        wanted = first.case * (places + 1) + (places - first.size)
        starts = np.searchsorted(keys[order], wanted, side="left")
        partners = np.searchsorted(keys[order], wanted, side="right") - starts
        firsts, offsets = _fan_out(partners)
        seconds = order[starts[firsts] + offsets]

        origin = first.case[firsts]
        taken = [*(n[firsts] for n in first.taken), *(n[seconds] for n in second.taken)]
        free = [n if len(n) == 1 else n[origin] for n in free]
        self.weights = self.weights[origin]
        for cards, stocked, chosen in zip(self.classes, free, taken, strict=True):
            if len(cards) > 1:
                self.weights *= _pascal(len(cards), self.weights.dtype)[stocked, chosen]
        self.held = {other: [n[origin] for n in held] for other, held in self.held.items()}
        self.held[hand] = taken
        return [stocked - chosen for stocked, chosen in zip(free, taken, strict=True)]


class _Handfuls(NamedTuple):
    """Ways to take cards from some classes: the case that each belongs to, and its numbers."""

    case: NDArray[np.intp]
    size: Numbers
    taken: list[Numbers]


def _handfuls(stock: Numbers, places: int, elsewhere: Numbers) -> _Handfuls:
    """All that cards from `elsewhere` can make up to `places`. `stock` is class by case."""
    case = np.arange(len(elsewhere), dtype=np.intp)
    size, later = np.zeros_like(elsewhere), elsewhere + stock.sum(axis=0, dtype=np.int8)
    taken: list[Numbers] = []
    for cards in stock:
        later = later - cards
        least = np.maximum(places - size - later[case], 0)
        parent, extra = _fan_out(np.minimum(cards[case], places - size) - least + 1)
        taken = [*(n[parent] for n in taken), (least[parent] + extra).astype(np.int8)]
        case, size = case[parent], size[parent] + taken[-1]
    return _Handfuls(case, size, taken)


def _fan_out(children: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For each child, its parent and its number among that parent's children."""
    if children.sum(dtype=np.int64) > MOST_CASES:
        raise InputError("The question has more than {n} cases to count.", n=MOST_CASES)
    parent = np.repeat(np.arange(len(children), dtype=np.intp), children)
    eldest = np.cumsum(children, dtype=np.intp) - children
    return parent, np.arange(len(parent), dtype=np.intp) - eldest[parent]


def _ways(places: Sequence[int]) -> int:
    return factorial(sum(places)) // prod(map(factorial, places))


def _pascal(size: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.array([[comb(n, k) for k in range(size + 1)] for n in range(size + 1)], dtype=dtype)
