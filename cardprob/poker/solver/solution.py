"""Solving a game, and saying how far from an equilibrium the answer is."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from math import log
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.poker.solver.buckets import SmallGame
from cardprob.poker.solver.engine import Bounds, Engine
from cardprob.poker.solver.profile import Profile
from cardprob.poker.solver.regrets import Minimiser, Regrets
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import Game, Line

USUAL_ACCURACY, MOST_ITERATIONS = 0.005, 5000
_LEAST_PER_ROUND = 5


class RiverSolved(NamedTuple):
    """A river solved again, with its own exploitability for the ranges that come to it."""

    line: Line
    before: float
    after: float


@dataclass(frozen=True)
class Solution:
    """Every figure is of the full game, whatever buckets the strategies were found with."""

    profile: Profile
    history: tuple[tuple[int, float], ...]  # Iterations, and the exploitability after them.
    progress: float
    _bounds: Bounds
    rivers: tuple[RiverSolved, ...] = ()

    @property
    def exploitability(self) -> float:
        """In chips."""
        return self._bounds.exploitability

    @property
    def value(self) -> Estimate:
        """Of the game, to the first player. It lies between what the two best responses win."""
        value = self.profile.value
        return Estimate(value, min(self._bounds.low, value), max(self._bounds.high, value))


class _Reached(NamedTuple):
    regrets: Regrets
    bounds: Bounds
    strategies: Strategies
    left: float  # The exploitability that more iterations can remove.


@dataclass(frozen=True)
class _Iterations:
    engine: Engine
    small: SmallGame | None
    regrets: Regrets | None
    count: int

    def steps(self) -> Generator[None, None, _Reached]:
        played = self.small.engine if self.small else self.engine
        minimiser = Minimiser(played.street, self.regrets or Regrets.initial(played.street))
        for _ in range(self.count):
            minimiser.iterate()
            yield
        average = minimiser.average()
        strategies = self.small.in_full(average) if self.small else average
        yield
        bounds = self.engine.bounds(strategies)
        own = played.bounds(average) if self.small else bounds
        left = min(own.exploitability, bounds.exploitability)
        return _Reached(minimiser.finish(), bounds, strategies, left)


@checked
def solve(game: Game, *, within: float = USUAL_ACCURACY) -> Job[Solution]:
    """Until the exploitability is at most that share of the pot, or for 5,000 iterations.

    With buckets it also stops once the smaller game is solved that well.

    >>> from cardprob.poker import kuhn
    >>> round(solve(kuhn(), within=0.0001).result().profile.value, 3)
    -0.056
    """
    if not 0 < within <= 1:
        raise InputError("The accuracy must be above 0 and at most 100% of the pot.")
    return Job(partial(_rounds, Engine(game), within * game.pot))


def _rounds(engine: Engine, target: float) -> Rounds[Solution]:
    game, solution, progress = engine.game, None, 0.0
    iterations = partial(_Iterations, engine, game.buckets and SmallGame(game, game.buckets))
    (reached,) = yield Round(None, [iterations(None, 0)])
    history, first, done = [(0, reached.bounds.exploitability)], reached.left, 0
    while progress < 1:
        more = min(max(_LEAST_PER_ROUND, done // 4), MOST_ITERATIONS - done)
        (reached,) = yield Round(solution, [iterations(reached.regrets, more)])
        history.append((done := done + more, reached.bounds.exploitability))
        progress = max(progress, _closed(first, reached.left, target), done / MOST_ITERATIONS)
        profile = Profile(engine, reached.strategies)
        solution = Solution(profile, tuple(history), progress, reached.bounds)
    yield Round(solution)


def _closed(first: float, left: float, target: float) -> float:
    """How much of the way to the target has been gone, on a scale of logarithms."""
    if left <= target:
        return 1
    return log(first / left) / log(first / target) if first > left else 0
