"""The 184,756 ways in which the defenders can share the twenty hidden cards, in a fixed order."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate, product
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.pack import RANKS, SUITS, TRICKS, Hand
from cardprob.preferans.solver.owners import Owners
from cardprob.preferans.solver.states import splits

LAYOUTS = comb(2 * TRICKS, TRICKS)

# For each suit, who holds its hidden cards, from the top: ("LRRLL", "RRRLL", "LLRRR", "LRLRL").
Layout = tuple[Owners, ...]
# Layouts in which left has the same suit lengths: for each suit, the ways in which it can lie.
Division = tuple[list[Owners], ...]


class Layouts:
    """Layouts are numbered division by division. The numbers do not depend on the discard."""

    def __init__(self, missing: tuple[int, ...]) -> None:
        ways = [[splits(left, cards - left) for left in range(cards + 1)] for cards in missing]
        self.divisions: list[Division] = [
            tuple(ways[suit][left] for suit, left in enumerate(lengths))
            for lengths in product(*(range(cards + 1) for cards in missing))
            if sum(lengths) == TRICKS
        ]
        sizes = (prod(map(len, division)) for division in self.divisions)
        self._starts = [0, *accumulate(sizes)]

    def __getitem__(self, number: int) -> Layout:
        index = bisect_right(self._starts, number) - 1
        rest, layout = number - self._starts[index], []
        for ways in reversed(self.divisions[index]):
            rest, way = divmod(rest, len(ways))
            layout.append(ways[way])
        return tuple(reversed(layout))

    def where(self, suit: int, place: int, defender: str) -> NDArray[np.bool_]:
        """For each layout: does `defender` hold this hidden card, counted from the top?"""
        parts = []
        for division in self.divisions:
            held = np.array([way[place] == defender for way in division[suit]])
            along_suit = held.reshape([-1 if axis == suit else 1 for axis in range(len(SUITS))])
            parts.append(np.broadcast_to(along_suit, [len(ways) for ways in division]).ravel())
        return np.concatenate(parts)


def layouts_against(twelve: Hand) -> Layouts:
    return _layouts(tuple(len(RANKS) - len(twelve.holding(suit)) for suit in SUITS))


def shuffled(seed: int) -> NDArray[np.int32]:
    """All layout numbers in random order. Any start of it is a fair sample."""
    return np.random.default_rng(seed).permutation(np.arange(LAYOUTS, dtype=np.int32))


_layouts = cache(Layouts)
