"""How a match may end, whether that was worked out or simulated."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, sqrt
from types import MappingProxyType
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import Between, checked
from cardprob.core.estimates import Z95, Estimate, exactly, sampled_share
from cardprob.tennis.rules import A, B, Pair

Array = NDArray[Any]
Line = Annotated[float, Between(-inf, endless=True)]


@dataclass(frozen=True, eq=False)
class Spread:
    """`shares[n]` is the chance of the value `least + n`. A sample has `trials`."""

    least: int
    shares: Array
    trials: int | None = None

    def __post_init__(self) -> None:
        self.shares.flags.writeable = False

    @property
    def values(self) -> Array:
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

    @checked
    def over(self, line: Line) -> Estimate:
        return chance(self.shares[self.values > line].sum(), self.trials)

    @checked
    def at(self, line: Line) -> Estimate:
        return chance(self.shares[self.values == line].sum(), self.trials)

    @checked
    def under(self, line: Line) -> Estimate:
        return chance(self.shares[self.values < line].sum(), self.trials)


@dataclass(frozen=True, eq=False)
class Outlook:
    """The margin is A's games less B's. It is read-only, since callers share a cached one."""

    set_shares: Mapping[Pair, float]
    margin: Spread
    total: Spread

    def __post_init__(self) -> None:
        object.__setattr__(self, "set_shares", MappingProxyType(dict(self.set_shares)))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Outlook, (dict(self.set_shares), self.margin, self.total)  # A proxy does not pickle.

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

    @checked
    def win(self, player: Annotated[int, Between(A, B)] = A) -> Estimate:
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
