"""What is known of each choice, and how the choices rank."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import Probability, check_fields
from cardprob.core.cards import Card
from cardprob.core.distributions import Distribution, Guessed, expectation
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.race import Guess, Record, leader_of
from cardprob.preferans.declarer.advice.trials import Evidence, Payoff
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.lines import Line, Tricks, tally
from cardprob.preferans.solver.misere import Mix
from cardprob.preferans.solver.plans import distinct_leads, same_card, same_discard

BRIEF_SAMPLE, SHORT_SAMPLE, FAIR_SAMPLE = 4, 16, 64  # Layouts.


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
    def guessed(self) -> bool:
        """No layout has been solved yet: the figures are the estimator's."""
        return isinstance(self.tricks, Guessed)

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
    """The choices, best first. Once `progress` is 1 all are listed, and the best is exact.

    It stays sampled after an auction, and in a misère that would take minutes to count.
    """

    choices: tuple[Choice, ...]
    progress: Probability
    concede: float | None = None  # The whists for conceding three down, if the house allows it.
    hidden: Mix | None = None  # A misère's best plan when the defenders do not see the discard.
    practical: Estimate | None = None  # The best choice's whists when nobody sees hidden cards.

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def concedes(self) -> bool:
        """Is conceding better than playing the best choice?"""
        return self.concede is not None and self.concede > self.best.whists.value

    @property
    def tied(self) -> tuple[Choice, ...]:
        """Other choices that are worth exactly as much as the best."""
        return tuple(c for c in self.choices[1:] if c.exact and c.whists == self.best.whists)

    @property
    def too_close(self) -> tuple[Choice, ...]:
        """Choices that were tried on a fair sample of layouts, and may be as good as the best."""
        tried = (c for c in self.choices[1:] if not c.exact and c.tricks.total >= FAIR_SAMPLE)
        return tuple(c for c in tried if c.whists.high >= self.best.whists.low)


def listed_with(advice: Advice, twelve: Hand, discard: Hand) -> Choice | None:
    """The best choice so far with a discard, or with the one that is listed for it."""
    tried = (
        choice for choice in advice.choices if choice.tricks.total >= BRIEF_SAMPLE or choice.exact
    )
    return next((c for c in tried if discard and same_discard(twelve, c.discard, discard)), None)


def best_with(advice: Advice, twelve: Hand, discard: Hand) -> Choice | None:
    """The same, in the player's own cards."""
    if (choice := listed_with(advice, twelve, discard)) is None:
        return None
    same = dict(zip(twelve - choice.discard, twelve - discard, strict=True))
    return replace(choice, discard=discard, lead=choice.lead and same[choice.lead])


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
    is_same = (line(ranked[0]), ranked[0].contract) == (line(advice.best), advice.best.contract)
    advice = replace(advice, choices=tuple(ranked), practical=advice.practical if is_same else None)
    return with_mix(advice, advice.hidden) if advice.hidden else advice


def with_mix(advice: Advice, mix: Mix | None) -> Advice:
    """A player may act on an early answer, so a mix stands only while it beats the open cards."""
    best = advice.best
    gains = mix and mix.layouts and mix.shares[1:] and mix.whists.value > best.whists.value
    if not (gains or best.guessed):
        shares = ((best.discard, Fraction(1)),)  # With one discard there is nothing to guess.
        mix = Mix(shares, best.lead, best.whists, best.chance, exactly(0), best.tricks.total)
    return replace(advice, hidden=mix)


@dataclass(frozen=True)
class Offer:
    """A contract that may be declared with a plan."""

    number: int  # Of two equal offers, the lower number is preferred.
    line: Line
    contract: Contract
    payoff: tuple[Fraction, ...]
    guess: Guess

    @cached_property
    def nets(self) -> Payoff:
        return np.array(self.payoff, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Entry(Record):
    """The record of an offer with one lead."""

    runner: "Runner"
    offer: Offer
    lead: Card | None  # In the suits of the runner's line.

    @cached_property
    def choice(self) -> Choice:
        line = self.offer.line
        lead = self.lead and same_card(self.lead, self.runner.line, line)
        return Choice(line.discard, self.offer.contract, lead, self.worth, self.outcomes)


class Runner:
    """A plan in the race. It stands for its twins too, which differ only in the names of suits."""

    def __init__(self, offers: list[Offer], likeliest_tricks: int) -> None:
        self.offers, self.likeliest_tricks = offers, likeliest_tricks
        self.line = line = offers[0].line
        self.favourite = max(offers, key=lambda offer: offer.guess.value)
        self.evidence = Evidence.blank(distinct_leads(line) if line.seat is Seat.FIRST else [])
        self.records: list[Entry] = []

    @property
    def size(self) -> int:
        return len(self.evidence.sighted)

    def learn(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.records = [entry for entry in self.records if entry.outcomes.exact]
        seen = {entry.sample[: self.size].tobytes() for entry in self.records}
        for lead, sample in evidence.complete().items():
            if sample.tobytes() not in seen:  # Leads that never differ in the sample count as one.
                seen.add(sample.tobytes())
                tricks = tally(sample, exact=False)
                self.records += [
                    Entry(sample, tricks, o.payoff, self, o, lead, guess=o.guess)
                    for o in self.offers
                ]

    def finish(self, lead: Card | None, sample: Tricks, tricks: Distribution) -> None:
        if lead is None:
            self.evidence = Evidence(sample)
        self.records = [
            replace(entry, sample=sample, outcomes=tricks) if entry.lead == lead else entry
            for entry in self.records
        ]


class Standing(NamedTuple):
    choice: Choice
    entry: Entry


def standings(runners: Iterable[Runner]) -> list[Standing]:
    """Best first; among equals, exact before sampled, then low discards, then low contracts."""
    entries = sorted((e for r in runners for e in r.records), key=lambda entry: entry.offer.number)
    if not entries:
        return []
    anchor = max(entries, key=lambda e: (e.outcomes.exact, e.outcomes.total, e.worth.value))
    table = [Standing(_sharpened(entry, anchor), entry) for entry in entries]
    return sorted(table, key=lambda row: (-row.choice.whists.value, not row.choice.exact))


def advice_from(table: list[Standing], progress: float) -> Advice | None:
    """Each discard and contract once, with its best lead."""
    if not table:
        return None
    # Until the end, whatever may owe its place to a small sample waits for its next lap.
    longest = max(len(row.entry.sample) for row in table)
    leader = leader_of(row.entry for row in table)
    for_the_top = max(len(leader.sample), min(longest, FAIR_SAMPLE))
    choices: dict[int, Choice] = {}
    for choice, entry in table:
        if progress == 1 or len(entry.sample) >= (SHORT_SAMPLE if choices else for_the_top):
            choices.setdefault(entry.offer.number, choice)
    return Advice(tuple(choices.values()), progress)


def _sharpened(entry: Entry, anchor: Entry) -> Choice:
    whists = entry.worth_beside(anchor)
    return entry.choice if whists is entry.worth else replace(entry.choice, whists=whists)
