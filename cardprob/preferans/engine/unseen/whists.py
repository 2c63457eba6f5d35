"""Whist, pass or half: what each call is worth to a defender."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import Natural, checked
from cardprob.core.errors import InputError
from cardprob.core.estimates import exactly
from cardprob.core.jobs import Job
from cardprob.preferans import habits
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.odds.events import Event
from cardprob.preferans.solver.open_play import OpenPlay
from cardprob.preferans.rules.pack import TRICKS, TWELVE, Hand
from cardprob.preferans.rules.whisting import Calls
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.whisting import is_checked
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.engine.situation import Situation, winning_bid
from cardprob.preferans.solver.search.owners import LEFT, PLAYERS, RIGHT
from cardprob.preferans.engine.unseen.fitting import fitting
from cardprob.preferans.engine.unseen.questions import Effort
from cardprob.preferans.engine.unseen.trials import (
    USUAL_DEALS,
    Evidence,
    Forecast,
    Worth,
    is_settled,
    ranked,
    tried,
    usual_step,
)
from cardprob.preferans.rules.whisting import Whist, calls_of, has_choice, open_whists, speaker

Whists = NDArray[np.float64]  # By deal.

_FORECAST_MARGIN = 0.1  # Tricks. A clear call is settled long before its forecast is.


@dataclass(frozen=True)
class Whisting:
    """The legal calls, best first."""

    calls: tuple[Worth[Whist], ...]
    forecast: Forecast
    progress: float

    @property
    def best(self) -> Worth[Whist]:
        return self.calls[0]

    @property
    def too_close(self) -> tuple[Worth[Whist], ...]:
        return tuple(worth for worth in self.calls[1:] if worth.may_be_best)


@checked
def value_whists(
    hand: Hand,
    seat: Seat,
    *,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    partner: Whist | None = None,
    auction: Auction = Auction(),  # noqa: B008
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    deals: Effort = USUAL_DEALS,
    seed: Natural = 0,
) -> Job[Whisting]:
    """What is each call worth to a defender? `partner` is the other's call.

    The first to speak may leave it out, or suppose one. If it is half, he has passed already.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> hand, talon, six = read_hand("KQJ.AK.AK8.AK"), read_hand(".7.7."), read_contract("6s")
    >>> job = value_whists(hand, 2, declarer=1, contract=six, talon=talon, deals=8)
    >>> print(job.result().best.choice)
    whist
    """
    known = declarer, contract, talon, auction, rules, given
    return whists_in(before_the_whist(hand, seat, *known, partner), deals, seed)


def before_the_whist(
    hand: Hand,
    seat: Seat,
    declarer: Seat,
    contract: Contract,
    talon: Hand,
    auction: Auction,
    rules: Rules,
    given: Event | None,
    partner: Whist | None,
) -> Situation:
    if seat is declarer:
        raise InputError("Declarer does not whist. Give a defender’s seat.")
    if contract == MISERE:
        raise InputError("A misère is not whisted: both defenders play it.")
    hand = hand - talon if len(hand) == TWELVE else hand  # He may have written it after his cards.
    partner = None if is_checked(rules, contract) else partner  # Then no call counts.
    speaks_first = seat is speaker(declarer, 0)
    if not (partner or speaks_first or not has_choice(rules, contract)):
        raise InputError("Your partner speaks first. Say whether he whists or passes.")
    spoken: tuple[Whist, ...] = () if speaks_first else (partner or Whist.WHIST,)
    if speaks_first and partner:
        # What he supposes is weighed as if it had been said.
        spoken = Whist.PASS if partner is not Whist.WHIST else Whist.WHIST, partner
    won = winning_bid(auction, declarer, contract, rules)
    return Situation(
        seat, hand, rules, given, auction, won, talon, contract=contract, whists=spoken
    )


def whists_in(situation: Situation, deals: int, seed: int = 0) -> Job[Whisting]:
    fitting(situation)  # Refuses a condition that no deal meets.
    return Job(
        partial(tried, situation, PlayOut(situation.declared[1].level), _answer, deals, seed)
    )


@dataclass(frozen=True)
class PlayOut:
    """The three players' tricks, if each plays the lowest card that loses nothing for his side."""

    guess: int

    def results(self, play: OpenPlay) -> Sequence[int]:
        tricks = play.tricks(self.guess)
        while len(winners := play.position.table.winners) - winners.count(0) < TRICKS - tricks:
            *lower, highest = sorted(play.position.legal(), key=lambda card: card.rank)
            play = play.after(next((c for c in lower if play.keeps(c, tricks)), highest))
        return tricks, winners.count(LEFT), winners.count(RIGHT)


