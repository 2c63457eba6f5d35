"""From yes-or-no proofs to numbers of tricks: in one layout, or in a whole division of them."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.solver.boxes import VERDICT, Proof
from cardprob.preferans.solver.owners import DECLARER, Owners, fill
from cardprob.preferans.solver.search import Search
from cardprob.preferans.solver.states import State, SuitTable

# About 250 bytes each. When there are more, they are dropped and proved again as needed.
MOST_PROOFS = 400_000


class Lead(NamedTuple):
    suit: int
    place: int  # From the top of the suit.


class Play(NamedTuple):
    """Everything about a deal but where the hidden cards lie."""

    patterns: tuple[str, ...]  # For each suit, such as "DxDxxxx" for A Q.
    trump: int | None
    misere: bool
    leader: int
    lead: Lead | None = None


class Solver:
    """Solves any play whose patterns are `patterns` less some cards, reusing all earlier work."""

    def __init__(self, patterns: Sequence[str], most_proofs: int = MOST_PROOFS) -> None:
        self._tables = [SuitTable(suit, pattern) for suit, pattern in enumerate(patterns)]
        self._searches: dict[tuple[int | None, bool], Search] = {}
        self._most_proofs = most_proofs

    def takes(self, play: Play, need: int) -> bool:
        """Does declarer take `need` tricks, in a play with no hidden cards?"""
        position = [self._state(play, suit, "") for suit in range(len(play.patterns))]
        return bool(self._prove(play, position, need) & VERDICT)

    def tricks(
        self, play: Play, layout: Sequence[Owners], guess: int, least: int, most: int
    ) -> int:
        """Declarer's tricks in one layout, given that they are from `least` to `most`."""
        position = [self._state(play, suit, hidden) for suit, hidden in enumerate(layout)]
        while least < most:
            need = min(max(guess, least + 1), most)
            if self._prove(play, position, need) & VERDICT:
                least = need
            else:
                most = need - 1
        return least

    def sweep(
        self, play: Play, choices: Sequence[Sequence[Owners]], wanted: NDArray[np.bool_], guess: int
    ) -> Generator[None, None, NDArray[np.int8]]:
        """Declarer's tricks for each `wanted` combination of one choice from each suit.

        A suit's choices must have the same lengths. Take a layout that is still open, prove one
        thing about it, mark the whole box, and repeat. Pauses after each proof.
        """
        axes = [
            [self._state(play, suit, hidden) for hidden in choice]
            for suit, choice in enumerate(choices)
        ]
        least = np.zeros([len(axis) for axis in axes], dtype=np.int8)
        most = wanted * np.int8(sum(axis[0].lengths[DECLARER] for axis in axes))
        while True:
            at = np.unravel_index((least < most).argmax(), least.shape)
            if least[at] >= most[at]:
                return least
            need = min(max(guess, int(least[at]) + 1), int(most[at]))
            proof = self._prove(play, [axis[i] for axis, i in zip(axes, at, strict=True)], need)
            box = np.ix_(*([i for i, s in enumerate(axis) if not s.bit & proof] for axis in axes))
            if proof & VERDICT:
                guess = need
                least[box] = np.maximum(least[box], guess)
            else:
                guess = need - 1
                most[box] = np.minimum(most[box], guess)
            yield

    def _state(self, play: Play, suit: int, hidden: Owners) -> State:
        return self._tables[suit].state(fill(play.patterns[suit], hidden))

    def _prove(self, play: Play, position: list[State], need: int) -> Proof:
        game = play.trump, play.misere
        if game not in self._searches:
            self._searches[game] = Search(play.trump, misere=play.misere)
        search = self._searches[game]
        if sum(each.size for each in self._searches.values()) > self._most_proofs:
            idle = [each for each in self._searches.values() if each is not search and each.size]
            max(idle, key=lambda each: each.size, default=search).forget()
        return search.prove(position, play.leader, need, play.lead)
