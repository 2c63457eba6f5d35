"""Solving a game, reading the strategies, and exploiting one that is fixed."""

from collections.abc import Collection, Generator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from math import log
from typing import Annotated, NamedTuple, Self

import numpy as np

from cardprob.core.arguments import Between, argument, checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.poker.pack import HOLDINGS, Numbers, hand_of
from cardprob.poker.solver.engine import Engine, Regrets, Strategies
from cardprob.poker.solver.tree import Game, Side

Line = tuple[str, ...]

USUAL_ACCURACY, MOST_ITERATIONS = 0.005, 5000
_LEAST_PER_ROUND, _NEGLIGIBLE = 5, 0.005


class _FixFields(NamedTuple):
    line: Line
    holdings: str | Collection[str] | None = None


class Fix(_FixFields):
    """These holdings, or all, always take the last action of the line when they come to it."""

    __slots__ = ()

    def __new__(cls, line: Line, holdings: Collection[str] | None = None) -> Self:
        if not isinstance(holdings, str):
            argument("holdings", holdings, Collection[str] | None)
        return super().__new__(cls, argument("line", line, Line), holdings)


class Mix(NamedTuple):
    """A holding or a class: how much of it comes to a turn, and how often it takes each action."""

    name: str
    reach: float
    shares: list[float]


class Choice(NamedTuple):
    """A player's turn. The arrays are by holding, as in `side.names`."""

    player: int
    side: Side
    reach: Numbers
    actions: dict[str, Numbers]
    overall: dict[str, float]  # Over all deals that come here; empty if none does.

    def mixes(self, *, by_class: bool = False) -> list[Mix]:
        """From the highest cards down, without those that almost never come here."""
        names = self.side.classes if by_class else self.side.names
        listed = np.array(names)
        taken, found = self.reach * np.array([*self.actions.values()]), []
        for name in dict.fromkeys(names[::-1] if self.side.cards.shape[1] > 1 else names):
            rows = listed == name
            if (reach := self.reach[rows].sum()) > _NEGLIGIBLE * self.side.weights[rows].sum():
                found.append(Mix(name, float(reach), (taken[:, rows].sum(axis=1) / reach).tolist()))
        return found


@dataclass(frozen=True, eq=False)
class Profile:
    """A strategy for each player."""

    _engine: Engine
    _strategies: Strategies

    @property
    def game(self) -> Game:
        return self._engine.game

    @cached_property
    def value(self) -> float:
        """What the first player wins, beyond half of the starting pot."""
        return self._engine.worth(0, self._strategies)

    @checked
    def choice(self, line: str | Sequence[str] = ()) -> Choice:
        engine, number = self._engine, self._number(tuple(line))
        node = engine.nodes[number]
        if (player := node.player) is None:
            raise InputError("Nobody acts after “{text}”.", text=" ".join(line))
        own, other = (engine.reach(p, self._strategies[p])[number] for p in (player, 1 - player))
        deals = own * engine.players[player].showdowns[None].opposing(other[None])[0].clip(min=0)
        actions = {a: self._strategies[player][self._number((*line, a))] for a in node.children}
        reached = deals.sum() > 1e-12
        return Choice(
            player,
            self.game.sides[player],
            own,
            actions,
            {a: float(deals @ p / deals.sum()) for a, p in actions.items() if reached},
        )

    @checked
    def exploit(
        self, player: Annotated[int, Between(0, 1)], fixes: Sequence[Fix] = ()
    ) -> "Exploit":
        """One player keeps his strategy, but for the fixes; the other does his best."""
        engine, strategy = self._engine, self._strategies[player].copy()
        for line, holdings in fixes:
            self._number(line)
            if not line or (node := engine.nodes[self._number(line[:-1])]).player != player:
                raise InputError(
                    "“{text}” is not a choice of player {seat}.",
                    text=" ".join(line),
                    seat=player + 1,
                )
            fixed = _named(holdings, self.game.sides[player], seat=player + 1)
            for action in node.children:
                strategy[self._number((*line[:-1], action)), fixed] = action == line[-1]
        kept = (self._strategies[0], strategy) if player else (strategy, self._strategies[1])
        best, sign = Profile(engine, engine.best_response(1 - player, kept)), 1 if player else -1
        return Exploit(
            best,
            sign * (best.value - self.value),
            sign * (Profile(engine, kept).value - self.value),
        )

    def _number(self, line: Line) -> int:
        if line not in self._engine.lines:
            raise InputError("The tree has no line “{text}”.", text=" ".join(line))
        return self._engine.lines.index(line)