def _answer(evidence: Evidence, progress: float) -> tuple[Whisting, bool]:
    situation, tricks = evidence.situation, evidence.results[:, 0]
    contract, side = situation.declared[1], (situation.seat - situation.declared[0]) % len(PLAYERS)
    alone = Calls.LEFT_WHISTS, Calls.RIGHT_WHISTS
    results = [(n, TRICKS - n, 0) for n in range(TRICKS + 1)]
    payoff = [
        float(settle(situation.rules, contract, alone[side - 1], r).net[side]) for r in results
    ]
    calls = ranked(evidence.weighed, _Nets(evidence, side).by_call(), usual_step(payoff, tricks))
    if situation.whists and situation.whists[-1] is not Whist.WHIST:
        # Without a whister there is no play, and so no luck.
        calls = tuple(_certain(call, calls[0]) for call in calls)
    forecast = evidence.forecast(tricks)
    settled = is_settled(calls) and forecast.mean.margin <= _FORECAST_MARGIN
    return Whisting(calls, forecast, progress), settled


def _certain(call: Worth[Whist], best: Worth[Whist]) -> Worth[Whist]:
    if call.choice is Whist.WHIST:
        return call
    loss = call.loss if best.choice is Whist.WHIST else exactly(call.loss.value)
    return Worth(call.choice, exactly(call.whists.value), loss)


class _Nets:
    """One defender's net whists in each deal."""

    def __init__(self, evidence: Evidence, side: int) -> None:
        self._evidence, self._side = evidence, side
        self._rules, self._spoken = evidence.situation.rules, evidence.situation.whists
        self._declarer, self._contract = evidence.situation.declared
        self._results, self._kinds = np.unique(evidence.results, axis=0, return_inverse=True)

    def by_call(self) -> dict[Whist, Whists]:
        spoken = self._spoken
        if self._side == RIGHT or Whist.HALF in spoken:
            return {call: self._after(*spoken, call) for call in self._open(*spoken)}
        if not has_choice(self._rules, self._contract):
            return {Whist.WHIST: self._after(Whist.WHIST, Whist.WHIST)}
        partners = self._evidence.deals.hands[:, speaker(self._declarer, 1) - 1]
        whists = habits.whisting(partners, self._contract)
        if spoken:
            whists = np.full_like(whists, spoken[1] is Whist.WHIST)
        without_him = {Whist.WHIST: self._after(Whist.WHIST, Whist.PASS)}
        without_him[Whist.PASS] = self._after(Whist.PASS, Whist.PASS)
        if not spoken and Whist.HALF in self._open(Whist.PASS):
            # Half is better for the partner than a pass. Then he himself may whist after all.
            replies = (self._after(Whist.PASS, Whist.HALF, call) for call in without_him)
            doubts = self._evidence.weighed.shares * (1 - whists)
            without_him[Whist.PASS] = max(replies, key=lambda nets: float(doubts @ nets))
        return {
            call: whists * self._after(call, Whist.WHIST) + (1 - whists) * nets
            for call, nets in without_him.items()
        }

    def _open(self, *spoken: Whist) -> tuple[Whist, ...]:
        return open_whists(self._rules, self._contract, spoken)

    def _after(self, *spoken: Whist) -> Whists:
        scored = partial(settle, self._rules, self._contract, calls_of(spoken))
        nets = [float(scored(tricks).net[self._side]) for tricks in self._results.tolist()]
        return np.array(nets)[self._kinds.ravel()]
