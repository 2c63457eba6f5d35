"""Ranks the candidates by their outcomes and by the network's opinion together.

A few hundred deals cannot tell close acts apart, and the network often can. So each gain is a mean
of the two, in which the surer weighs more. Its interval stays that of the deals alone, so that it
holds however wrong the network is.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from cardprob.core.estimates import Z95, Estimate, exactly
from cardprob.core.race import DROP_AT, Guess
from cardprob.preferans.engine.analysis import Basis, Option
from cardprob.preferans.engine.errors import ERRORS, loss_error, standard_error
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.opinion import Opinion
from cardprob.preferans.rules.acts import Kind

_CLOSE = 0.025  # Stakes. A difference that is known this well needs no more deals.


class Standings:
    """Candidates are named by their places in the opinion. `outcomes` has those that were tried."""

    def __init__(self, kind: Kind, opinion: Opinion, outcomes: Mapping[int, Outcomes]) -> None:
        self._kind, self._opinion, self.outcomes = kind, opinion, outcomes
        # Gains are counted from a result that is sure, or else from the one with the most deals.
        self._base = max(
            outcomes, key=lambda n: (outcomes[n].is_sure, outcomes[n].deals), default=0
        )
        self._gains = {n: self._gain(n) for n in range(len(opinion.candidates))}
        self.order = sorted(self._gains, key=lambda n: -round(self._gains[n].value, 9))
        self.best = self.order[0]

    @property
    def contenders(self) -> list[int]:
        """The best, and those for which more deals might change that."""
        best = self._gains[self.best]

        def is_in_doubt(gain: Guess) -> bool:
            doubt = Guess(gain.value, max(gain.error, best.error))
            return (
                doubt.may_reach(best.value, DROP_AT) and doubt.error > _CLOSE * self._opinion.stake
            )

        tried = (n for n in self.order if n in self.outcomes)
        return [n for n in tried if n == self.best or is_in_doubt(self._gains[n])]

    def whists(self, number: int) -> Estimate:
        stake = self._opinion.stake
        if not self.outcomes:
            value = self._opinion.whists + self._gains[number].value
            margin = ERRORS[self._kind].whists * stake
        else:
            base, own = self.outcomes[self._base], self.outcomes.get(number)
            sampled = (own or base).weighed().mean((own or base).whists, stake)
            if own and (own.is_sure or own.weights is not None):
                return sampled
            level = float(base.whists.mean())
            value, margin = level + self._gains[number].value, sampled.margin
            if own:
                by_the_deals = level + self._difference(number, self._base).value
                return _within(value, by_the_deals - margin, by_the_deals + margin)
        if number != self.best:
            margin = max(margin, self._loss(number).margin)
        return Estimate(value, value - margin, value + margin)

    def option(self, number: int) -> Option:
        """For the last of its equal acts."""
        equals, _, considered = self._opinion.candidates[number]
        basis = self.outcomes[number].basis if number in self.outcomes else Basis.NETWORK
        whists, loss = self.whists(number), self._loss(number)
        return Option(
            act=equals[-1],
            equals=equals,
            whists=whists,
            loss=loss,
            basis=basis,
            considered=considered,
        )

    def _loss(self, number: int) -> Estimate:
        if number == self.best:
            return exactly(0)
        loss = max(round(self._gains[self.best].value - self._gains[number].value, 9), 0.0)
        if number in self.outcomes and self.best in self.outcomes:
            sampled = self._difference(self.best, number)
            return _within(loss, sampled.low, sampled.high)
        margin = loss_error(self._kind, self._opinion.stake, loss)
        return Estimate(loss, loss - margin, loss + margin)

    def _difference(self, number: int, other: int) -> Estimate:
        weighed = self.outcomes[number].weighed(self.outcomes[other])
        return weighed.mean(self._gaps(number, other), self._opinion.stake)

    def _gaps(self, number: int, other: int) -> NDArray[np.float64]:
        own, others = self.outcomes[number], self.outcomes[other]
        common = min(own.deals, others.deals)
        return own.whists[:common] - others.whists[:common]

    def _gain(self, number: int) -> Guess:
        candidates, stake = self._opinion.candidates, self._opinion.stake
        if number == self._base:
            return Guess(0, 0)
        guess = candidates[number].gain - candidates[self._base].gain
        guessed = Guess(guess, standard_error(stake, guess))
        if number not in self.outcomes:
            if not self.outcomes:
                return guessed
            # An act that was not tried stays as far below the network's favourite as it seemed.
            return Guess(self._gain(0).value + min(candidates[number].gain, -1e-6), guessed.error)
        difference = self._difference(number, self._base)
        sampled = Guess(difference.value, difference.margin / Z95)
        is_drawn = self.outcomes[number].weights is None and not difference.exact
        if not (is_drawn and self._opinion.knows):
            return sampled
        blended = sampled.blended(guessed)
        # Acts that fared alike in every deal lose nothing, and stay in the network's order.
        return blended if self._gaps(number, self._base).any() else Guess(0.0, blended.error)


def _within(value: float, low: float, high: float) -> Estimate:
    """The interval is stretched to the value, if that lies outside it."""
    return exactly(value) if low == high else Estimate(value, min(low, value), max(high, value))
