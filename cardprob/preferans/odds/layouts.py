"""The 184,756 ways in which the defenders can share the twenty hidden cards, in a fixed order."""

from bisect import bisect_right
from functools import cache, cached_property, lru_cache
from itertools import accumulate, combinations, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.counting import Numbers, truths
from cardprob.core.logic import Truths
from cardprob.preferans.odds.events.meanings import LEFT_HAND, Meanings
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.rules.masks import BIT_OF, Masks
from cardprob.preferans.rules.pack import PACK, SUITS, TRICKS, Hand

LAYOUTS = comb(2 * TRICKS, TRICKS)

Owners = str
# For each suit, who holds its hidden cards, from the top: ("LRRLL", "RRRLL", "LLRRR", "LRLRL").
Layout = tuple[Owners, ...]
# Layouts in which left has the same suit lengths: for each suit, the ways in which it can lie.
Division = tuple[list[Owners], ...]


@cache
def splits(left: int, right: int) -> list[Owners]:
    """Every way for the defenders to hold so many cards of a suit.

    >>> splits(1, 2)
    ['LRR', 'RLR', 'RRL']
    """
    places = range(left + right)
    return [
        "".join("L" if place in held else "R" for place in places)
        for held in combinations(places, left)
    ]


class Layouts:
    """Layouts are numbered division by division. The numbers do not depend on the discard."""

    def __init__(self, twelve: Hand) -> None:
        self._meanings = Meanings(twelve, (Hand(), Hand()))
        self._hidden = Hand(PACK) - twelve
        missing = [len(self._hidden.holding(suit)) for suit in SUITS]
        ways = [[splits(left, cards - left) for left in range(cards + 1)] for cards in missing]
        self.divisions: list[Division] = [
            tuple(ways[suit][left] for suit, left in enumerate(lengths))
            for lengths in product(*(range(cards + 1) for cards in missing))
            if sum(lengths) == TRICKS
        ]
        self.starts = [0, *accumulate(prod(map(len, division)) for division in self.divisions)]

    def __getitem__(self, number: int) -> Layout:
        index = bisect_right(self.starts, number) - 1
        rest, layout = number - self.starts[index], []
        for ways in reversed(self.divisions[index]):
            rest, way = divmod(rest, len(ways))
            layout.append(ways[way])
        return tuple(reversed(layout))

    def hands(self, number: int) -> tuple[Hand, Hand]:
        """Left's cards and right's."""
        owners = zip(self._hidden, "".join(self[number]), strict=True)
        left = Hand(card for card, owner in owners if owner == "L")
        return left, self._hidden - left

    def numbers(self, lefts: Masks) -> NDArray[np.int32]:
        """Of the layouts in which left has these hands."""
        cards = reversed(list(self._hidden))
        codes = sum((lefts & BIT_OF[card] > 0) << bit for bit, card in enumerate(cards))
        order = np.argsort(self._codes).astype(np.int32)
        return np.asarray(order[np.searchsorted(self._codes, codes, sorter=order)])

    def where(self, event: Event) -> Truths:
        return truths(self._meanings.of(event), self._tally, LAYOUTS)

    def unevenness(self) -> NDArray[np.int32]:
        """For each layout, a measure of how far its suits are from splitting evenly."""
        skews = [
            sum((ways[0].count("L") - ways[0].count("R")) ** 2 for ways in division)
            for division in self.divisions
        ]
        return np.repeat(np.array(skews, dtype=np.int32), np.diff(self.starts))

    def _tally(self, defender: int, cards: frozenset[Card]) -> Numbers:
        lefts = sum((self._left_holds[card] for card in cards), np.zeros(LAYOUTS, dtype=np.int8))
        return lefts if defender == LEFT_HAND else np.int8(len(cards)) - lefts

    @cached_property
    def _left_holds(self) -> dict[Card, Numbers]:
        """For each hidden card, a 1 in each layout that gives it to left."""
        cards = reversed(list(self._hidden))
        return {card: (self._codes >> bit & 1).astype(np.int8) for bit, card in enumerate(cards)}

    @cached_property
    def _codes(self) -> NDArray[np.int32]:
        """For each layout, a bit for each hidden card that left has, the first card highest."""
        codes = []
        for division in self.divisions:
            code = np.zeros(1, dtype=np.int32)
            for ways in division:
                bits = [int("0" + way.replace("L", "1").replace("R", "0"), 2) for way in ways]
                code = np.add.outer(code << len(ways[0]), np.array(bits, dtype=np.int32)).ravel()
            codes.append(code)
        return np.concatenate(codes)


@lru_cache(maxsize=1)
def layouts_against(twelve: Hand) -> Layouts:
    return Layouts(twelve)


def sample(allowed: Truths, size: int, seed: int) -> NDArray[np.int32]:
    """Allowed layouts, each drawn at random. Any start of them is a fair sample."""
    numbers = np.flatnonzero(allowed).astype(np.int32)
    return numbers[np.random.default_rng(seed).integers(len(numbers), size=size, dtype=np.int32)]
