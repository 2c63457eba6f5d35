"""The advice for a misère: the race with open cards, and around it the best mix of discards."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate, exactly
from cardprob.core.jobs import Job, Round, Rounds, Work, relay, showing, showing_each
from cardprob.preferans.declarer.advice.entrants import Twelve
from cardprob.preferans.declarer.advice.standings import Advice, Choice
from cardprob.preferans.odds.layouts import sample
from cardprob.preferans.rules.contracts import MISERE, Game, Seat
from cardprob.preferans.rules.pack import NO_CARDS, TRICKS
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.solver.misere import Mix
from cardprob.preferans.solver.misere.fronts import Misere
from cardprob.preferans.solver.misere.hunches import likely_lead, likely_mix
from cardprob.preferans.solver.misere.search import Plan, search
from cardprob.preferans.solver.misere.worth import Anchor, Appraisal
from cardprob.preferans.solver.plans import distinct_discards, same_discard

MARGIN = 3.0  # Whists.

_FIRST_STRATA, _SECOND_STRATA, _STRATA = 4, 8, 128
_CATCHES = 48  # The search wants about so many layouts in which the best open discard is caught.
_FEWEST_LAYOUTS, _MOST_LAYOUTS = 64, 512
_MOST_LEADS = 3
_LEAD_LAG = 0.25  # In clean misères. A lead that starts further behind is not followed up.
_RACED, _SEARCHED = 0.4, 0.6  # Of the progress bar.
_CREEP = 0.15  # Of what is left of a search's stretch of the bar, for each round.


class HiddenDiscard:
    def __init__(self, twelve: Twelve, seed: int) -> None:
        self._line = Line(twelve.hand, NO_CARDS, Game.MISERE, twelve.seat, given=twelve.given)
        self._prize, self._seed = float(payoff(twelve.rules, MISERE)[0]), seed

    def run(self, race: Job[Advice], guessed: Advice | None) -> Rounds[Advice]:
        plan, mix = self._hunch()
        glance = Appraisal(plan, self._prize, None, _FIRST_STRATA, self._seed)
        mix = yield from showing(guessed and replace(guessed, hidden=mix), glance.add(2))
        advice = yield from relay(race, lambda early: _with(early, mix, early.progress * _RACED))
        final = _alone(advice.best)
        if advice.best.chance.value < 1:
            plan, advice = yield from self._search(_with(advice, mix, _RACED))
            if len(plan.lots) > 1:
                final = yield from self._appraise(plan, advice)
        yield Round(_with(advice, final, 1.0))

    def _hunch(self) -> tuple[Plan, Mix]:
        line, twelve = self._line, self._line.twelve
        likely = likely_mix(line, distinct_discards(twelve))
        if line.seat is Seat.FIRST:
            line = replace(line, lead=likely_lead(replace(line, discard=likely.discards[0])))
            likely = likely_mix(line, distinct_discards(twelve, line.lead))
        discards, prize, unknown = likely.discards, self._prize, Estimate(0, 0, 1)
        shares = tuple((discard, Fraction(1, len(discards))) for discard in discards)
        whists = Estimate(prize * likely.merit, -prize * TRICKS, prize)
        mix = Mix(shares, line.lead, whists, replace(unknown, value=likely.clean), unknown, 0)
        misere = Misere(line, discards)
        return Plan(misere, misere.even_lots), mix

    def _search(self, advice: Advice) -> Work[tuple[Plan, Advice]]:
        """The best plan, and the advice with a first look at it."""
        caught = 1 - advice.best.chance.value
        size = min(max(round(_CATCHES / caught), _FEWEST_LAYOUTS), _MOST_LAYOUTS)
        numbers = sample(self._line.allowed, size, self._seed + 1).tolist()
        starts, best, mark = [*self._starts(advice)], None, -inf
        for done, misere in enumerate(starts, start=1):
            end = _RACED + (_SEARCHED - _RACED) * done / len(starts)
            work = search(misere, numbers, mark - _LEAD_LAG)
            plan, mean = yield from showing_each(_creeping(advice, end), work)
            advice = replace(advice, progress=end)
            if mean > mark:
                best, mark = plan, mean
                advice = yield from showing(advice, self._look_at(plan, advice))
        assert best
        return best, advice

    def _look_at(self, plan: Plan, advice: Advice) -> Work[Advice]:
        """The full appraisal may be minutes away, so a few layouts give the plan a figure now."""
        mix = _alone(advice.best)
        if len(plan.lots) > 1:
            mix = yield from self._appraisal(plan, advice.best, _SECOND_STRATA).add(2)
        return _with(advice, mix, advice.progress)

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
        appraisal = self._appraisal(plan, advice.best, _STRATA)
        mix, progress = (yield from showing(advice, appraisal.add(2))), _SEARCHED
        while (done := (MARGIN / mix.whists.margin) ** 2) < 1:
            progress = max(progress, _SEARCHED + (1 - _SEARCHED) * done)
            mix = yield from showing(_with(advice, mix, progress), appraisal.add(1))
        return mix

    def _appraisal(self, plan: Plan, best: Choice, strata: int) -> Appraisal:
        anchor = Anchor(replace(self._line, discard=best.discard, lead=best.lead), best.tricks)
        return Appraisal(plan, self._prize, anchor, strata, self._seed)


def _with(advice: Advice, mix: Mix, progress: float) -> Advice:
    """A player may act on an early answer, so a mix stands only while it beats the open cards."""
    best = advice.best
    stands = best.guessed or (len(mix.shares) > 1 and mix.whists.value > best.whists.value)
    return replace(advice, progress=progress, hidden=mix if stands else _alone(best))


def _creeping(advice: Advice, end: float) -> Iterator[Advice]:
    """A search does not know how many rounds it needs, so the bar only nears its end."""
    while True:
        yield advice
        advice = replace(advice, progress=advice.progress + (end - advice.progress) * _CREEP)


def _alone(choice: Choice) -> Mix:
    """With one discard there is nothing to guess."""
    shares = ((choice.discard, Fraction(1)),)
    return Mix(shares, choice.lead, choice.whists, choice.chance, exactly(0), choice.tricks.total)
