"""How a match may end, whether that was worked out or simulated."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.core.estimates import Z95, Estimate, exactly, sampled_share
from cardprob.tennis.rules import A, B, Pair

Figures = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Spread:
    """`shares[n]` is the chance of the value `least + n`; of a sample, if there are `trials`."""

    least: int
    shares: Figures
    trials: int | None = None

    @property
    def values(self) -> Figures:
        return np.arange(self.least, self.least + len(self.shares))

    @property
    def mean(self) -> Estimate:
        mean = float(self.values @ self.shares)
        if not self.trials:
            return exactly(mean)
        margin = Z95 * max(self.deviation / sqrt(self.trials), 1 / self.trials)
        return Estimate(mean, mean - margin, mean + margin)

    @property
    def deviation(self) -> float:
        return sqrt((self.values - self.values @ self.shares) ** 2 @ self.shares)

    def over(self, line: float) -> Estimate:
        return chance(self.shares[self.values > line].sum(), self.trials)

    def at(self, line: float) -> Estimate:
        return chance(self.shares[self.values == line].sum(), self.trials)

    def under(self, line: float) -> Estimate:
        return chance(self.shares[self.values < line].sum(), self.trials)


@dataclass(frozen=True, eq=False)
class Outlook:
    """The margin is A's games less B's."""

    set_shares: dict[Pair, float]
    margin: Spread
    total: Spread

    @property
    def trials(self) -> int | None:
        return self.margin.trials

    @property
    def sets(self) -> dict[Pair, Estimate]:
        """From A's best to his worst."""
        order = sorted(self.set_shares, key=lambda sets: sets[B] - sets[A])
        return {sets: self.at(sets) for sets in order}

    def at(self, sets: Pair) -> Estimate:
        return chance(self.set_shares.get(sets, 0), self.trials)

    def win(self, player: int = A) -> Estimate:
        won = (share for sets, share in self.set_shares.items() if sets[player] > sets[1 - player])
        return chance(sum(won), self.trials)

    @property
    def standard_error(self) -> float:
        """Of the chance to win."""
        return sqrt(self.win().value * self.win(B).value / self.trials) if self.trials else 0


def chance(share: float, trials: int | None) -> Estimate:
    if trials:
        return sampled_share(round(share * trials), trials)
    return exactly(1 if share > 1 - 1e-14 else float(share))  # A sum of floats may miss 1.
