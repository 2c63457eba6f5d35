"""From yes-or-no proofs to numbers of tricks: in one layout, or in a whole division of them."""

import gc
from collections.abc import Callable, Generator, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.logic import packed, unpacked
from cardprob.core.workers import Steps, borrow
from cardprob.preferans.solver.search.boxes import VERDICT, Proof
from cardprob.preferans.solver.search.doubts import Suspicion
from cardprob.preferans.solver.search.grid import Grid
from cardprob.preferans.solver.search.hidden import HiddenSearch
from cardprob.preferans.solver.search.owners import Owners, fill
from cardprob.preferans.solver.search.proving import Proofs, Search
from cardprob.preferans.solver.search.states import State, SuitTable
from cardprob.preferans.solver.search.turns import Laid

# About 200 bytes each; one game may have three quarters. Any more are dropped, and proved again.
MOST_PROOFS, FEW_PROOFS = 400_000, 50_000
_SCRATCH_PROOFS = 100_000


class Play(NamedTuple):
    """Everything about a deal but where the hidden cards lie."""

    patterns: tuple[str, ...]  # For each suit, such as "DxDxxxx" for A Q.
    trump: int | None
    misere: bool
    leader: int
    trick: tuple[Laid, ...] = ()  # Its cards are still in the patterns.


class Solver:
    """Solves any play whose patterns are `patterns` less some cards, reusing all earlier work.

    A suit may have several patterns, parted by spaces.
    """

    def __init__(self, patterns: Sequence[str], most_proofs: int = MOST_PROOFS) -> None:
        self._table = SuitTable(" ".join(patterns).split(" "))
        self._start(most_proofs)

    def _start(self, most_proofs: int) -> None:
        self._searches: dict[tuple[int | None, bool], Search] = {}
        self._hidden = HiddenSearch(self._search(None, misere=True), most_proofs)
        self._most_proofs = most_proofs

    @property
    def size(self) -> int:
        """The proofs that it holds."""
        return sum([search.size for search in (self._hidden, *self._searches.values())])

    @property
    def made(self) -> int:
        """The proofs that it has made, whether or not it still holds them."""
        return sum(search.made for search in (self._hidden, *self._searches.values()))

    def afresh(self) -> "Solver":
        """Another solver with the same table of suits, and no proofs. Its work is thus the same
        on any worker, whatever that has solved before.
        """
        other = copy(self)
        other._start(_SCRATCH_PROOFS)
        return other

    def allow(self, proofs: int) -> None:
        """In a solver for misères alone: after so many more, `forces` raises `TooHardError`."""
        self._hidden.limit = self.made + proofs

    def takes(self, play: Play, need: int) -> bool:
        """Does declarer take `need` tricks, in a play with no hidden cards?"""
        position = [self._state(play, suit, "") for suit in range(len(play.patterns))]
        return bool(self._prove(play, position, need)[VERDICT])

    def forces(self, play: Play, layout: Sequence[Owners], suspicions: Sequence[Suspicion]) -> bool:
        """In a misère whose patterns still hold the discard: can one defence meet every need?"""
        position = [self._state(play, suit, hidden) for suit, hidden in enumerate(layout)]
        self._make_room(self._hidden)
        proof = _uncollected(self._hidden.prove, position, play.leader, suspicions, play.trick)
        return bool(proof[VERDICT])

    def tricks(
        self, play: Play, layout: Sequence[Owners], guess: int, least: int, most: int
    ) -> int:
        """Declarer's tricks in one layout, given that they are from `least` to `most`."""
        position = [self._state(play, suit, hidden) for suit, hidden in enumerate(layout)]
        while least < most:
            need = _nearest(guess, least, most)
            if self._prove(play, position, need)[VERDICT]:
                least = need
            else:
                most = need - 1
        return least

    def sweep(
        self, play: Play, choices: Sequence[Sequence[Owners]], wanted: NDArray[np.bool_], guess: int
    ) -> Generator[None, None, NDArray[np.int8]]:
        """Declarer's tricks for each `wanted` combination of one choice from each suit.

        A suit's choices must have the same lengths. Pauses after each proof.
        """
        grid = Grid([[self._state(play, s, way) for way in ways] for s, ways in enumerate(choices)])
        tricks = np.zeros(grid.size, dtype=np.int8)
        # Ask for the guess. Then ask for more where he makes it, and for less where he does not.
        questions = [(packed(wanted.ravel()), 0, "".join(play.patterns).count("D"))]
        while questions:
            layouts, least, most = questions.pop()
            if least == most:
                tricks[unpacked(layouts, grid.size)] = least
            elif layouts:
                # In a misère a catch is cheap to prove and an escape dear, so it goes from below.
                need = least + 1 if play.misere else _nearest(guess, least, most)
                made = yield from self._cover(play, grid, layouts, need)
                questions += (layouts ^ made, least, need - 1), (made, need, most)
        return tricks.reshape(wanted.shape)

    def _cover(self, play: Play, grid: Grid, layouts: int, need: int) -> Generator[None, None, int]:
        """Those of the layouts in which he takes `need`: prove one, strike out its box, repeat."""
        made = 0
        while layouts:
            proof = self._prove(play, grid.position(layouts.bit_length() - 1), need)
            settled = layouts & grid.box(proof)
            layouts ^= settled
            if proof[VERDICT]:
                made |= settled
            yield
        return made

    def _state(self, play: Play, suit: int, hidden: Owners) -> State:
        return self._table.state(fill(play.patterns[suit], hidden))

    def _prove(self, play: Play, position: list[State], need: int) -> Proof:
        search = self._search(play.trump, misere=play.misere)
        self._make_room(search)
        return _uncollected(search.prove, position, play.leader, need, play.trick)

    def _search(self, trump: int | None, *, misere: bool) -> Search:
        if (trump, misere) not in self._searches:
            self._searches[trump, misere] = Search(trump, misere=misere)
        return self._searches[trump, misere]

    def _make_room(self, search: Proofs) -> None:
        if search.size > self._most_proofs * 3 // 4:
            search.forget()
        elif self.size > self._most_proofs:
            idle = [each for each in (self._hidden, *self._searches.values()) if each is not search]
            max(idle, key=lambda each: each.size).forget()


def _uncollected(prove: Callable[..., Proof], *question: object) -> Proof:
    """A search leaves no cycles, but makes so many objects that it keeps the collector busy."""
    # Only the thread that turns it off turns it on again.
    if collecting := gc.isenabled():
        gc.disable()
    try:
        return prove(*question)
    finally:
        if collecting:
            gc.enable()


def borrow_solver(patterns: tuple[str, ...], most_proofs: int = MOST_PROOFS) -> Steps[Solver]:
    """The worker's one solver, which keeps its proofs for as long as the patterns stay the same.

    A solver changes as it works, so no two threads may share one.
    """
    return borrow(_new_solver, (patterns, most_proofs))


def _new_solver(wanted: tuple[tuple[str, ...], int], frugal: bool) -> Solver:
    patterns, most_proofs = wanted
    return Solver(patterns, max(most_proofs // 4, FEW_PROOFS) if frugal else most_proofs)


def _nearest(guess: int, least: int, most: int) -> int:
    """The need closest to the guess of those that are still in doubt."""
    return min(max(guess, least + 1), most)
