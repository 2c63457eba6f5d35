"""All plans run on the same random layouts. Those that fall behind stop; the best are finished."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, hypot

import numpy as np

from cardprob.core.estimates import Z95
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.preferans.advice.plans import distinct_discards, likeness, promise
from cardprob.preferans.advice.standings import (
    Advice,
    Entry,
    Offer,
    Runner,
    advice_from,
    leader_of,
    standings,
)
from cardprob.preferans.advice.trials import Trial
from cardprob.preferans.contracts import LOWEST_BID, Contract, Game, Seat, open_to
from cardprob.preferans.events import Event, Known
from cardprob.preferans.layouts import sample
from cardprob.preferans.lines import Line, spans, sweep_rounds, tally
from cardprob.preferans.pack import Hand
from cardprob.preferans.scoring import Rules, payoff

# After each lap a plan has been tried on so many layouts; only so many plans may run that lap.
LAPS = {4: None, 16: None, 64: 48, 256: 16, 1024: 6}
FULL_SAMPLE, FAIR_HEARING = max(LAPS), 64
FAVOURITES, FAVOURITES_LAPS = 6, (16, 64)
DROP_AT = 2.5  # Standard errors behind the leader.
MOST_FINISHED = 5  # Lines solved in all layouts; more only while the one on top is not exact.

_PLANS_A_ROUND = 16
_LAPS_SHARE = 0.8  # Of the progress bar.


def advise(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract = LOWEST_BID,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    seed: int = 0,
) -> Job[Advice]:
    """Rank every discard from twelve cards, with every contract open after `bid`, by net whists.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> job = advise(read_hand("AKQJT987.AK.87."), Seat.FIRST, bid=read_contract("10s"))
    >>> best = job.result().best
    >>> print(best.discard, best.contract, best.chance.value)
    ..87. 10s 1.0
    """
    Known(hand, given)  # Refuses a wrong count, and an impossible condition.
    return Job(partial(_rounds, hand, Seat(seat), open_to(bid), rules, given, seed))


def _rounds(
    hand: Hand,
    seat: Seat,
    contracts: Sequence[Contract],
    rules: Rules,
    given: Event | None,
    seed: int,
) -> Rounds[Advice]:
    offers: list[Offer] = []
    for discard in distinct_discards(hand):
        lines = {game: Line(hand, discard, game, seat, given=given) for game in Game}
        for contract in contracts:
            offers.append(
                Offer(len(offers), lines[contract.game], contract, payoff(rules, contract))
            )
    return _Race(offers, seed).run()


class _Race:
    def __init__(self, offers: list[Offer], seed: int) -> None:
        runners: dict[object, Runner] = {}
        for offer in offers:
            runners.setdefault(likeness(offer.line), Runner(offer.line)).offers.append(offer)
        self._runners = sorted(runners.values(), key=lambda runner: -promise(runner.line))
        self._numbers = sample(offers[0].line.allowed, FULL_SAMPLE, seed)
        self._progress = 0.0

    def run(self) -> Rounds[Advice]:
        # The favourites go first: that gives an early answer, and a mark for the rest to beat.
        share = _LAPS_SHARE / (len(FAVOURITES_LAPS) + len(LAPS))
        for running, sizes in (self._runners[:FAVOURITES], FAVOURITES_LAPS), (self._runners, LAPS):
            field = running
            for size in sizes:
                field = _contenders(field)[: LAPS[size]]
                yield from self._lap(field, size, share)
        yield from self._final()
        yield Round(advice_from(standings(self._runners), 1.0))

    def _lap(self, field: Iterable[Runner], size: int, share: float = 0) -> Rounds[Advice]:
        # Plans of one game share their proofs, so they run one after another.
        due = sorted((r for r in field if r.size < size), key=lambda runner: runner.line.game)
        for span in spans(len(due), ceil(len(due) / _PLANS_A_ROUND)):
            heat = due[span.start : span.stop]
            results = yield Round(self._advice(), [self._trial(runner, size) for runner in heat])
            for runner, evidence in zip(heat, results, strict=True):
                runner.learn(evidence)
            self._progress += share * len(heat) / len(due)

    def _trial(self, runner: Runner, size: int) -> Trial:
        payoffs = {offer.payoff: offer.nets for offer in runner.offers}
        numbers = self._numbers[:size].tolist()
        caution = Z95 if size == FULL_SAMPLE else 0.0
        return Trial(runner.line, [*payoffs.values()], numbers, runner.evidence, caution)

    def _final(self) -> Rounds[Advice]:
        """Solve the best line in all layouts, and then those that might still be as good."""
        finished = 0
        while rivals := self._rivals():
            finalists = rivals[: max(MOST_FINISHED - finished, 0 if self._top_is_exact() else 1)]
            # More layouts are the cheaper way to settle a doubt.
            unheard = {e.runner: None for e in rivals if e.runner.size < FAIR_HEARING}
            unready = {e.runner: None for e in finalists if e.runner.size < FULL_SAMPLE}
            if finalists and finalists[0].runner.size == FULL_SAMPLE:
                yield from self._finish(finalists[0], (1 - self._progress) / (len(finalists) + 0.5))
                finished += 1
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
        sweeps = sweep_rounds(replace(entry.runner.line, lead=entry.lead))
        table, swept = standings(self._runners), []
        for parts in sweeps:
            swept += yield Round(advice_from(table, self._progress), parts)
            self._progress += share / len(sweeps)
        tricks = np.concatenate(swept)
        entry.runner.finish(entry.lead, tricks[self._numbers], tally(tricks, exact=True))

    def _advice(self) -> Advice | None:
        return advice_from(standings(self._runners), self._progress)


def _contenders(field: list[Runner]) -> list[Runner]:
    """The plans that may yet be the best, the likeliest first."""
    entries = [entry for runner in field for entry in runner.entries]
    if not entries:
        return field
    leader = leader_of(entries)
    gains = [(e.gain_over(leader).value, e.runner) for e in entries if _may_beat(e, leader)]
    likeliest = dict.fromkeys(runner for _, runner in sorted(gains, key=lambda pair: -pair[0]))
    return [*likeliest, *(runner for runner in field if not runner.entries)]


def _may_beat(entry: Entry, leader: Entry) -> bool:
    """Side by side, and also by itself: the leader's longer sample can tell more than the pairs."""
    own, mark = entry.choice.whists, leader.choice.whists
    doubt = hypot(own.high - own.value, mark.value - mark.low) * DROP_AT / Z95
    return own.value + doubt >= mark.value and entry.gain_over(leader, DROP_AT).high >= 0
