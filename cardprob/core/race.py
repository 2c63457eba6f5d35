"""Choices are tried on the same random cases, lap by lap, and those that fall behind stop.

A game says what a runner is and how it runs a lap. Here it is decided who runs the next.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardprob.core.distributions import Distribution, Payoff, expectation, surprises
from cardprob.core.estimates import Z95, Estimate, sampled_mean

DROP_AT = 2.5  # Standard errors behind the leader.


@dataclass(frozen=True, eq=False)
class Record:
    """How one choice has fared: its outcome in each of the first cases of the common sample."""

    sample: NDArray[np.int8]
    outcomes: Distribution  # Of the sample, or of all cases once they are counted.
    payoff: Payoff

    @cached_property
    def worth(self) -> Estimate:
        return expectation(self.outcomes, self.payoff if self.outcomes.exact else self._floats)

    def gain_over(self, other: "Record", z: float = Z95) -> Estimate:
        """The difference in worth, case by case, so that the luck of the sample cancels."""
        size = min(len(self.sample), len(other.sample))
        (fall, rise), (others_fall, others_rise) = self._surprises, other._surprises
        values, counts = np.unique(self._won[:size] - other._won[:size], return_counts=True)
        return sampled_mean(
            values.tolist(),
            counts.tolist(),
            fall=max(fall, others_rise),
            rise=max(rise, others_fall),
            z=z,
        )

    def may_beat(self, leader: "Record") -> bool:
        """Side by side, and also by itself: the leader's longer sample can tell more."""
        own, mark = self.worth, leader.worth
        doubt = hypot(own.high - own.value, mark.value - mark.low) * DROP_AT / Z95
        return own.value + doubt >= mark.value and self.gain_over(leader, DROP_AT).high >= 0

    def worth_beside(self, exact: "Record | None") -> Estimate:
        """The gain over an exact record is often known far better than this one's own mean."""
        own = self.worth
        if exact is None or self.outcomes.exact or own.high + own.margin < exact.worth.value:
            return own  # The last is too far behind for a finer figure to matter.
        gain, base = self.gain_over(exact), exact.worth.value
        if gain.high - gain.low >= own.high - own.low:
            return own
        return Estimate(base + gain.value, base + gain.low, base + gain.high)

    @cached_property
    def _floats(self) -> list[float]:
        return [float(value) for value in self.payoff]

    @cached_property
    def _won(self) -> NDArray[np.float64]:
        return np.array(self._floats)[self.sample]

    @cached_property
    def _surprises(self) -> tuple[float, float]:
        return surprises(self._floats, self.outcomes.counts)


class Runner(Protocol):
    """Choices that one trial serves together."""

    @property
    def records(self) -> Sequence[Record]:
        """One for each choice; none before the first lap."""


AnyRunner = TypeVar("AnyRunner", bound=Runner)
AnyRecord = TypeVar("AnyRecord", bound=Record)


def leader_of(records: Iterable[AnyRecord]) -> AnyRecord:
    """The one that is surest to be good, which a lucky small sample is not."""
    return max(records, key=lambda record: record.worth.low)


def contenders(field: Sequence[AnyRunner]) -> list[AnyRunner]:
    """Those who may yet be the best, the likeliest first, and then those who have not run."""
    tried = [(record, runner) for runner in field for record in runner.records]
    if not tried:
        return list(field)
    leader = leader_of(record for record, _ in tried)
    close = [(r.gain_over(leader).value, runner) for r, runner in tried if r.may_beat(leader)]
    likeliest: dict[Any, None] = {runner: None for _, runner in sorted(close, key=lambda c: -c[0])}
    return [*likeliest, *(runner for runner in field if not runner.records)]


def laps(
    field: Sequence[AnyRunner], places: Mapping[int, int | None]
) -> Iterator[tuple[int, list[AnyRunner]]]:
    """Each lap's sample size and its runners, whom the caller runs before it asks for the next.

    `places` says for each size how many may run at most.
    """
    for size, most in places.items():
        field = contenders(field)[:most]
        yield size, field
