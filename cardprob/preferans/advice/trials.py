"""Trying one plan on the first layouts of the common sample, and finding its blind lead."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.preferans.advice.plans import distinct_leads
from cardprob.preferans.contracts import Seat
from cardprob.preferans.lines import Line, Tricks, solve_layouts

Payoff = NDArray[np.float64]  # Net whists by the number of tricks.

_NOTHING: Tricks = np.empty(0, dtype=np.int8)
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Evidence:
    """A plan's tricks in the first layouts of the sample."""

    sighted: Tricks = field(default_factory=_NOTHING.copy)  # With the best lead for each layout.
    blind: dict[Card, Tricks] = field(
        default_factory=dict
    )  # With one lead, as far as it was tried.

    def complete(self) -> dict[Card | None, Tricks]:
        """The tricks with each lead tried on the whole sample; None if a defender leads."""
        if not self.blind:
            return {None: self.sighted}
        return {card: t for card, t in self.blind.items() if len(t) == len(self.sighted)}


@dataclass(frozen=True)
class Trial:
    """A part: extend a plan's evidence to all of `numbers`.

    On first hand one lead must serve every layout. No lead beats the sighted one anywhere, so a
    lead is given up once it has lost more against that than the best lead so far. With `caution`
    it must trail by so many standard errors as well.
    """

    line: Line
    payoffs: Sequence[Payoff]
    numbers: Sequence[int]
    known: Evidence
    caution: float

    def steps(self) -> Generator[None, None, Evidence]:
        fresh = yield from solve_layouts(self.line, self.numbers[len(self.known.sighted) :])
        evidence = Evidence(np.concatenate([self.known.sighted, fresh]), dict(self.known.blind))
        if self.line.seat is Seat.FIRST:
            for card in distinct_leads(self.line):
                evidence.blind.setdefault(card, _NOTHING)
            for payoff in self.payoffs:
                yield from self._find_lead(evidence, payoff)
        return evidence

    def _find_lead(self, evidence: Evidence, payoff: Payoff) -> Generator[None, None, None]:
        def losses(card: Card) -> NDArray[np.float64]:
            tricks = evidence.blind[card]
            return payoff[evidence.sighted[: len(tricks)]] - payoff[tricks]

        def is_complete(card: Card) -> bool:
            return len(evidence.blind[card]) == len(self.numbers)

        lost = {card: float(losses(card).sum()) for card in evidence.blind}
        while True:
            untried = [card for card in lost if not is_complete(card)]
            best = min(filter(is_complete, lost), key=lost.__getitem__, default=None)
            if best:
                doubt = self.caution * float(np.sqrt(2 * np.square(losses(best)).sum()))
                untried = [c for c in untried if lost[c] < lost[best] + doubt - _ROUNDING]
            if not untried:
                return
            card = min(untried, key=lost.__getitem__)
            yield from self._try_further(evidence, card)
            lost[card] = float(losses(card).sum())

    def _try_further(self, evidence: Evidence, card: Card) -> Generator[None, None, None]:
        done = len(evidence.blind[card])
        span = slice(done, done + 1 + done // 4)
        sighted = evidence.sighted[span].tolist()
        line = replace(self.line, lead=card)
        tricks = yield from solve_layouts(line, self.numbers[span], sighted)
        evidence.blind[card] = np.concatenate([evidence.blind[card], tricks])
