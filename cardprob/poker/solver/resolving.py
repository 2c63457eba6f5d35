"""Solving one river again without buckets, and safely.

A plain equilibrium for the ranges that come to a river may be exploited by a player who brings
other holdings there. So each player's strategy is found in a game of its own. His opponent brings
his usual range, and may add any holding, for the price of what a best response won with it before.
The new strategy must then leave no holding better off.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.poker.pack import Numbers
from cardprob.poker.solver.engine import Bounds
from cardprob.poker.solver.one_river import OneRiver
from cardprob.poker.solver.profile import Profile
from cardprob.poker.solver.regrets import Minimiser, discount
from cardprob.poker.solver.solution import RiverSolved, Solution
from cardprob.poker.solver.street import Strategies
from cardprob.poker.solver.tree import Line

# How many whole ranges the opponent may add, and the iterations. More is safer, and settles later.
_ATTEMPTS = (16, 300), (64, 1000)
_SLACK = 0.005  # Of the river's pot: what any one holding may gain.
_ROUNDING = 1e-9


@checked
def solve_again(solution: Solution, line: Sequence[str]) -> Job[Solution]:
    """The same solution, but with the river of this line solved in full. It is no more exploitable.

    If no safe strategy is found for a player, he keeps the one that he had.
    """
    if not (start := solution.profile.game.to_the_card(tuple(line))):
        raise InputError("No card is dealt in “{text}”.", text=" ".join(line))
    return Job(partial(_rounds, solution, start))


def _rounds(solution: Solution, line: Line) -> Rounds[Solution]:
    profile, (low, high) = solution.profile, solution._bounds
    river = OneRiver(profile._engine, profile._strategies, line)
    parts = [_SafeStrategy(river, 0, allowed=-low), _SafeStrategy(river, 1, allowed=high)]
    (first, against_first), (second, against_second) = yield Round(None, parts)
    found = {**first, **second}
    solved = RiverSolved(line, river.exploitability(river.strategies), river.exploitability(found))
    yield Round(
        replace(
            solution,
            profile=Profile(river.engine, river.within_the_game(found)),
            _bounds=Bounds(-against_first, against_second),
            rivers=(*solution.rivers, solved),
        )
    )


@dataclass(frozen=True)
class _SafeStrategy:
    """Returns the player's strategy on the river, and what a best response then wins in all."""

    river: OneRiver
    player: int
    allowed: float  # What it won before.

    def steps(self) -> Generator[None, None, tuple[Strategies, float]]:
        river, engine, other = self.river, self.river.engine, 1 - self.player
        own = river.reach[self.player] / (river.reach[self.player].sum() or 1)
        prices = river.street.best_values(other, river.strategies, own)
        possible = river.street.stage.seats[other].whole_range > 0
        slack = _SLACK * river.street.pot
        for addition, iterations in _ATTEMPTS:
            found = yield from self._solved(own, prices, addition, iterations)
            gains = river.street.best_values(other, found, own) - prices
            if (gains[possible] <= slack).all():
                won = engine.best_worth(other, river.within_the_game(found))
                if won <= self.allowed + _ROUNDING * engine.game.pot:
                    return found, won
        return self._own(river.strategies), self.allowed

    def _solved(
        self, own: Numbers, prices: Numbers, addition: float, iterations: int
    ) -> Generator[None, None, Strategies]:
        street, other = self.river.street, 1 - self.player
        usual, whole = self.river.reach[other], street.stage.seats[other].whole_range
        minimiser, reach = Minimiser(street), [own, own]
        regrets, adds = np.zeros((1, 2, len(whole))), np.zeros(len(whole))
        for iteration in range(1, iterations + 1):
            reach[other] = usual + addition * whole * adds
            gains = minimiser.iterate(reach)[other] - prices
            regrets += [(1 - adds) * gains, -adds * gains]
            adds = discount(regrets, iteration)[0, 0]
            yield
        return self._own(minimiser.average())

    def _own(self, strategies: Strategies) -> Strategies:
        own = (turns for turns in self.river.street.turns() if turns.player == self.player)
        return {turns.key: strategies[turns.key] for turns in own}
