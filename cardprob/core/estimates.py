"""Figures that know whether they are exact, and the intervals of those that are not."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

Z95 = 1.96

# A rare outcome may be missing from a sample, whose variance then says nothing. So each side of an
# interval is widened as if this many such outcomes had been met. With no variance at all, that
# gives the rule of three: an outcome unseen in n trials has a chance under 3/n.
UNSEEN = (3 / Z95) ** 2


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval. That of an exact figure has no width."""

    value: float
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def margin(self) -> float:
        """The number after ±: the longer side of the interval."""
        return max(self.high - self.value, self.value - self.low)


@dataclass(frozen=True)
class Share:
    """So many cases out of so many, all of them counted."""

    count: int
    total: int

    @property
    def chance(self) -> Estimate:
        return exactly(self.count / self.total)


def exactly(value: float) -> Estimate:
    return Estimate(value, value, value)


def sampled_share(hits: float, trials: float) -> Estimate:
    """A chance, with Wilson's interval, which stays honest near 0 and 1.

    >>> round(sampled_share(0, 100).high, 3)
    0.037
    """
    weight = trials + Z95**2
    centre = (hits + Z95**2 / 2) / weight
    reach = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / weight
    share = hits / trials
    return Estimate(
        share, min(share, max(0.0, centre - reach)), max(share, min(1.0, centre + reach))
    )


def sampled_mean(
    values: Sequence[float], counts: Sequence[float], *, fall: float, rise: float, z: float = Z95
) -> Estimate:
    """The mean of a sample in which `values[i]` came up `counts[i]` times.

    An outcome that the sample has missed is taken to lie up to `fall` below it or `rise` above.
    """
    trials = sum(counts)
    seen = [(value, count) for value, count in zip(values, counts, strict=True) if count]
    mean = sum(value * count for value, count in seen) / trials
    squares = sum(count * (value - mean) ** 2 for value, count in seen)
    squares *= trials / max(trials - 1, 1)
    below, above = (z * sqrt(squares + UNSEEN * step**2) / trials for step in (fall, rise))
    return Estimate(mean, mean - below, mean + above)
