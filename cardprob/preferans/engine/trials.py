"""Draws deals that fit, and tries each candidate in all of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cardprob.core.workers import Steps
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.engine.belief import Deals, believed
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.network.menu import Floats
from cardprob.preferans.engine.network.observation import interests
from cardprob.preferans.engine.opinion import Candidate
from cardprob.preferans.engine.playouts import play_out
from cardprob.preferans.engine.underbids import ceiling
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.tables import HALF, NONE, PASS, PLAYERS, Phase, moves_of


@dataclass(frozen=True)
class Trial:
    """A part of a job: one batch of deals. It gives each candidate's outcomes."""

    info: InfoSet
    homes: Floats | None
    candidates: Sequence[Candidate]
    basis: Basis
    deals: int
    seed: tuple[int, ...]

    def steps(self) -> Steps[list[Outcomes]]:
        rng = np.random.default_rng(self.seed)
        deals = yield from believed(self.info, self.homes, self.deals, rng)
        if self.basis is Basis.PLAYOUTS:
            return (yield from self._played_out(deals, rng))
        from cardprob.preferans.engine.solving import solved  # The solver is slow to load.

        return (yield from solved(self.info, self.candidates, deals))

    def _played_out(self, deals: Deals, rng: np.random.Generator) -> Steps[list[Outcomes]]:
        info, count = self.info, len(deals.tables)
        numbers = np.tile(np.arange(count), len(self.candidates))
        tables = deals.tables[numbers]
        sides = interests(tables, np.full(len(tables), info.seat - 1, dtype=np.int8))
        moves = [self._moves(candidate) for candidate in self.candidates]
        for step in range(max(map(len, moves))):
            tables.play(np.repeat([(*each, *[NONE] * 3)[step] for each in moves], count))
        has_ended = (tables.phase == Phase.OVER) & ((tables.count == 0) | (not any(moves)))
        yield from play_out(tables, numbers, rng, judges_miseres=not info.state.contract)

        whists = (tables.nets()[:, :PLAYERS] * sides).sum(axis=1)
        ceilings = [ceiling(info, candidate.equals) for candidate in self.candidates]
        whists = np.minimum(whists, np.repeat(ceilings, count))
        kept = tables.played[np.arange(len(tables)), tables.declarer]
        kept |= tables.hands[np.arange(len(tables)), tables.declarer]
        before = deals.usual[numbers], deals.tables.hands[numbers]
        arrays = whists, tables.tricks, tables.declarer, kept, *before, has_ended
        return [
            Outcomes._make([*own, Basis.RULES if all(ended) else Basis.PLAYOUTS, all(ended), None])
            for *own, ended in zip(*(np.split(a, len(moves)) for a in arrays), strict=True)
        ]

    def _moves(self, candidate: Candidate) -> list[int]:
        """With the call that he supposes of his partner, who can take half only after a pass."""
        if not self.info.supposed:
            return candidate.moves
        (own,), (reply,) = candidate.moves, moves_of(self.info.supposed)
        return [own, PASS if reply == HALF and own != PASS else reply]
