"""All plans run on the same random layouts. Those that fall behind stop; the best are finished."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import Natural, checked
from cardprob.core.estimates import Z95
from cardprob.core.jobs import Job, Round, Rounds, converted
from cardprob.core.logic import Truths
from cardprob.core.race import laps
from cardprob.preferans.advice.plans import distinct_discards, likeness, promise
from cardprob.preferans.advice.standings import (
    Advice,
    Entry,
    Offer,
    Runner,
    advice_from,
    standings,
)
from cardprob.preferans.advice.trials import Heat, Trial
from cardprob.preferans.auction import Bid
from cardprob.preferans.contracts import LOWEST_BID, Contract, Game, Seat
from cardprob.preferans.events import Event, Known
from cardprob.preferans.layouts import sample
from cardprob.preferans.lines import Line, spans, sweep, tally
from cardprob.preferans.pack import Hand
from cardprob.preferans.scoring import Rules, concession, payoff
from cardprob.preferans.situation import Situation

# After each lap a plan has been tried on so many layouts; only so many plans may run that lap.
LAPS = {4: None, 8: None, 16: None, 32: 48, 64: 32, 256: 16, 1024: 6}
FULL_SAMPLE, FAIR_HEARING = max(LAPS), 64
FAVOURITES, FAVOURITES_LAPS = 6, (2, 4, 16, 64, 256, 1024)
MOST_FINISHED = 5  # Lines solved in all layouts; more only while the one on top is not exact.

_PLANS_A_ROUND, _HEATS_A_HALF = 64, 8
_LAPS_SHARE, _SWEEP_SHARE = 0.8, 0.15  # Of what is left of the progress bar.


@checked
def advise(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract = LOWEST_BID,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    seed: Natural = 0,
) -> Job[Advice]:
    """Rank every discard from twelve cards, with every contract open after `bid`, by net whists.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> job = advise(read_hand("AKQJT987.AK.87."), Seat.FIRST, bid=read_contract("10s"))
    >>> best = job.result().best
    >>> print(best.discard, best.contract, best.chance.value)
    ..87. 10s 1.0
    """
    Known(hand, given)  # Refuses a wrong count, and an impossible condition.
    situation = Situation(seat, hand, rules, given, won=Bid(seat, bid))
    job = Job(partial(_rounds, situation, seed))
    if rules.concede and (whists := concession(rules, bid)) is not None:
        return converted(job, partial(replace, concede=float(whists)))
    return job


def _rounds(situation: Situation, seed: int) -> Rounds[Advice]:
    hand, seat, given = situation.hand, situation.seat, situation.given
    offers: list[Offer] = []
    for discard in distinct_discards(hand):
        lines = {game: Line(hand, discard, game, seat, given=given) for game in Game}
        for contract in situation.contracts:
            nets = payoff(situation.rules, contract)
            offers.append(Offer(len(offers), lines[contract.game], contract, nets))
    return _Race(offers, seed).run()


class _Race:
    def __init__(self, offers: list[Offer], seed: int) -> None:
        runners: dict[object, Runner] = {}
        for offer in offers:
            if (plan := likeness(offer.line)) not in runners:
                runners[plan] = Runner(offer.line)
            runners[plan].offers.append(offer)
        self._runners = sorted(runners.values(), key=lambda runner: -promise(runner.line))
        self._numbers = sample(offers[0].line.allowed, FULL_SAMPLE, seed)
        self._lower = _lower_half(self._numbers)
        self._progress, self._finished = 0.0, 0

    def run(self) -> Rounds[Advice]:
        # The winner is nearly always a favourite. So they run to the end first: that gives an early
        # answer, and an exact mark for the rest to beat.
        favourites = self._runners[:FAVOURITES], dict.fromkeys(FAVOURITES_LAPS)
        for starters, places in favourites, (self._runners, LAPS):
            for size, field in laps(starters, places):
                yield from self._lap(field, size, _LAPS_SHARE / len(places))
            yield from self._final()
        yield Round(advice_from(standings(self._runners), 1.0))

    def _lap(self, field: Iterable[Runner], size: int, share: float = 0) -> Rounds[Advice]:
        # Plans of one game share their proofs, so they run one after another.
        due = sorted((r for r in field if r.size < size), key=lambda runner: runner.line.game)
        for group in _groups(due, _PLANS_A_ROUND):
            yield from self._try({runner: _trial(runner, size) for runner in group}, size)
            self._progress += (1 - self._progress) * share * len(group) / len(due)

    def _try(self, trials: dict[Runner, Trial], size: int) -> Rounds[Advice]:
        """One round, or a few if the two halves of the sample disagree on a lead."""
        advice, numbers, lower = self._advice(), self._numbers[:size], self._lower[:size]
        while trials:
            groups = _groups(list(trials), ceil(len(trials) / _HEATS_A_HALF))
            heats = [(group, lower) for group in groups] + [(g, ~lower) for g in reversed(groups)]
            parts = [Heat([trials[r] for r in group], numbers, half) for group, half in heats]
            results = yield Round(advice, parts)
            for (group, _), found in zip(heats, results, strict=True):
                for runner, evidence in zip(group, found, strict=True):
                    trial = trials[runner]
                    trials[runner] = trial._replace(evidence=trial.evidence | evidence)
            for runner in [runner for runner, trial in trials.items() if trial.is_over]:
                runner.learn(trials.pop(runner).evidence)
            advice = None

    def _final(self) -> Rounds[Advice]:
        """Solve the best line in all layouts, and then those that might still be as good."""
        while rivals := self._rivals():
            places = max(MOST_FINISHED - self._finished, 0 if self._top_is_exact() else 1)
            finalists = rivals[:places]
            # More layouts are the cheaper way to settle a doubt.
            unheard = {e.runner: None for e in rivals if e.runner.size < FAIR_HEARING}
            unready = {e.runner: None for e in finalists if e.runner.size < FULL_SAMPLE}
            if finalists and finalists[0].runner.size == FULL_SAMPLE:
                yield from self._finish(finalists[0], (1 - self._progress) * _SWEEP_SHARE)
                self._finished += 1
            elif field := unheard | unready:
                behind = min(runner.size for runner in field)
                yield from self._lap(field, min(size for size in LAPS if size > behind))
            else:
                return

    def _rivals(self) -> list[Entry]:
        """An entry for each sampled line that is on top or may belong there, best first."""
        table = standings(self._runners)
        mark = table[0].choice.whists.low
        close = (
            entry for choice, entry in table if not choice.exact and choice.whists.high >= mark
        )
        return list({(entry.runner, entry.lead): entry for entry in close}.values())

    def _top_is_exact(self) -> bool:
        return standings(self._runners)[0].choice.exact

    def _finish(self, entry: Entry, share: float) -> Rounds[Advice]:
        table, before = standings(self._runners), self._progress
        line = replace(entry.runner.line, lead=entry.lead)
        tricks = yield from sweep(line, lambda done: advice_from(table, before + share * done))
        self._progress += share
        entry.runner.finish(entry.lead, tricks[self._numbers], tally(tricks, exact=True))

    def _advice(self) -> Advice | None:
        return advice_from(standings(self._runners), self._progress)


def _lower_half(numbers: NDArray[np.int32]) -> Truths:
    """Half of each lap's layouts: those that come earlier in a sweep, which shares their proofs."""
    laps = np.split(numbers, sorted({*LAPS, *FAVOURITES_LAPS})[:-1])
    return np.concatenate([lap.argsort(kind="stable").argsort() < len(lap) / 2 for lap in laps])


def _groups(runners: list[Runner], most: int) -> list[list[Runner]]:
    return [runners[s.start : s.stop] for s in spans(len(runners), ceil(len(runners) / most))]


def _trial(runner: Runner, size: int) -> Trial:
    payoffs = {offer.nets.tobytes(): offer.nets for offer in runner.offers}
    caution = Z95 if size == FULL_SAMPLE else 0.0
    return Trial(runner.line, [*payoffs.values()], runner.evidence.with_room_for(size), caution)
