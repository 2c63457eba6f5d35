"""What is known of each choice, and how the choices rank."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import Probability, check_fields
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution, expectation, surprises
from cardprob.core.estimates import Z95, Estimate, sampled_mean
from cardprob.preferans.advice.plans import distinct_leads, same_card, same_discard
from cardprob.preferans.advice.trials import Evidence, Payoff
from cardprob.preferans.contracts import MISERE, Contract, Seat
from cardprob.preferans.lines import Line, Tricks, tally
from cardprob.preferans.pack import Hand
from cardprob.preferans.scoring import Rules, payoff


@dataclass(frozen=True)
class Choice:
    """A discard and a contract, with the first lead if that is declarer's, and what they bring."""

    discard: Hand
    contract: Contract
    lead: Card | None
    whists: Estimate
    tricks: Distribution

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def exact(self) -> bool:
        return self.tricks.exact

    @property
    def chance(self) -> Estimate:
        """Of making the contract."""
        if self.contract == MISERE:
            return self.tricks.at_most(0)
        return self.tricks.at_least(self.contract.level)


@dataclass(frozen=True)
class Advice:
    """The choices, best first. Once `progress` is 1 all are listed, and the best is exact."""

    choices: tuple[Choice, ...]
    progress: Probability

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def tied(self) -> tuple[Choice, ...]:
        """Other choices that are worth exactly as much as the best."""
        return tuple(c for c in self.choices[1:] if c.exact and c.whists == self.best.whists)

    @property
    def too_close(self) -> tuple[Choice, ...]:
        """Sampled choices that may be as good as the best."""
        floor = self.best.whists.low
        return tuple(c for c in self.choices[1:] if not c.exact and c.whists.high >= floor)


def best_with(advice: Advice, twelve: Hand, discard: Hand) -> Choice | None:
    """The best choice so far with a player's own discard, in his own cards."""
    for choice in advice.choices:
        if same_discard(twelve, choice.discard, discard):
            same = dict(zip(twelve - choice.discard, twelve - discard, strict=True))
            return replace(choice, discard=discard, lead=choice.lead and same[choice.lead])
    return None


def with_exact_tricks(advice: Advice, solved: Choice, tricks: Distribution, rules: Rules) -> Advice:
    """The advice once a sampled choice has been solved in all layouts."""

    def line(choice: Choice) -> tuple[object, ...]:
        return choice.discard, choice.contract.game, choice.lead

    choices = [
        replace(choice, tricks=tricks, whists=expectation(tricks, payoff(rules, choice.contract)))
        if line(choice) == line(solved)
        else choice
        for choice in advice.choices
    ]
    ranked = sorted(choices, key=lambda choice: (-choice.whists.value, not choice.exact))
    return replace(advice, choices=tuple(ranked))


@dataclass(frozen=True)
class Offer:
    """A contract that may be declared with a plan."""

    number: int  # Of two equal offers, the lower number is preferred.
    line: Line
    contract: Contract
    payoff: tuple[Fraction, ...]

    @cached_property
    def nets(self) -> Payoff:
        return np.array(self.payoff, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Entry:
    """An offer with one lead, and its tricks layout by layout in the common sample."""

    runner: "Runner"
    offer: Offer
    lead: Card | None  # In the suits of the runner's line.
    sample: Tricks
    tricks: Distribution

    @cached_property
    def choice(self) -> Choice:
        line = self.offer.line
        lead = self.lead and same_card(self.lead, self.runner.line, line)
        nets = self.offer.payoff if self.tricks.exact else self.offer.nets.tolist()
        whists = expectation(self.tricks, nets)
        return Choice(line.discard, self.offer.contract, lead, whists, self.tricks)

    def gain_over(self, other: "Entry", z: float = Z95) -> Estimate:
        """The difference in whists, layout by layout, so that the luck of the sample cancels."""
        size = min(len(self.sample), len(other.sample))
        gains = self.offer.nets[self.sample[:size]] - other.offer.nets[other.sample[:size]]
        (fall, rise), (others_fall, others_rise) = self._surprises, other._surprises
        values, counts = np.unique(gains, return_counts=True)
        return sampled_mean(
            values.tolist(),
            counts.tolist(),
            fall=max(fall, others_rise),
            rise=max(rise, others_fall),
            z=z,
        )

    @cached_property
    def _surprises(self) -> tuple[float, float]:
        return surprises(self.offer.nets.tolist(), self.tricks.counts)


class Runner:
    """A plan in the race. It stands for its twins too, which differ only in the names of suits."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.offers: list[Offer] = []
        self.evidence = Evidence.blank(distinct_leads(line) if line.seat is Seat.FIRST else [])
        self.entries: list[Entry] = []

    @property
    def size(self) -> int:
        return len(self.evidence.sighted)

    def learn(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.entries = []
        seen = set()
        for lead, sample in evidence.complete().items():
            if sample.tobytes() not in seen:  # Leads that never differ in the sample count as one.
                seen.add(sample.tobytes())
                tricks = tally(sample, exact=False)
                self.entries += [Entry(self, offer, lead, sample, tricks) for offer in self.offers]

    def finish(self, lead: Card | None, sample: Tricks, tricks: Distribution) -> None:
        self.entries = [
            replace(entry, sample=sample, tricks=tricks) if entry.lead == lead else entry
            for entry in self.entries
        ]


class Standing(NamedTuple):
    choice: Choice
    entry: Entry


def standings(runners: Iterable[Runner]) -> list[Standing]:
    """Best first; among equals, exact before sampled, then low discards, then low contracts."""
    entries = sorted((e for r in runners for e in r.entries), key=lambda entry: entry.offer.number)
    exact = (entry for entry in entries if entry.tricks.exact)
    anchor = max(exact, key=lambda entry: entry.choice.whists.value, default=None)
    table = [Standing(_sharpened(entry, anchor), entry) for entry in entries]
    return sorted(table, key=lambda row: (-row.choice.whists.value, not row.choice.exact))


def leader_of(entries: Iterable[Entry]) -> Entry:
    """The entry that is surest to be good, which a lucky small sample is not."""
    return max(entries, key=lambda entry: entry.choice.whists.low)


def advice_from(table: list[Standing], progress: float) -> Advice | None:
    """Each discard and contract once, with its best lead."""
    if not table:
        return None
    leader = leader_of(row.entry for row in table)
    choices: dict[int, Choice] = {}
    for choice, entry in table:
        # Whatever has run fewer layouts than the leader, and seems ahead, waits for its next lap.
        if progress == 1 or choices or entry.runner.size >= leader.runner.size:
            choices.setdefault(entry.offer.number, choice)
    return Advice(tuple(choices.values()), progress)


def _sharpened(entry: Entry, anchor: Entry | None) -> Choice:
    """The gain over an exact `anchor` is often known far better than the entry's own mean."""
    choice = entry.choice
    if anchor is None or choice.exact:
        return choice
    own, base = choice.whists, anchor.choice.whists.value
    if own.high + own.margin < base:
        return choice  # Too far behind for a finer figure to matter.
    gain = entry.gain_over(anchor)
    if gain.high - gain.low >= own.high - own.low:
        return choice
    return replace(choice, whists=Estimate(base + gain.value, base + gain.low, base + gain.high))
