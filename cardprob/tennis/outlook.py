"""How a match may end, whether that was worked out or simulated."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, sqrt
from types import MappingProxyType
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import Between, checked
from cardprob.core.estimates import Estimate, exactly, sampled_mean, sampled_share
from cardprob.tennis.rules import SET, A, B, Pair

Array = NDArray[Any]
Line = Annotated[float, Between(-inf, endless=True)]

_COMEBACK = 2 * SET  # Games. Near the end, a sample may miss that another set can be played.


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
        return _mean(self, self.values, fall=_COMEBACK, rise=_COMEBACK)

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
        return chance_to_win(self, player)

    @property
    def standard_error(self) -> float:
        """Of the chance to win."""
        return sqrt(self.win().value * self.win(B).value / self.trials) if self.trials else 0


def chance_to_win(outlook: Outlook, player: int) -> Estimate:
    """Its argument is not checked, since one price of a forecast asks eight outlooks."""
    shares = outlook.set_shares.items()
    return chance(sum(p for sets, p in shares if sets[player] > sets[1 - player]), outlook.trials)


def deviation_of(spread: Spread) -> Estimate:
    """Its interval is the root of the variance's."""
    squares = (spread.values - spread.mean.value) ** 2
    variance = _mean(spread, squares, fall=spread.deviation**2, rise=_COMEBACK**2)
    return Estimate(sqrt(variance.value), sqrt(max(variance.low, 0)), sqrt(variance.high))


def _mean(spread: Spread, figures: Array, *, fall: float, rise: float) -> Estimate:
    if not spread.trials:
        return exactly(float(figures @ spread.shares))
    counts = spread.shares * spread.trials
    return sampled_mean(figures.tolist(), counts.tolist(), fall=fall, rise=rise)


def chance(share: float, trials: int | None) -> Estimate:
    if trials:
        return sampled_share(round(share * trials), trials)
    return exactly(1 if share > 1 - 1e-14 else float(share))  # A sum of floats may miss 1.
