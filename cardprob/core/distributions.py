"""How often each outcome comes up, kept as whole counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cardprob.core.arguments import checked
from cardprob.core.estimates import Z95, Estimate, exactly, sampled_mean, sampled_share

Payoff = Sequence[Fraction | float]  # By outcome.


@dataclass(frozen=True)
class Distribution:
    """`counts[n]` cases end with the outcome n: of all cases if `exact`, else of a random sample.

    >>> Distribution((1, 2, 1), exact=True).at_least(1).value
    0.75
    """

    counts: tuple[int, ...]
    exact: bool

    @property
    def total(self) -> int:
        return sum(self.counts)

    @checked
    def at_least(self, outcome: int) -> Estimate:
        return self._share(sum(self.counts[max(outcome, 0) :]))

    @checked
    def at_most(self, outcome: int) -> Estimate:
        return self._share(sum(self.counts[: max(outcome + 1, 0)]))

    @checked
    def chance_of(self, outcome: int) -> Estimate:
        return self._share(self.counts[outcome] if 0 <= outcome < len(self.counts) else 0)

    @checked
    def between(self, least: int, most: int) -> Estimate:
        return self._share(sum(self.counts[max(least, 0) : max(most + 1, 0)]))

    def mean(self) -> Estimate:
        return expectation(self, range(len(self.counts)))

    def _share(self, hits: int) -> Estimate:
        return exactly(hits / self.total) if self.exact else sampled_share(hits, self.total)


class Guessed(Distribution):
    """No case has been tried yet. These are the counts that a model expects of a small sample."""


def expectation(distribution: Distribution, payoff: Payoff, z: float = Z95) -> Estimate:
    """What is won on average, when the outcome n pays `payoff[n]`."""
    counts = distribution.counts
    if distribution.exact:
        # Summed as fractions, so that equal expectations are equal floats and a tie can be seen.
        won = sum(Fraction(value) * count for value, count in zip(payoff, counts, strict=True))
        return exactly(float(won / distribution.total))
    values = [float(value) for value in payoff]
    fall, rise = surprises(values, counts)
    return sampled_mean(values, counts, fall=fall, rise=rise, z=z)


def surprises(payoff: Sequence[float], counts: Sequence[int]) -> tuple[float, float]:
    """How far below and above a sample's mean an outcome next to those seen would pay."""
    seen = [outcome for outcome, count in enumerate(counts) if count]
    near = payoff[max(seen[0] - 1, 0) : seen[-1] + 2]
    mean = sum(payoff[outcome] * counts[outcome] for outcome in seen) / sum(counts)
    if min(near) == max(near):
        # A sample proves nothing exactly, even where the payoff is flat around it.
        step = min(abs(a - b) for a, b in pairwise(payoff) if a != b)
        return step, step
    return max(mean - min(near), 0), max(max(near) - mean, 0)
