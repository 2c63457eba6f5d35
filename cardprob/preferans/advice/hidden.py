"""The advice for a misère: the race with open cards, and around it the best mix of discards."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Job, Round, Rounds, Work, relay, showing
from cardprob.preferans.advice.standings import Advice, Choice
from cardprob.preferans.contracts import MISERE, Game, Seat
from cardprob.preferans.layouts import sample
from cardprob.preferans.lines import Line
from cardprob.preferans.misere import Mix
from cardprob.preferans.misere.fronts import Misere
from cardprob.preferans.misere.hunches import likely_mix
from cardprob.preferans.misere.search import Plan, search
from cardprob.preferans.misere.worth import Anchor, Appraisal
from cardprob.preferans.pack import NO_CARDS, TRICKS
from cardprob.preferans.plans import distinct_discards, distinct_leads, same_discard
from cardprob.preferans.scoring import payoff
from cardprob.preferans.situation import Situation

MARGIN = 3.0  # Whists.

_FIRST_STRATA, _STRATA = 4, 128
_CATCHES = 48  # The search wants about so many layouts in which the best open discard is caught.
_FEWEST_LAYOUTS, _MOST_LAYOUTS = 64, 512
_MOST_LEADS = 3
_LEAD_LAG = 0.25  # In clean misères. A lead that starts further behind is not followed up.
_RACED, _SEARCHED = 0.4, 0.6  # Of the progress bar.


class HiddenDiscard:
    def __init__(self, situation: Situation, seed: int) -> None:
        twelve, seat = situation.hand, situation.seat
        self._line = Line(twelve, NO_CARDS, Game.MISERE, seat, given=situation.given)
        self._prize, self._seed = float(payoff(situation.rules, MISERE)[0]), seed

    def run(self, race: Job[Advice], guessed: Advice | None) -> Rounds[Advice]:
        plan, mix = self._hunch()
        glance = Appraisal(plan, self._prize, None, _FIRST_STRATA, self._seed)
        mix = yield from showing(guessed and replace(guessed, hidden=mix), glance.add(2))

        def meanwhile(advice: Advice) -> Advice:
            return replace(advice, progress=advice.progress * _RACED, hidden=mix)

        advice = yield from relay(race, meanwhile)
        plans = [_alone(advice.best)]
        if advice.best.chance.value < 1:
            plan = yield from showing(meanwhile(advice), self._search(advice))
            if len(plan.lots) > 1:
                plans.append((yield from self._appraise(plan, advice)))
        yield Round(replace(advice, hidden=max(plans, key=lambda each: each.whists.value)))

    def _hunch(self) -> tuple[Plan, Mix]:
        line, twelve = self._line, self._line.twelve
        likely = likely_mix(line, distinct_discards(twelve))
        if line.seat is Seat.FIRST:
            leads = distinct_leads(replace(line, discard=likely.discards[0]))
            line = replace(line, lead=min(leads, key=self._danger))
            likely = likely_mix(line, distinct_discards(twelve, line.lead))
        discards, prize, unknown = likely.discards, self._prize, Estimate(0, 0, 1)
        shares = tuple((discard, Fraction(1, len(discards))) for discard in discards)
        whists = Estimate(prize * likely.merit, -prize * TRICKS, prize)
        mix = Mix(shares, line.lead, whists, replace(unknown, value=likely.clean), unknown, 0)
        misere = Misere(line, discards)
        return Plan(misere, misere.even_lots), mix

    def _danger(self, lead: Card) -> int:
        """A rule of thumb: lead low, and from a short suit."""
        return lead.rank + 2 * len(self._line.twelve.holding(lead.suit))

    def _search(self, advice: Advice) -> Work[Plan]:
        caught = 1 - advice.best.chance.value
        size = min(max(round(_CATCHES / caught), _FEWEST_LAYOUTS), _MOST_LAYOUTS)
        numbers = sample(self._line.allowed, size, self._seed + 1).tolist()
        found: list[tuple[Plan, float]] = []
        for misere in self._starts(advice):
            mark = max((mean for _, mean in found), default=-inf) - _LEAD_LAG
            found.append((yield from search(misere, numbers, mark)))
        return max(found, key=lambda pair: pair[1])[0]

    def _starts(self, advice: Advice) -> Iterator[Misere]:
        """For each lead that is best with some good discard: that discard, and the likely mix."""
        best: dict[Card | None, Choice] = {}
        for choice in advice.choices:
            best.setdefault(choice.lead, choice)
        twelve = self._line.twelve
        for lead, choice in list(best.items())[:_MOST_LEADS]:
            line = replace(self._line, lead=lead)
            likely = likely_mix(line, distinct_discards(twelve, lead)).discards
            others = (d for d in likely if not same_discard(twelve, d, choice.discard))
            yield Misere(line, (choice.discard, *others))

    def _appraise(self, plan: Plan, advice: Advice) -> Work[Mix]:
        best = advice.best
        anchor = Anchor(replace(self._line, discard=best.discard, lead=best.lead), best.tricks)
        appraisal = Appraisal(plan, self._prize, anchor, _STRATA, self._seed)
        mix, progress = (yield from appraisal.add(2)), _SEARCHED
        while (done := (MARGIN / mix.whists.margin) ** 2) < 1:
            progress = max(progress, _SEARCHED + (1 - _SEARCHED) * done)
            meanwhile = replace(advice, progress=progress, hidden=mix)
            mix = yield from showing(meanwhile, appraisal.add(1))
        return mix


def _alone(choice: Choice) -> Mix:
    """With one discard there is nothing to guess."""
    shares = ((choice.discard, Fraction(1)),)
    return Mix(shares, choice.lead, choice.whists, choice.chance, exactly(0), choice.tricks.total)
