"""Trying plans on the first layouts of the common sample, and finding their blind leads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.logic import Truths
from cardprob.core.workers import Steps
from cardprob.preferans.solver.lines import Line, Tricks, solve_layouts

Payoff = NDArray[np.float64]  # Net whists by the number of tricks.

UNTRIED = -1  # In place of tricks.
_SENIORITY = 1e-6  # Whists. Of two equally good leads, the one listed first is the better.


@dataclass(frozen=True)
class Evidence:
    """A plan's tricks in the first layouts of the sample, as far as they have been tried."""

    sighted: Tricks  # With the best lead for each layout.
    blind: dict[Card, Tricks] = field(default_factory=dict)  # With each lead, if declarer leads.

    @classmethod
    def blank(cls, leads: Sequence[Card]) -> "Evidence":
        nothing = np.empty(0, dtype=np.int8)
        return cls(nothing, dict.fromkeys(leads, nothing))

    def with_room_for(self, size: int) -> "Evidence":
        """A copy that can be filled in."""
        room = np.full(size - len(self.sighted), UNTRIED, dtype=np.int8)
        blind = {card: np.concatenate([tricks, room]) for card, tricks in self.blind.items()}
        return Evidence(np.concatenate([self.sighted, room]), blind)

    def __or__(self, other: "Evidence") -> "Evidence":
        blind = {card: np.maximum(tricks, other.blind[card]) for card, tricks in self.blind.items()}
        return Evidence(np.maximum(self.sighted, other.sighted), blind)

    def complete(self) -> dict[Card | None, Tricks]:
        """The tricks with each lead tried on the whole sample; None if a defender leads."""
        if not self.blind:
            return {None: self.sighted}
        return {card: tricks for card, tricks in self.blind.items() if UNTRIED not in tricks}


class Trial(NamedTuple):
    """A plan that must be tried on every layout for which its evidence has room.

    On first hand one lead must serve every layout. No lead beats the sighted one anywhere, so a
    lead is given up once it has lost more against that than the best lead so far. With `caution`
    it must trail by so many standard errors as well.
    """

    line: Line
    payoffs: Sequence[Payoff]
    evidence: Evidence
    caution: float
    likeliest_tricks: int | None = None

    @property
    def is_over(self) -> bool:
        everywhere = np.ones(len(self.evidence.sighted), dtype=np.bool_)
        return UNTRIED not in self.evidence.sighted and not self.next_lead(everywhere)

    def next_lead(self, among: Truths) -> Card | None:
        """The likeliest of the leads that may be the best, and are untried in these layouts."""
        sighted, blind = self.evidence.sighted, self.evidence.blind
        if not blind:
            return None
        cards, tricks, payoffs = list(blind), np.array([*blind.values()]), np.array(self.payoffs)
        untried = tricks == UNTRIED
        pending = (untried & among).any(axis=1)
        losses = np.where(untried, 0, payoffs[:, None, sighted] - payoffs[:, tricks])
        for by_lead in losses:
            lost = by_lead.sum(axis=1) + _SENIORITY * np.arange(len(cards))
            best, rival = (np.where(side, lost, np.inf).argmin() for side in (~pending, pending))
            doubt = self.caution * np.sqrt(2 * np.square(by_lead[best]).sum())
            if pending[rival] and (pending[best] or lost[rival] < lost[best] + doubt):
                return cards[rival]
        return None


@dataclass(frozen=True)
class Batch:
    """A part: some trials, on those of the layouts that are `mine`.

    One layout with different discards shares most of its proofs, and different layouts share few.
    So workers divide the layouts among them, not the plans.
    """

    trials: Sequence[Trial]
    numbers: NDArray[np.int32]
    mine: Truths

    def steps(self) -> Steps[list[Evidence]]:
        found = []
        for trial in self.trials:
            evidence = trial.evidence.with_room_for(len(self.numbers))
            yield from self._run(trial._replace(evidence=evidence))
            found.append(evidence)
        return found

    def _run(self, trial: Trial) -> Steps[None]:
        sighted = trial.evidence.sighted
        fresh = self.mine & (sighted == UNTRIED)
        numbers, guess = self.numbers[fresh].tolist(), trial.likeliest_tricks
        sighted[fresh] = yield from solve_layouts(trial.line, numbers, guess=guess)
        while card := trial.next_lead(self.mine):
            tricks = trial.evidence.blind[card]
            untried = np.flatnonzero(self.mine & (tricks == UNTRIED))
            batch = untried[: 1 + (self.mine.sum() - len(untried)) // 4]
            line, numbers = replace(trial.line, lead=card), self.numbers[batch].tolist()
            tricks[batch] = yield from solve_layouts(line, numbers, sighted[batch].tolist())
