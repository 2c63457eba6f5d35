"""Discounted counterfactual regret minimisation, with Brown and Sandholm's powers: 1.5, 0 and 2."""

from typing import NamedTuple, Self

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.street import Strategies, Street, Turns, expected

_SELDOM = 1e-3  # Below this reach the average is noise, so the current strategy is used.
_MANY_CELLS = 1500  # More than any one board has.


class Regrets(NamedTuple):
    """Where the iterations have got to. It never changes, so any thread may carry on from it."""

    iterations: int
    by_action: Strategies
    sums: Strategies  # Of the strategies so far, each weighed by its reach.

    @classmethod
    def initial(cls, street: Street) -> Self:
        # Nearly all the memory goes to streets with many boards, so those are stored in short.
        zeros = {
            turns.key: np.zeros(turns.shape, "f4" if turns.seat.size > _MANY_CELLS else "f8")
            for turns in street.turns()
        }
        return cls(0, zeros, zeros)


class Minimiser:
    """Carries on from the regrets, on a copy of its own."""

    def __init__(self, street: Street, regrets: Regrets) -> None:
        self._street, self._iterations = street, regrets.iterations
        self._regrets = {key: each.copy() for key, each in regrets.by_action.items()}
        self._sums = {key: each.copy() for key, each in regrets.sums.items()}
        self._current = {key: shares(each.clip(min=0)) for key, each in self._regrets.items()}
        self._ranges = [seat.whole_range for seat in street.stage.seats]

    def finish(self) -> Regrets:
        return Regrets(self._iterations, self._regrets, self._sums)

    def iterate(self, reach: list[Numbers] | None = None) -> list[Numbers]:
        """Each player in turn improves against the other's reach. Returns their values."""
        self._iterations += 1
        return [self._improve(player, (reach or self._ranges)[1 - player]) for player in (0, 1)]

    def average(self) -> Strategies:
        average = {key: shares(sums).astype(sums.dtype) for key, sums in self._sums.items()}
        for player, start in enumerate(self._ranges):
            for turns, reach in self._street.reaches(player, average, start):
                seldom = reach < _SELDOM * turns.seat.whole_range
                np.copyto(average[turns.key], self._current[turns.key], where=seldom)
        return average

    def _improve(self, player: int, opposed: Numbers) -> Numbers:
        for turns, reach in self._street.reaches(player, self._current, self._ranges[player]):
            self._sums[turns.key] += self._iterations**2 * reach * self._current[turns.key]
        return self._street.values(player, self._current, opposed, self._learn)

    def _learn(self, turns: Turns, options: Numbers) -> Numbers:
        values = expected(self._current[turns.key], options)
        regrets = self._regrets[turns.key] + options
        regrets -= values[:, None]
        self._current[turns.key] = discount(regrets, self._iterations)
        self._regrets[turns.key][:] = regrets
        return values


def discount(regrets: Numbers, iterations: int) -> Numbers:
    """Shrinks the regrets in place, and returns the strategy that they call for."""
    positive, kept = np.maximum(regrets, 0), iterations**1.5 / (iterations**1.5 + 1)
    regrets *= 0.5
    regrets += (kept - 0.5) * positive
    return shares(positive)


def shares(weights: Numbers) -> Numbers:
    """In proportion to the weights of each turn's actions, or evenly where all are 0."""
    found = np.add(weights, 1e-200, dtype=np.float64)
    found /= found.sum(axis=1, keepdims=True)
    return np.asarray(found)
