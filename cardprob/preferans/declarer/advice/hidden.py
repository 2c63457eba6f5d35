"""The advice for a misère: the race with open cards, and around it the best mix of discards."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import inf
from typing import NamedTuple

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds, Work, relay, showing, showing_each
from cardprob.preferans.declarer.advice.entrants import Twelve
from cardprob.preferans.declarer.advice.standings import Advice, Choice, with_mix
from cardprob.preferans.odds.layouts import sample
from cardprob.preferans.rules.contracts import MISERE, Game, Seat
from cardprob.preferans.rules.pack import NO_CARDS, TRICKS
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.lines import Line
from cardprob.preferans.solver.misere import Mix
from cardprob.preferans.solver.misere.costs import gauged
from cardprob.preferans.solver.misere.fronts import Misere
from cardprob.preferans.solver.misere.hunches import likely_lead, likely_mix
from cardprob.preferans.solver.misere.search import Plan, search
from cardprob.preferans.solver.misere.worth import Anchor, Appraisal
from cardprob.preferans.solver.plans import distinct_discards, same_discard

MARGIN = 3.0  # Whists. A finer figure is of no use.
_SHARE_OF_GAIN = 1 / 3  # If the misère loses anyway, this share of the mix's gain will do.

_FIRST_STRATA, _SECOND_STRATA, _STRATA = 4, 8, 128
_CATCHES = 48  # The search wants about so many layouts in which the best open discard is caught.
_LEAD_LAG = 0.25  # In clean misères. A lead that starts further behind is not followed up.
_RACED, _SEARCHED = 0.4, 0.55  # Of the progress bar.
_CREEP = 0.15  # Of what is left of a search's stretch of the bar, for each round.


class _Effort(NamedTuple):
    leads: int
    layouts: tuple[int, int]  # The fewest and the most on which a mix is chosen.
    search: int  # Proofs.
    appraisal: int


_FOR_HOPEFUL = _Effort(leads=3, layouts=(64, 512), search=150_000, appraisal=220_000)
_FOR_LOST = _Effort(leads=1, layouts=(32, 32), search=130_000, appraisal=60_000)


class HiddenDiscard:
    def __init__(self, twelve: Twelve, seed: int) -> None:
        self._line = Line(twelve.hand, NO_CARDS, Game.MISERE, twelve.seat, given=twelve.given)
        self._prize, self._seed = float(payoff(twelve.rules, MISERE)[0]), seed

    def run(self, race: Job[Advice], guessed: Advice | None) -> Rounds[Advice]:
        plan, mix = self._hunch()
        if mix.whists.value > -self._prize:  # Or even a glance may take seconds.
            glance = Appraisal(plan, self._prize, None, _FIRST_STRATA, self._seed)
            mix = yield from showing(guessed and replace(guessed, hidden=mix), glance.add(2))
        advice = yield from relay(race, lambda early: _with(early, mix, early.progress * _RACED))
        final = None
        if advice.best.chance.value < 1:
            best, advice = yield from self._search(_with(advice, mix, _RACED))
            if best and len(best.lots) > 1:
                final = yield from self._appraise(best, advice)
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

    def _effort(self, advice: Advice) -> _Effort:
        """A misère that loses over a trick on average has had its share in the race."""
        return _FOR_LOST if advice.best.whists.value < -self._prize else _FOR_HOPEFUL

    def _search(self, advice: Advice) -> Work[tuple[Plan | None, Advice]]:
        """The best plan with any of a few leads, and the advice as it was last shown."""
        effort = self._effort(advice)
        fewest, most = effort.layouts
        size = min(max(round(_CATCHES / (1 - advice.best.chance.value)), fewest), most)
        numbers = sample(self._line.allowed, size, self._seed + 1).tolist()
        starts, best, mark = [*islice(self._starts(advice), effort.leads)], None, -inf
        for done, misere in enumerate(starts, start=1):
            end = _RACED + (_SEARCHED - _RACED) * done / len(starts)
            work = search(misere, numbers, mark - _LEAD_LAG, effort.search // len(starts))
            found = yield from showing_each(_creeping(advice, end), work)
            advice = replace(advice, progress=end)
            if found and found.merit > mark:
                best, mark = found.plan, found.merit
        return best, advice

    def _starts(self, advice: Advice) -> Iterator[Misere]:
        """For each lead that is best with some good discard: that discard, and the likely mix."""
        best: dict[Card | None, Choice] = {}
        for choice in advice.choices:
            best.setdefault(choice.lead, choice)
        twelve = self._line.twelve
        for lead, choice in best.items():
            line = replace(self._line, lead=lead)
            likely = likely_mix(line, distinct_discards(twelve, lead)).discards
            others = (d for d in likely if not same_discard(twelve, d, choice.discard))
            yield Misere(line, (choice.discard, *others))

    def _appraise(self, plan: Plan, advice: Advice) -> Work[Mix | None]:
        """What the plan is worth, unless even a few layouts are too dear."""
        best = advice.best
        cost = yield from showing(advice, gauged(*plan))
        afforded = cost.affords(self._effort(advice).appraisal)
        if afforded < 2 * _FIRST_STRATA:
            return None
        anchor = Anchor(replace(self._line, discard=best.discard, lead=best.lead), best.tricks)
        appraisal_by = partial(Appraisal, plan, self._prize, anchor, seed=self._seed)
        strata = min(max(afforded // 4, _FIRST_STRATA), _STRATA)
        if strata > 2 * _SECOND_STRATA:  # It may take seconds, so a few layouts give a figure now.
            advice = with_mix(advice, (yield from appraisal_by(_SECOND_STRATA).add(2)))
        appraisal = appraisal_by(strata)
        mix, progress = (yield from showing(advice, appraisal.add(2))), _SEARCHED
        while (done := max(_precision(mix, best), mix.layouts / afforded)) < 1:
            progress = max(progress, _SEARCHED + (1 - _SEARCHED) * done)
            mix = yield from showing(_with(advice, mix, progress), appraisal.add(1))
        return mix


def _precision(mix: Mix, best: Choice) -> float:
    """The share of the layouts that it takes to reach a margin that is fine enough."""
    gain = abs(mix.whists.value - best.whists.value) if mix.whists.value < 0 else 0
    return (max(MARGIN, _SHARE_OF_GAIN * gain) / mix.whists.margin) ** 2


def _with(advice: Advice, mix: Mix | None, progress: float) -> Advice:
    return with_mix(replace(advice, progress=progress), mix)


def _creeping(advice: Advice, end: float) -> Iterator[Advice]:
    """A search does not know how many rounds it needs, so the bar only nears its end."""
    while True:
        yield advice
        advice = replace(advice, progress=advice.progress + (end - advice.progress) * _CREEP)
