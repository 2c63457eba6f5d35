"""Solving a game, and saying how far from an equilibrium the answer is."""

from collections.abc import Generator
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from os import urandom
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.workers import Steps, borrow
from cardprob.poker.pack import Numbers
from cardprob.poker.solver.buckets import SmallGame
from cardprob.poker.solver.engine import Bounds, Engine
from cardprob.poker.solver.profile import Profile
from cardprob.poker.solver.regrets import Minimiser
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import Game, Line

USUAL_ACCURACY, MOST_ITERATIONS = 0.005, 5000
_FIRST_ROUND = 10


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
    bounds: Bounds
    strategies: Strategies
    values: dict[int, Numbers]  # Worked out here, to spare the page the time and the memory.
    left: float  # The exploitability that more iterations can remove.
    is_last: bool


@dataclass(frozen=True)
class _Run:
    """One solving of a game. Its copies are equal, so a worker knows it in the next part."""

    game: Game = field(compare=False)
    target: float
    name: bytes = field(default_factory=partial(urandom, 16))


class _Workings:
    """They run to tens of megabytes, so they stay with the worker from one round to the next."""

    def __init__(self, run: _Run, _frugal: bool) -> None:
        self._engine, buckets = Engine(run.game), run.game.buckets
        self._small = SmallGame(self._engine, buckets) if buckets else None
        self._played = self._small.engine if self._small else self._engine
        self._minimiser: Minimiser | None = None

    def iterate(self, until: int) -> Generator[None, None, Strategies]:
        """A worker that has missed some rounds goes through them now, and comes to the same."""
        if not self._minimiser or self._minimiser.iterations > until:
            self._minimiser = Minimiser(self._played.street)
        minimiser = self._minimiser
        while minimiser.iterations < until:
            minimiser.iterate()
            yield
        return minimiser.average()

    def measure(self, average: Strategies, target: float, iterations: int) -> _Reached:
        strategies = self._small.in_full(average) if self._small else average
        bounds = self._engine.bounds(strategies)
        own = self._played.bounds(average) if self._small else bounds
        left = min(own.exploitability, bounds.exploitability)
        if is_last := left <= target or iterations == MOST_ITERATIONS:
            self._minimiser = None
        values = {player: self._engine.values(player, strategies) for player in (0, 1)}
        return _Reached(bounds, strategies, values, left, is_last)


@dataclass(frozen=True)
class _Iterations:
    run: _Run
    until: int

    def steps(self) -> Steps[_Reached]:
        workings = yield from borrow(_Workings, self.run)
        average = yield from workings.iterate(self.until)
        yield None
        return workings.measure(average, self.run.target, self.until)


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
    """Measuring and showing an answer cost several iterations, so each round aims at the end."""
    run, history = _Run(engine.game, target), list[tuple[int, float]]()
    solution, progress, until = None, 0.0, _FIRST_ROUND
    while progress < 1:
        (reached,) = yield Round(solution, [_Iterations(run, done := until)])
        history.append((done, reached.bounds.exploitability))
        # The exploitability falls about as the power 1.5 of the iterations.
        needed = min(done * (reached.left / target) ** (1 / 1.5), MOST_ITERATIONS)
        progress = 1 if reached.is_last else max(progress, done / (needed + 1))
        until = min(ceil(max(needed, 1.1 * done)), 3 * done, MOST_ITERATIONS)
        profile = Profile(engine, reached.strategies, reached.values)
        solution = Solution(profile, tuple(history), progress, reached.bounds)
    yield Round(solution)
