"""Choices are tried on the same random cases, lap by lap, and those that fall behind stop.

A game says what a runner is and how it runs a lap. Here it is decided who runs the next.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import hypot
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cardprob.core.distributions import Distribution, Payoff, expectation, surprises
from cardprob.core.estimates import Z95, Estimate, sampled_mean

DROP_AT = 2.5  # Standard errors behind the leader.
_FEWEST_PAIRS = 4


class Guess(NamedTuple):
    """A belief that steers the race, and is never shown as a result."""

    value: float
    error: float  # A standard error.

    def blended(self, other: "Guess") -> "Guess":
        """With independent evidence; the surer of the two weighs more."""
        both = hypot(self.error, other.error)
        value = self.value + (other.value - self.value) * (self.error / both) ** 2
        return Guess(value, self.error * other.error / both)

    def may_reach(self, mark: float, z: float = DROP_AT) -> bool:
        return self.value + z * self.error >= mark


@dataclass(frozen=True, eq=False)
class Record:
    """How one choice has fared: its outcome in each of the first cases of the common sample."""

    sample: NDArray[np.int8]
    outcomes: Distribution  # Of the sample, or of all cases once they are counted.
    payoff: Payoff
    guess: Guess | None = field(default=None, kw_only=True)  # Of its worth, made beforehand.

    @cached_property
    def worth(self) -> Estimate:
        return expectation(self.outcomes, self.payoff if self.outcomes.exact else self._floats)

    def gain_over(self, other: "Record", z: float = Z95) -> Estimate:
        """The difference in worth, case by case, so that the luck of the sample cancels."""
        if (other, z) not in self._gains:
            self._gains[other, z] = self._gain_over(other, z)
        return self._gains[other, z]

    def outlook(self, leader: "Record") -> Guess:
        """Its gain over the leader, by the sample and the guesses together."""
        gain = self.gain_over(leader)
        sampled = Guess(gain.value, (gain.high - gain.value) / Z95)
        if self.guess is None or leader.guess is None:
            return sampled
        # The two guesses may err alike or apart; this takes the kinder case.
        mark = min(leader.guess.value, leader.worth.value)
        return sampled.blended(Guess(self.guess.value - mark, self.guess.error))

    def may_beat(self, leader: "Record", z: float = DROP_AT) -> bool:
        """By itself, since the leader's longer sample can tell more, and also side by side."""
        own, mark = self.worth, leader.worth
        alone = Guess(own.value, hypot(own.high - own.value, mark.value - mark.low) / Z95)
        return (
            alone.may_reach(mark.value, z)
            and self.gain_over(leader, z).high >= 0
            and self.outlook(leader).may_reach(0, z)
        )

    def worth_beside(self, anchor: "Record") -> Estimate:
        """The gain over a surer record is often known far better than this one's own mean."""
        own, base = self.worth, anchor.worth
        if self.outcomes.exact or len(self.sample) < _FEWEST_PAIRS:
            return own
        if not anchor.outcomes.exact and len(anchor.sample) <= len(self.sample):
            return own
        if own.high + own.margin < base.value:
            return own  # Too far behind for a finer figure to matter.
        gain = self.gain_over(anchor)
        fall = hypot(gain.value - gain.low, base.value - base.low)
        rise = hypot(gain.high - gain.value, base.high - base.value)
        if fall + rise >= own.high - own.low:
            return own
        value = base.value + gain.value
        return Estimate(value, value - fall, value + rise)

    def _gain_over(self, other: "Record", z: float) -> Estimate:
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

    @cached_property
    def _gains(self) -> dict[tuple["Record", float], Estimate]:
        return {}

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


def contenders(runners: Sequence[AnyRunner]) -> list[AnyRunner]:
    """Those who may yet be the best, the likeliest first, and then those who have not run."""
    tried = [(record, runner) for runner in runners for record in runner.records]
    if not tried:
        return list(runners)
    leader = leader_of(record for record, _ in tried)
    close = [(r.outlook(leader).value, runner) for r, runner in tried if r.may_beat(leader)]
    likeliest: dict[Any, None] = {runner: None for _, runner in sorted(close, key=lambda c: -c[0])}
    return [*likeliest, *(runner for runner in runners if not runner.records)]


def laps(
    runners: Sequence[AnyRunner], places: Mapping[int, int | None]
) -> Iterator[tuple[int, list[AnyRunner]]]:
    """Each lap's sample size and its runners, whom the caller runs before it asks for the next.

    `places` says for each size how many may run at most.
    """
    for size, most in places.items():
        runners = contenders(runners)[:most]
        yield size, runners
