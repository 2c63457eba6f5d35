"""Discounted counterfactual regret minimisation, with Brown and Sandholm's powers at 1.5, 0 and 3.

A turn hands up the mean of its values before and after it has learnt. So the turns above it learn
in the same iteration what it is about to do, which saves about a sixth of the iterations.
"""

from functools import partial

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.packing import Packed
from cardprob.poker.solver.street import Strategies, Street, Turns, expected

_SELDOM = 1e-3  # Below this reach the average is noise, so the current strategy is used.
_MANY_CELLS = 1500  # More than any one board has.
_ROUNDING = 1e-12  # A regret under this share of the values is a tie, whichever way it was rounded.


class Minimiser:
    def __init__(self, street: Street) -> None:
        self._street, self.iterations, self._weight = street, 0, 0.0
        self._regrets = {turns.key: _filled(turns, 0) for turns in street.turns()}
        self._current = {turns.key: _filled(turns, 1 / turns.shape[1]) for turns in street.turns()}
        # Of the strategies so far, each weighed by its reach.
        self._sums = {turns.key: _filled(turns, 0) for turns in street.turns()}
        self._ranges = [seat.whole_range for seat in street.stage.seats]

    def iterate(self, reach: list[Numbers] | None = None) -> list[Numbers]:
        """Each player in turn improves against the other's reach. Returns their values."""
        self.iterations += 1
        self._weight += self.iterations**3
        return [self._improve(player, (reach or self._ranges)[1 - player]) for player in (0, 1)]

    def average(self) -> Strategies:
        average = Packed()
        for turns in self._street.turns():
            sums, usual = self._sums[turns.key], self._weight * turns.seat.whole_range
            seldom = sums.sum(axis=1, keepdims=True) <= _SELDOM * usual
            chances = _shares(np.where(seldom, self._current[turns.key], sums).astype(np.float64))
            average.add(turns.key, chances, in_short=_is_large(turns))
        return average

    def _improve(self, player: int, opposed: Numbers) -> Numbers:
        street, start = self._street, float(self.iterations**3) * self._ranges[player]
        learn = partial(self._learn, tie=_ROUNDING * street.pot * opposed.sum())
        values = street.values(player, self._current, opposed[None], learn)
        for turns, taken in street.reaches(player, self._current, start[None]):
            self._sums[turns.key] += taken
        return np.array(values[0])

    def _learn(self, turns: Turns, options: Numbers, tie: float) -> Numbers:
        current, stored = self._current[turns.key], self._regrets[turns.key]
        values = expected(current, options)
        regrets = options - (values + tie)[:, None]
        regrets += stored
        current[:] = chances = discount(regrets, self.iterations)
        stored[:] = regrets
        values += expected(chances, options)
        values *= 0.5
        return values


def discount(regrets: Numbers, iterations: int) -> Numbers:
    """Shrinks the regrets in place, and returns the strategy that they call for."""
    kept = iterations**1.5 / (iterations**1.5 + 1)
    regrets *= 0.5
    positive = np.abs(regrets)  # Under Pyodide `maximum` takes five times as long as these two.
    positive += regrets
    regrets += (kept - 0.5) * positive
    return _shares(positive)


def _shares(weights: Numbers) -> Numbers:
    """In place: in proportion to the weights of each turn's actions, or evenly where all are 0."""
    weights += 1e-200
    weights /= weights.sum(axis=1, keepdims=True)
    return weights


def _filled(turns: Turns, value: float) -> Numbers:
    return np.full(turns.shape, value, "f4" if _is_large(turns) else "f8")


def _is_large(turns: Turns) -> bool:
    """Nearly all the memory goes to streets with many boards, so those are stored in short."""
    return turns.seat.size > _MANY_CELLS
