"""What a plan is worth, on layouts that had no part in choosing it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from operator import mul
from typing import NamedTuple

import numpy as np

from cardprob.core.distributions import Distribution, expectation
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Work, shared_out
from cardprob.core.strata import Table, stratified_mean, stratified_sample
from cardprob.core.workers import Steps
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.solver.lines import Line, solver_for
from cardprob.preferans.solver.misere.fronts import Front, merit
from cardprob.preferans.solver.misere.mixes import Mix
from cardprob.preferans.solver.misere.search import Plan

_MERITS = [*map(merit, range(TRICKS + 1))]


class Anchor(NamedTuple):
    """A line that is solved in more layouts. Its luck in the sample is taken out of the plan's."""

    line: Line
    tricks: Distribution


class _Result(NamedTuple):
    merit: float
    clean: float
    guess: float
    anchor_merit: float
    anchor_clean: float


class Appraisal:
    """Each batch has one layout from each of `strata` stretches of like suit lengths."""

    def __init__(
        self, plan: Plan, prize: float, anchor: Anchor | None, strata: int, seed: int
    ) -> None:
        """`prize` is the whists for a clean misère."""
        self._plan, self._prize, self._anchor, self._strata = plan, prize, anchor, strata
        self._rng = np.random.default_rng([seed, strata])
        self._results: list[_Result] = []

    def add(self, batches: int) -> Work[Mix]:
        allowed = np.flatnonzero(self._plan.misere.line.allowed)
        places = stratified_sample(len(allowed), self._strata, batches, self._rng)
        part = partial(_Defences, self._plan, self._anchor and self._anchor.line)
        # Stratum by stratum, since like layouts share their proofs.
        found = yield from shared_out(part, allowed[places.T.ravel()].tolist())
        self._results += [each for batch in range(batches) for each in found[batch::batches]]
        return self._mix()

    def _mix(self) -> Mix:
        table = np.array(self._results).reshape(-1, self._strata, len(_Result._fields))
        merits, cleans, guesses, anchor_merits, anchor_cleans = np.moveaxis(table, -1, 0)
        controls: Sequence[tuple[Table, Estimate] | None] = None, None
        if self._anchor:
            tricks = self._anchor.tricks
            controls = (
                (anchor_merits, expectation(tricks, _MERITS)),
                (anchor_cleans, tricks.at_most(0)),
            )
        prize, (misere, lots) = self._prize, self._plan
        worth = stratified_mean(merits, (_MERITS[-1], 1), step=2, control=controls[0])
        shares = zip(misere.discards, (Fraction(lot, sum(lots)) for lot in lots), strict=True)
        return Mix(
            tuple(sorted(shares, key=lambda share: -share[1])),
            misere.line.lead,
            Estimate(prize * worth.value, prize * worth.low, prize * worth.high),
            stratified_mean(cleans, (0, 1), step=1, control=controls[1]),
            stratified_mean(guesses, (0, 1), step=1),
            len(self._results),
        )


@dataclass(frozen=True)
class _Defences:
    """A part: in each layout, what the best defence against the plan gives it."""

    plan: Plan
    anchor: Line | None
    numbers: Sequence[int]

    def steps(self) -> Steps[list[_Result]]:
        misere, lots = self.plan
        solver, results = (yield from solver_for(misere.line.twelve)), []
        for number in self.numbers:
            layout = layouts_against(misere.line.twelve)[number]
            front = Front.of(solver, misere, layout)
            tricks = yield from front.against(lots)
            clean = sum(map(mul, lots, (not taken for taken in tricks))) / sum(lots)
            marks = solver.tricks(self.anchor.play, layout, 1, 0, TRICKS) if self.anchor else 0
            own = self.plan.merit_of(tricks), clean, tricks != front.seen
            results.append(_Result(*own, merit(marks), not marks))
            yield None
        return results
