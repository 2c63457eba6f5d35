"""Risk of ruin, with results taken as a random walk: a steady win rate and normal swings."""

from dataclasses import dataclass
from math import erfc, exp, log, sqrt
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import Natural, check_fields, checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import Estimate, sampled_share
from cardprob.core.kelly import kelly as kelly  # A package's stub may name only its own modules.

PERCENTILES = (5, 25, 50, 75, 95)
PATHS, _STEPS = 4000, 100


class Fan(NamedTuple):
    hands: list[float]
    percentiles: dict[int, list[float]]  # Of the bankroll after so many hands.
    ruined: Estimate


@dataclass(frozen=True)
class Bankroll:
    """The win rate and the standard deviation are per 100 hands, in the units of `size`.

    >>> round(Bankroll(2000, win_rate=5, deviation=80).ruin(), 4)
    0.0439
    """

    size: float
    win_rate: float
    deviation: float

    def __post_init__(self) -> None:
        check_fields(self)
        if self.size <= 0 or self.deviation <= 0:
            raise InputError("The bankroll and the standard deviation must be above 0.")

    @checked
    def ruin(self, hands: float | None = None) -> float:
        """The chance to lose it all within so many hands, or ever."""
        exponent = -2 * self.win_rate * self.size / self.deviation**2
        if hands is None:
            return exp(min(exponent, 0))
        gain, swing = self._after(hands)
        ends_below, mirrored = (-self.size - gain) / swing, (gain - self.size) / swing
        # Paths that touch zero and recover mirror others. Far out, the product needs its limit.
        if mirrored < -30:
            return _normal(ends_below) + exp(-(ends_below**2) / 2) / (-mirrored * sqrt(2 * np.pi))
        return min(_normal(ends_below) + exp(exponent) * _normal(mirrored), 1)

    @checked
    def needed(self, risk: float) -> float | None:
        """The bankroll with this risk of ruin. None for a player who does not win."""
        if not 0 < risk < 1:
            raise InputError("The risk must be above 0 and below 100%.")
        return -(self.deviation**2) * log(risk) / (2 * self.win_rate) if self.win_rate > 0 else None

    @checked
    def simulate(self, hands: float, *, seed: Natural | None = 0) -> Fan:
        """A ruined path stays at zero."""
        rng, (gain, swing) = np.random.default_rng(seed), self._after(hands / _STEPS)
        paths = np.full((_STEPS + 1, PATHS), float(self.size))
        paths[1:] += np.cumsum(rng.normal(gain, swing, (_STEPS, PATHS)), axis=0)
        # Between two points above zero, a path may still have touched it.
        above = paths.clip(min=0)
        touched = rng.random((_STEPS, PATHS)) < np.exp(-2 * above[:-1] * above[1:] / swing**2)
        paths[1:][np.logical_or.accumulate(touched)] = 0
        ordered = np.sort(paths, axis=1)
        return Fan(
            np.linspace(0, hands, _STEPS + 1).tolist(),
            {n: ordered[:, n * PATHS // 100].tolist() for n in PERCENTILES},
            sampled_share(int(touched.any(axis=0).sum()), PATHS),
        )

    def _after(self, hands: float) -> tuple[float, float]:
        if hands <= 0:
            raise InputError("The number of hands must be above 0.")
        return self.win_rate * hands / 100, self.deviation * sqrt(hands / 100)


def _normal(z: float) -> float:
    return erfc(-z / sqrt(2)) / 2
