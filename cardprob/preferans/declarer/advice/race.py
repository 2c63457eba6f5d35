"""All plans run on the same random layouts. Those that fall behind stop; the best are finished."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.estimates import Z95
from cardprob.core.jobs import Job, Round, Rounds, converted, showing
from cardprob.core.logic import Truths
from cardprob.core.race import laps, leader_of
from cardprob.preferans.declarer.advice.entrants import Entrants, Twelve
from cardprob.preferans.declarer.advice.hidden import HiddenDiscard
from cardprob.preferans.declarer.advice.standings import (
    BRIEF_SAMPLE,
    FAIR_SAMPLE,
    SHORT_SAMPLE,
    Advice,
    Entry,
    Runner,
    Standing,
    advice_from,
    standings,
)
from cardprob.preferans.declarer.advice.trials import Batch, Trial
from cardprob.preferans.odds.layouts import sample
from cardprob.preferans.rules.contracts import MISERE, Seat
from cardprob.preferans.rules.scoring import concession
from cardprob.preferans.solver.lines import spans, sweep, tally
from cardprob.preferans.solver.misere.costs import FREE, Cost, gauged
from cardprob.preferans.solver.misere.fronts import Misere

# After each lap a plan has been tried on so many layouts; only so many plans may run that lap.
LAPS = {4: 40, 16: 20, 64: 10, 256: 5}
FAVOURITES_LAPS = {16: 3, 64: 2}
# The estimator knows nothing of a condition, so the sample alone must thin the field.
UNGUIDED_LAPS = {4: None, 8: None, 16: 96, 64: 32, 256: 10}
SIZES = (1, 2, 4, 8, 16, 64, 256, 1024)
FINAL_SAMPLE, FULL_SAMPLE = SIZES[-2:]  # For a finalist, and for the winner's blind lead.
MOST_FINISHED = 5  # Lines solved in all layouts; more only while the one on top is not exact.
# The first rows are read, so luck must not put a plan there.
SHOWN_ROWS, TOP_ROWS = 8, 4

_SAMPLED_FINALISTS = 3
_LAP_PROOFS, _FINAL_PROOFS = 65_000, 170_000  # The most for one lap, and for all the sweeps.
_SWEEP = 1200  # A sweep costs about as much as a sample of so many layouts.
_BLIND = 2  # A lap with blind leads costs about so many times one without.
_PLANS_A_ROUND, _BATCHES_A_HALF = 64, 8
_LAP_SHARE, _SWEEP_SHARE = 0.12, 0.3  # Of what is left of the progress bar.


def advise_twelve(
    twelve: Twelve,
    seed: int = 0,
    open_cards: bool = False,
    layouts: NDArray[np.int32] | None = None,
) -> Job[Advice]:
    """Ranks every discard and contract. For a misère it also finds the best mix of hidden discards.

    If the layouts are not all equally likely, `layouts` is a fair sample, and nothing is exact.
    """
    job = Job(partial(_rounds, twelve, seed, layouts))
    if twelve.bid == MISERE and not open_cards:
        return Job(partial(_hidden_rounds, twelve, seed, job))
    if twelve.rules.concede and (whists := concession(twelve.rules, twelve.bid)) is not None:
        return converted(job, partial(replace, concede=whists))
    return job


def _rounds(twelve: Twelve, seed: int, layouts: NDArray[np.int32] | None) -> Rounds[Advice]:
    is_guided = twelve.given is None and layouts is None
    entrants = Entrants(twelve, is_guided=is_guided)
    runners = entrants.runners()
    line, cost = runners[0].line, FREE
    if layouts is not None:
        yield from _Race(runners, None, layouts, cost).run_on_the_sample(UNGUIDED_LAPS)
        return
    guessed, places = (entrants.first_advice(), LAPS) if is_guided else (None, UNGUIDED_LAPS)
    if twelve.bid == MISERE:
        cost = yield from showing(guessed, gauged(Misere(line, (line.discard,))))
    race = _Race(runners, guessed, sample(line.allowed, FULL_SAMPLE, seed), cost)
    yield from race.run(places) if race.most_finished else race.run_on_the_sample(places)


def _hidden_rounds(twelve: Twelve, seed: int, race: Job[Advice]) -> Rounds[Advice]:
    guessed = None if twelve.given else Entrants(twelve).first_advice()
    return HiddenDiscard(twelve, seed).run(race, guessed)


class _Race:
    def __init__(
        self, runners: list[Runner], guessed: Advice | None, numbers: NDArray[np.int32], cost: Cost
    ) -> None:
        self._runners, self._guessed, self._numbers, self._cost = runners, guessed, numbers, cost
        self._lower = _lower_half(numbers)
        self._progress, self._finished = 0.0, 0
        self.most_finished = min(MOST_FINISHED, _FINAL_PROOFS // cost.of(_SWEEP))

    def run_on_the_sample(self, places: Mapping[int, int | None]) -> Rounds[Advice]:
        if self._guessed:
            # The guess cannot wait for a fair sample here, which may take seconds.
            yield from self._lap(self._runners[:1], SHORT_SAMPLE)
            self._guessed = None
        places = self._afforded({**places, FULL_SAMPLE: _SAMPLED_FINALISTS})
        for size, field in laps(self._runners, places):
            yield from self._lap(field, size)
        yield from self._lap(self._best_for_each_discard(), BRIEF_SAMPLE)
        while due := _lucky(table := standings(self._runners)) or [
            runner for runner in [table[0].entry.runner] if runner.size < max(places)
        ]:
            behind = min(runner.size for runner in due)
            yield from self._lap(due, min(n for n in SIZES if n > behind))
        yield Round(advice_from(table, 1.0))

    def run(self, places: Mapping[int, int | None]) -> Rounds[Advice]:
        # The winner is mostly a favourite. So one is solved in full first: that gives an early
        # answer, and an exact mark for the rest to beat.
        for size, field in laps(self._favourites(), FAVOURITES_LAPS):
            yield from self._lap(field, size)
        yield from self._finish(self._leader())
        for size, field in laps(self._hopefuls(), self._afforded(places)):
            yield from self._lap(field, size)
        yield from self._final()
        # A rare danger to a blind lead shows only in a long sample.
        for size in self._afforded({FULL_SAMPLE: 1}):
            yield from self._lap([self._leader().runner], size)
        # The rest are tried too, so that every figure comes from solved layouts.
        yield from self._lap(self._best_for_each_discard(), BRIEF_SAMPLE)
        yield from self._lap(self._runners, 1)
        yield from self._final()
        yield Round(advice_from(standings(self._runners), 1.0))

    def _afforded(self, places: Mapping[int, int | None]) -> dict[int, int]:
        """Fewer places where layouts are dear, and no long lap that even one plan cannot afford."""
        proofs = _LAP_PROOFS / (_BLIND if self._runners[0].line.seat is Seat.FIRST else 1)
        afforded = {size: round(proofs / max(self._cost.of(size), 1)) for size in places}
        return {
            size: min(places[size] or most, most) or 1
            for size, most in afforded.items()
            if most or size <= FAIR_SAMPLE
        }

    def _leader(self) -> Entry:
        return leader_of(entry for runner in self._runners for entry in runner.records)

    def _favourites(self) -> list[Runner]:
        mark = self._runners[0].favourite.guess.value
        return [runner for runner in self._runners if runner.favourite.guess.may_reach(mark, 1)]

    def _hopefuls(self) -> list[Runner]:
        leader = self._leader()
        mark = min(leader.offer.guess.value, leader.worth.value)
        return [r for r in self._runners if any(o.guess.may_reach(mark) for o in r.offers)]

    def _best_for_each_discard(self) -> Iterable[Runner]:
        """A player may ask about his own."""
        best = {o.line.discard: r for r in reversed(self._runners) for o in r.offers}
        return dict.fromkeys(reversed(best.values()))

    def _lap(self, field: Iterable[Runner], size: int) -> Rounds[Advice]:
        # Plans of one game share their proofs, so they run one after another.
        due = sorted((r for r in field if r.size < size), key=lambda runner: runner.line.game)
        for group in _groups(due, _PLANS_A_ROUND):
            yield from self._try({runner: _trial(runner, size) for runner in group}, size)
            self._progress += (1 - self._progress) * _LAP_SHARE * len(group) / len(due)

    def _try(self, trials: dict[Runner, Trial], size: int) -> Rounds[Advice]:
        """One round, or a few if the two halves of the sample disagree on a lead."""
        advice, numbers, lower = self._advice(), self._numbers[:size], self._lower[:size]
        while trials:
            groups = _groups(list(trials), ceil(len(trials) / _BATCHES_A_HALF))
            batches = [(group, lower) for group in groups] + [(g, ~lower) for g in reversed(groups)]
            parts = [Batch([trials[r] for r in group], numbers, half) for group, half in batches]
            results = yield Round(advice, parts)
            for (group, _), found in zip(batches, results, strict=True):
                for runner, evidence in zip(group, found, strict=True):
                    trial = trials[runner]
                    trials[runner] = trial._replace(evidence=trial.evidence | evidence)
            for runner in [runner for runner, trial in trials.items() if trial.is_over]:
                runner.learn(trials.pop(runner).evidence)
            advice = None

    def _final(self) -> Rounds[Advice]:
        """Solve in all layouts the lines that might still be as good as the best."""
        while True:
            table = standings(self._runners)
            places = max(self.most_finished - self._finished, 0 if table[0].choice.exact else 1)
            finalists = self._rivals(table)[:places] if places else []
            if finalists and finalists[0].runner.size >= FINAL_SAMPLE:
                yield from self._finish(finalists[0])
                continue
            # More layouts are the cheaper way to settle a doubt.
            due = [entry.runner for entry in finalists if entry.runner.size < FINAL_SAMPLE]
            due += _lucky(table)
            if not due:
                return
            behind = min(runner.size for runner in due)
            yield from self._lap(dict.fromkeys(due), min(n for n in SIZES if n > behind))

    def _rivals(self, table: list[Standing]) -> list[Entry]:
        """An entry for each sampled line that is on top or may belong there, likeliest first."""
        leader = self._leader()

        def is_contender(entry: Entry) -> bool:
            return entry.runner.size >= FINAL_SAMPLE and entry.may_beat(leader, Z95)

        close = [
            entry
            for choice, entry in table
            if not choice.exact
            and choice.whists.high >= leader.worth.low
            and (entry is table[0].entry or is_contender(entry))
        ]
        lines: dict[tuple[Runner, Card | None], Entry] = {}
        for entry in sorted(close, key=lambda entry: -entry.outlook(leader).value):
            lines.setdefault((entry.runner, entry.lead), entry)
        return list(lines.values())

    def _finish(self, entry: Entry) -> Rounds[Advice]:
        table, before = standings(self._runners), self._progress
        share = (1 - before) * _SWEEP_SHARE
        line = replace(entry.runner.line, lead=entry.lead)
        tricks = yield from sweep(line, lambda done: advice_from(table, before + share * done))
        self._progress += share
        self._finished += 1
        entry.runner.finish(entry.lead, tricks[self._numbers], tally(tricks, exact=True))

    def _advice(self) -> Advice | None:
        if self._guessed and max(runner.size for runner in self._runners) < FAIR_SAMPLE:
            return replace(self._guessed, progress=self._progress)
        return advice_from(standings(self._runners), self._progress)


def _lucky(table: list[Standing]) -> list[Runner]:
    """Those that stand among the first rows on the strength of a few layouts."""
    rows = [*{entry.offer.number: entry.runner for _, entry in table}.values()]
    tried = [place for place, runner in enumerate(rows) if runner.size >= BRIEF_SAMPLE]
    end = tried[:SHOWN_ROWS][-1]
    untried = [runner for runner in rows[:end] if runner.size < BRIEF_SAMPLE]
    return untried or [runner for runner in rows[:TOP_ROWS] if runner.size < SHORT_SAMPLE]


def _lower_half(numbers: NDArray[np.int32]) -> Truths:
    """Half of each lap's layouts: those that come earlier in a sweep, which shares their proofs."""
    laps = np.split(numbers, SIZES[:-1])
    return np.concatenate([lap.argsort(kind="stable").argsort() < len(lap) / 2 for lap in laps])


def _groups(runners: list[Runner], most: int) -> list[list[Runner]]:
    return [runners[s.start : s.stop] for s in spans(len(runners), ceil(len(runners) / most))]


def _trial(runner: Runner, size: int) -> Trial:
    payoffs = {offer.nets.tobytes(): offer.nets for offer in runner.offers}
    caution = {FINAL_SAMPLE: 1.0, FULL_SAMPLE: Z95}.get(size, 0.0)
    evidence = runner.evidence.with_room_for(size)
    return Trial(runner.line, [*payoffs.values()], evidence, caution, runner.likeliest_tricks)