def _named(holdings: Collection[str] | None, side: Side, seat: int) -> Numbers:
    """Which of a side's holdings are named. A misspelt name would silently fix nothing."""
    found = np.array([holdings is None or name in holdings for name in side.names])
    names = [] if holdings is None or isinstance(holdings, str) else [*holdings]
    wrong = [name for name in names if name not in side.names and name not in _holding_names()]
    if wrong or (holdings and not found.any()):
        raise InputError(
            "Player {seat} never holds “{text}”. Holdings are named as in {example}.",
            seat=seat,
            text=min(wrong or names, default=holdings),
            example=side.names[-1],
        )
    return found


@cache
def _holding_names() -> frozenset[str]:
    return frozenset(str(hand_of(pair)) for pair in HOLDINGS)


class Exploit(NamedTuple):
    profile: Profile
    gain: float  # To the exploiter, over what he won before.
    unadjusted: float  # The part of it that he gets without changing anything.


@dataclass(frozen=True)
class Solution:
    profile: Profile
    history: tuple[tuple[int, float], ...]  # Iterations, and the exploitability after them.
    progress: float

    @property
    def exploitability(self) -> float:
        """In chips."""
        return self.history[-1][1]

    @cached_property
    def value(self) -> Estimate:
        """Of the game, to the first player. It lies between what the two best responses win."""
        value, rise, fall = self.profile.value, *(self.profile.exploit(p).gain for p in (1, 0))
        return Estimate(value, value - max(fall, 0), value + max(rise, 0))


@dataclass(frozen=True)
class _Iterations:
    """Returns the regrets after so many more iterations, and the exploitability then."""

    regrets: Regrets
    count: int

    def steps(self) -> Generator[None, None, tuple[Regrets, float]]:
        regrets = self.regrets
        for _ in range(self.count):
            regrets = regrets.iterated()
            yield
        return regrets, regrets.engine.exploitability(regrets.average())


@checked
def solve(game: Game, *, within: float = USUAL_ACCURACY) -> Job[Solution]:
    """Until the exploitability is at most that share of the pot, or for 5,000 iterations.

    >>> from cardprob.poker import kuhn
    >>> round(solve(kuhn(), within=0.0001).result().profile.value, 3)
    -0.056
    """
    if not 0 < within <= 1:
        raise InputError("The accuracy must be above 0 and at most 100% of the pot.")
    return Job(partial(_rounds, Engine(game), within * game.pot))


def _rounds(engine: Engine, target: float) -> Rounds[Solution]:
    regrets, solution, progress = Regrets.initial(engine), None, 0.0
    history = [(0, first := engine.exploitability(regrets.average()))]
    while progress < 1:
        iterations = min(
            max(_LEAST_PER_ROUND, regrets.iterations // 4), MOST_ITERATIONS - regrets.iterations
        )
        ((regrets, left),) = yield Round(solution, [_Iterations(regrets, iterations)])
        history.append((regrets.iterations, left))
        closed = (
            1 if left <= target else log(first / left) / log(first / target) if first > left else 0
        )
        progress = max(progress, closed, regrets.iterations / MOST_ITERATIONS)
        solution = Solution(Profile(engine, regrets.average()), tuple(history), progress)
    yield Round(solution)
