"""The jobs: all is guessed at once, and then deals are solved where they matter most."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, Natural, checked
from cardprob.core.jobs import Job, Round, Rounds, Work, showing
from cardprob.preferans.rules.auction import Auction, Call
from cardprob.preferans.engine.bidding.answers import Bidding, Tally
from cardprob.preferans.engine.bidding.forecast import HOPELESS, CallAdvice, Forecast
from cardprob.preferans.engine.bidding.outs import is_clean, outs
from cardprob.preferans.engine.bidding.sample import Sample
from cardprob.preferans.engine.bidding.talons import Talons
from cardprob.preferans.engine.bidding.turn import bids_left, check_turn, chosen_bid
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.odds.events import Event
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.engine.situation import Situation

USUAL_MARGIN, FINEST_MARGIN = 2.0, 0.2  # Whists.
ROUGH, FAIR, FULL = 24, 231, 462  # Deals: for any bid, one with hope, and the chosen one.
FEWEST_FOR_A_CALL, MOST_FOR_A_CALL = 132, 1200

_ALIKE = 0.9
_MOST_DEALS_A_ROUND = 231


@checked
def value_bids(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract | None = None,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    auction: Auction = Auction(),  # noqa: B008
    within: Annotated[float, Between(FINEST_MARGIN)] = USUAL_MARGIN,
    seed: Natural = 0,
) -> Job[Bidding]:
    """Bid or pass, and what is it worth to win the bidding at each bid?

    It runs until `bid`, or else the lowest open one, is within ±`within`.

    >>> from cardprob.preferans import read_hand
    >>> first = next(value_bids(read_hand("AKQJT987.AK.."), Seat.FIRST).answers())
    >>> print(first.limit.bid, first.limit.whists)
    10nt None
    """
    check_turn(auction, seat)
    situation = Situation(seat, hand, rules, given, auction)
    chosen, talons = chosen_bid(situation, bid), Talons(situation)
    return Job(lambda: Sampling(Sample(talons, seed)).run(chosen, within))


def rank_calls(
    situation: Situation,
    *,
    deals: int = FAIR,
    solved: bool = True,
    also: Call = None,
    seed: int = 0,
) -> Job[CallAdvice]:
    """The call alone, from so many deals. Unless they are `solved`, it is a quick guess.

    `also` is valued beside the calls that are worth a thought, as one that was really made.
    """
    bids_left(situation)
    situation.auction.after(also)  # Refuses a call that cannot be made.
    return Job(partial(_call_rounds, Talons(situation), deals, solved, also, seed))


def _call_rounds(
    talons: Talons, deals: int, solved: bool, also: Call, seed: int
) -> Rounds[CallAdvice]:
    sample = Sample(talons, seed)
    if solved:
        yield from sample.prepare()
    forecast = Forecast(sample, solved=solved, also=also)
    yield from forecast.extend(deals)
    yield Round(forecast.advice)


class Sampling:
    """It can be run again for another bid, and then solves no deal twice."""

    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._outs = outs(sample.situation.hand)
        self._clearing = np.array([talon - self._outs != talon for talon in sample.talons.cards])
        self._clean = np.array([is_clean(sample.situation.hand | t) for t in sample.talons.cards])
        self._forecasts: list[Forecast] = []  # The guessed one, and the solved.

    def run(self, bid: Contract, within: float) -> Rounds[Bidding]:
        self._within, self._progress = within, 0.0
        self._start(bid)
        # Until the calls heard have been weighed, even a guess would answer another question.
        yield from showing(None if self._sample.heard else self._answer(), self._sample.prepare())
        self._start(bid)
        self._forecasts = self._forecasts or [
            Forecast(self._sample, solved=s) for s in (False, True)
        ]
        for work in self._stages():
            yield from showing(self._answer(), work)
            done = self._chosen.worth.deals + min(self._forecasts[1].deals, FAIR)
            self._progress = max(self._progress, 0.99 * min(done / (self._needed() + FAIR), 1))
        self._progress = 1.0
        yield Round(self._answer())

    def _start(self, bid: Contract) -> None:
        bids = bids_left(self._sample.situation)
        self._tallies = [Tally(each, self._sample.talons) for each in bids]
        self._chosen = self._tallies[bids.index(bid)]

    def _stages(self) -> Iterator[Work[None]]:
        guessed, solved = self._forecasts
        hopeful = [t for t in self._tallies if t is self._chosen or t.worth.guess > HOPELESS]
        yield guessed.extend(FAIR)
        yield self._solve(hopeful, ROUGH)
        yield self._solve(hopeful, 3 * ROUGH)
        yield self._solve(self._tallies, ROUGH)
        yield self._solve(hopeful, FAIR // 2)
        yield self._solve(hopeful, FAIR)
        yield solved.extend(FEWEST_FOR_A_CALL)
        # A bid with the same plans comes almost free, and should not show another figure.
        alike = [t for t in hopeful if t.likeness_to(self._chosen) >= _ALIKE]
        while (done := self._chosen.worth.deals) < (needed := self._needed()):
            size = min(max(needed, done + ROUGH), done + _MOST_DEALS_A_ROUND)
            yield self._solve([t for t in hopeful if t in alike or self._sign_in_doubt(t)], size)
        while solved.deals < MOST_FOR_A_CALL and self._call_in_doubt(solved.advice):
            yield solved.extend(min(2 * solved.deals, solved.deals + FAIR))
        if self._sample.situation.auction.calls == (None, None):
            # Any bid wins at once, so the call and the table must show the same figure.
            yield solved.extend(self._tallies[0].worth.deals)
            yield self._solve(self._tallies[:1], solved.deals)

    def _needed(self) -> int:
        """The chosen bid's deals in all, as far as can be told now."""
        whists, deals = self._chosen.worth.whists, self._chosen.worth.deals
        return max(FULL, ceil(deals * (whists.margin / self._within) ** 2) if whists else 0)

    def _sign_in_doubt(self, tally: Tally) -> bool:
        whists = tally.worth.whists
        return whists is None or (whists.low < 0 < whists.high and whists.margin > self._within)

    def _call_in_doubt(self, advice: CallAdvice | None) -> bool:
        """Another call may be better by more than half the margin asked for."""
        return not advice or any(worth.loss.low < -self._within / 2 for worth in advice.calls)

    def _solve(self, tallies: Sequence[Tally], size: int) -> Work[None]:
        sample, due = self._sample, {t: range(t.worth.deals, size) for t in tallies}
        yield from sample.grow(size)
        results = iter((yield from sample.played([(t.bid, n) for t in due for n in due[t]])))
        for tally, deals in due.items():
            if deals:
                tally.add(sample.drawn(deals).tolist(), [next(results) for _ in deals])

    def _answer(self) -> Bidding:
        talons = self._sample.talons
        return Bidding(
            bids=tuple(tally.worth for tally in self._tallies),
            chosen=self._chosen.worth,
            call=next((each.advice for each in reversed(self._forecasts) if each.advice), None),
            talons=self._chosen.plans,
            dealt=talons.dealt,
            helpers=self._chosen.helpers(),
            concede_chance=self._chosen.concede_chance,
            outs=self._outs,
            outs_chance=talons.mean(self._clearing),
            clean_chance=talons.mean(self._clean),
            progress=self._progress,
        )
