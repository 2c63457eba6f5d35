"""How much solving a misère can afford. One that goes down costs a thousand times a clean one.

The cost is counted in proofs on a solver that knows nothing yet. So, unlike a clock, it is the
same on every device and for any number of workers.
"""

import gc
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from cardprob.core.jobs import Round, Work
from cardprob.core.workers import Result, Steps
from cardprob.preferans.odds.layouts import layouts_against, sample
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.solver.lines import solver_for
from cardprob.preferans.solver.misere.fronts import Front, Misere
from cardprob.preferans.solver.search import Solver
from cardprob.preferans.solver.search.hidden import TooHardError

_LAYOUTS, _ENOUGH_PROOFS = 32, 10_000  # The gauge stops at either.
_SHARING = 0.8  # Layouts share proofs, so the cost grows only as this power of their number.


class Cost(NamedTuple):
    """So many layouts took so many proofs. A second of CPython makes about 30,000."""

    proofs: int
    layouts: int

    def of(self, layouts: int) -> int:
        return round(self.proofs * math.pow(layouts / self.layouts, _SHARING))

    def affords(self, proofs: int) -> int:
        """The layouts that can be solved for so many proofs."""
        return round(self.layouts * math.pow(proofs / self.proofs, 1 / _SHARING))


FREE = Cost(1, 1000)


def metered(twelve: Hand, work: Callable[[Solver], Steps[Result]]) -> Work[tuple[Result, int]]:
    """One round on a new solver: what the work finds, and the proofs that it takes."""
    (outcome,) = yield Round(None, [_Metered(twelve, work)])
    return cast("tuple[Result, int]", outcome)


@dataclass(frozen=True)
class _Metered:
    twelve: Hand
    work: Callable[[Solver], Steps[object]]

    def steps(self) -> Steps[tuple[object, int]]:
        solver = (yield from solver_for(self.twelve)).afresh()
        outcome = (yield from self.work(solver)), solver.made
        del solver
        gc.collect()  # It holds cycles, and the next can use its room.
        return outcome


def gauged(misere: Misere, shares: Sequence[int] = (1,)) -> Work[Cost]:
    """What it costs to find the best defence against these discards, thrown in these shares."""
    layouts, proofs = yield from metered(misere.line.twelve, partial(_defend, misere, shares))
    return Cost(max(proofs, 1), max(layouts, 1))


def _defend(misere: Misere, shares: Sequence[int], solver: Solver) -> Steps[int]:
    """The number of layouts that are solved before the gauge has seen enough."""
    line, done = misere.line, 0
    solver.allow(2 * _ENOUGH_PROOFS)
    with suppress(TooHardError):
        for number in sample(line.allowed, _LAYOUTS, 0).tolist():
            layout = layouts_against(line.twelve)[number]
            yield from Front.of(solver, misere, layout).against(shares)
            done += 1
            if solver.made > _ENOUGH_PROOFS:
                break
            yield None
    return done
