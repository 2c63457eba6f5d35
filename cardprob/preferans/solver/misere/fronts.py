"""What one defence can force in a layout, against several discards at once."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import ge, mul

from cardprob.core.cards import Card
from cardprob.preferans.odds.layouts import Layout
from cardprob.preferans.rules.contracts import Game
from cardprob.preferans.rules.pack import NO_CARDS, SUITS, TRICKS, Hand
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.solver.search import Play, Solver
from cardprob.preferans.solver.search.doubts import Spot, Suspicion

Vector = tuple[int, ...]  # Declarer's tricks with each discard.
Search = Generator[None, None, Vector]


@dataclass(frozen=True)
class Misere:
    """Lines that the defenders cannot tell apart: they differ only in the discard."""

    line: Line
    discards: tuple[Hand, ...]

    @property
    def even_lots(self) -> tuple[int, ...]:
        return (1,) * len(self.discards)

    @cached_property
    def play(self) -> Play:
        return replace(self.line, discard=NO_CARDS, game=Game.MISERE).play

    @cached_property
    def open_plays(self) -> list[Play]:
        return [replace(self.line, discard=discard).play for discard in self.discards]

    @cached_property
    def gone(self) -> list[frozenset[Spot]]:
        held = [card for card in self.line.twelve if card != self.line.lead]
        return [spots(held, discard) for discard in self.discards]


def spots(held: Sequence[Card], discard: Iterable[Card]) -> frozenset[Spot]:
    return frozenset(
        (SUITS.index(card.suit), sum(c.suit is card.suit and c.rank > card.rank for c in held))
        for card in discard
    )


def merit(tricks: int) -> int:
    """What every convention pays for a misère, up to scale."""
    return -tricks if tricks else 1


class Front:
    """The best vectors that the defenders can force. They are found only as they are needed."""

    def __init__(
        self,
        solver: Solver,
        play: Play,
        layout: Layout,
        gone: Sequence[frozenset[Spot]],
        seen: Vector,
    ) -> None:
        """`seen` are the tricks if they see the discard."""
        self._solver, self._play, self._layout, self._gone = solver, play, layout, gone
        self.seen = seen
        self._hopes = [seen]  # Whatever can be forced lies under one of these.
        self._forced = [_only(seen, {place}) for place in range(len(seen))]

    @classmethod
    def of(cls, solver: Solver, misere: Misere, layout: Layout) -> "Front":
        seen = (solver.tricks(play, layout, 1, 0, TRICKS) for play in misere.open_plays)
        return cls(solver, misere.play, layout, misere.gone, tuple(seen))

    def against(self, shares: Sequence[int]) -> Search:
        """The defence that is best against a mix."""
        while True:
            best = min(self._hopes, key=lambda hope: sum(map(mul, shares, map(merit, hope))))
            if (yield from self._try(best)):
                return best

    def whole(self) -> Generator[None, None, list[Vector]]:
        while doubtful := [hope for hope in self._hopes if not _under(hope, self._forced)]:
            yield from self._try(doubtful[0])
        return self._hopes

    def _try(self, hope: Vector) -> Generator[None, None, bool]:
        if self.forces(hope):
            return True
        # The less that is found to fail, the more hopes go with it.
        for place in range(len(hope)):
            yield
            for need in range(hope[place]):
                if not self.forces(less := _with(hope, place, need)):
                    hope = less
                    break
        self._give_up(hope)
        return False

    def forces(self, needs: Vector) -> bool:
        """Can one defence give him at least so many tricks with each discard?"""
        if _under(needs, self._forced):
            return True
        suspicions = [*map(Suspicion, self._gone, needs)]
        if forced := self._solver.forces(self._play, self._layout, suspicions):
            self._forced.append(needs)
        return forced

    def _give_up(self, failed: Vector) -> None:
        kept = [hope for hope in self._hopes if not _under(failed, [hope])]
        lowered = {
            _with(hope, place, need - 1)
            for hope in self._hopes
            for place, need in enumerate(failed)
            if need and hope not in kept
        }
        for hope in sorted(lowered, reverse=True):
            kept += [] if _under(hope, kept) else [hope]
        self._hopes = kept


def _under(vector: Vector, others: Iterable[Vector]) -> bool:
    return any(all(map(ge, other, vector)) for other in others)


def _with(vector: Vector, place: int, tricks: int) -> Vector:
    return (*vector[:place], tricks, *vector[place + 1 :])


def _only(vector: Vector, places: set[int]) -> Vector:
    return tuple(tricks * (place in places) for place, tricks in enumerate(vector))
