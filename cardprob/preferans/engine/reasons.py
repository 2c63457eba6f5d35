"""Finds why the best act is the best, by comparing it with a rival deal by deal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card
from cardprob.core.estimates import Estimate
from cardprob.core.weights import Supposed, Weighed
from cardprob.preferans.engine import forecasts
from cardprob.preferans.engine.analysis import Basis, Option
from cardprob.preferans.engine.evidence import Outcomes
from cardprob.preferans.engine.findings import (
    AfterBid,
    AfterPass,
    AfterWhist,
    Clue,
    Failures,
    Finding,
    HigherContract,
    MeanTricks,
    Reason,
    SuitLength,
    Swings,
)
from cardprob.preferans.engine.standings import Standings
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act, Declaration, Kind
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.rules.masks import Masks, mask_of, sizes, suits_mask
from cardprob.preferans.rules.pack import PACK, SUITS
from cardprob.preferans.rules.tables import NONE, Truths
from cardprob.preferans.rules.whisting import Whist

# A smaller difference would be lost in rounding: a sentence counts in tenths.
_TELLING_CHANCE, _TELLING_TRICKS, _TELLING_WHISTS = 0.1, 0.15, 0.25
_OFTEN_MADE, _SELDOM_MADE = 0.65, 0.45  # The first is no reason to pass, nor the second to bid.
_FEWEST_DEALS = 16  # For a figure about some of the deals.
_MOST_OF_THE_GAIN, _COMMONEST_CLUE = 0.75, 0.65
_LEAST_CORRELATION = 0.35  # Between a clue and the gain.
# About a hundred clues are tried, so the bar is high: in standard errors, and in deals that gain.
_BEYOND_LUCK, _FEWEST_GAINS = 4, 6


class _Tried(NamedTuple):
    """An act, and how it fared."""

    option: Option
    outcomes: Outcomes


def reason_for(info: InfoSet, standings: Standings, asked: Sequence[Act]) -> Reason | None:
    """There is none if no deals were tried, or if they show no act to be worse than the best.

    The rival is an act that is clearly worse: one that was `asked` about, or else the best of them.
    But a bid is set against the pass, and the whist against declining it, however close they are.
    """
    if not (info.decides and info.state.turn and standings.best in standings.outcomes):
        return None
    numbers = (number for number in standings.order if number in standings.outcomes)
    best, *others = (_Tried(standings.option(n), standings.outcomes[n]) for n in numbers)
    others.sort(key=lambda each: not any(act in asked for act in each.option.equals))
    kind = info.state.turn.kind
    if kind is Kind.WHIST and (reason := _for_a_whist(info, best, others)):
        return reason
    if kind is Kind.CALL and (reason := _for_a_call(info, best, others)):
        return reason
    for rival in others:
        gains, weighed = _gains(best, rival), best.outcomes.weighed(rival.outcomes)
        if not rival.option.may_be_best and weighed.shares @ gains >= _TELLING_WHISTS:
            swings = Swings(weighed.chance(gains > 0), weighed.chance(gains < 0))
            finding = next(_differences(info, best, rival), swings)
            hands = best.outcomes.hands[: len(gains)]
            return Reason(rival.option.equals, finding, clue(info, hands, gains, weighed))
    return None


def _for_a_whist(info: InfoSet, best: _Tried, others: list[_Tried]) -> Reason | None:
    whist = next((each for each in (best, *others) if each.option.act is Whist.WHIST), None)
    if not (whist and others):
        return None
    forecast = forecasts.sampled_forecast(info, info.state.declared[1], whist.outcomes)
    if whist is not best and forecast.short.value < _TELLING_CHANCE:
        return None
    rival = others[0] if whist is best else whist
    return Reason(rival.option.equals, AfterWhist(forecast.short, forecast.down))


def _for_a_call(info: InfoSet, best: _Tried, others: list[_Tried]) -> Reason | None:
    rival = next((each for each in others if bool(each.option.act) != bool(best.option.act)), None)
    if not rival:
        return None
    bid, passing = (best, rival) if best.option.act else (rival, best)
    assert isinstance(bid.option.act, Contract)
    own, wins = info.seat - 1, bid.outcomes.declarers == info.seat - 1
    passed_out = passing.outcomes.declarers == NONE
    # The all-pass that a pass leads to may matter more than the contract that a bid leads to.
    by_the_bid = (bid.outcomes.whists * wins).mean() * (1 if bid is best else -1)
    by_the_pass = (passing.outcomes.whists * passed_out).mean() * (-1 if bid is best else 1)
    if passed_out.sum() >= _FEWEST_DEALS and by_the_pass > max(by_the_bid, 0):
        tricks = _among(passed_out).mean(passing.outcomes.tricks[passed_out, own], 1)
        chance = passing.outcomes.weighed().chance(passed_out)
        return Reason(rival.option.equals, AfterPass(chance, tricks))
    if wins.sum() < _FEWEST_DEALS:
        return None
    made = _among(wins).chance(bid.outcomes.whists[wins] > 0)  # Only a made contract pays him.
    speaks_for_the_best = made.value > _SELDOM_MADE if bid is best else made.value < _OFTEN_MADE
    finding = AfterBid(bid.option.act, made)
    return Reason(rival.option.equals, finding) if speaks_for_the_best else None


def _differences(info: InfoSet, best: _Tried, rival: _Tried) -> Iterator[Finding]:
    """Those that speak for the best act and are large enough to tell, the weightiest first."""
    state, pair = info.state, (best.outcomes, rival.outcomes)
    if state.is_all_pass:
        yield from _more_tricks(info.seat, *pair, sign=-1)
        return
    contract, other = (_contract_after(info, each) for each in (best, rival))
    if not (state.declarer and contract and other):
        return
    downs = _down(info, contract, best.outcomes), _down(info, other, rival.outcomes)
    side = 1 if info.declares else -1
    if side * (downs[1].value - downs[0].value) >= _TELLING_CHANCE:
        yield Failures(*downs)
    if contract.level > other.level:
        yield HigherContract(best.outcomes.weighed().chance(best.outcomes.whists > 0))
    if contract.level == other.level and all(map(forecasts.is_played, pair)):
        yield from _more_tricks(state.declarer, *pair, sign=side if contract.level else -side)
        # The solver does not say how the defenders share their tricks.
        both_whist = state.whists == (Whist.WHIST, Whist.WHIST)
        if both_whist and not info.declares and best.outcomes.basis is Basis.PLAYOUTS:
            yield from _more_tricks(info.seat, *pair, sign=1)


def _down(info: InfoSet, contract: Contract, outcomes: Outcomes) -> Estimate:
    """A declaration that nobody whists is made without a trick, so declarer goes by his whists."""
    if info.declares:
        return outcomes.weighed().chance(outcomes.whists < 0)
    return forecasts.down(contract, outcomes)


def _more_tricks(seat: Seat, best: Outcomes, rival: Outcomes, sign: int) -> Iterator[MeanTricks]:
    """If the best act brings this seat more tricks, or with a negative `sign` fewer."""
    means = [each.weighed().mean(each.tricks[:, seat - 1], 1) for each in (best, rival)]
    if sign * (means[0].value - means[1].value) >= _TELLING_TRICKS:
        yield MeanTricks(seat, *means)


def _contract_after(info: InfoSet, tried: _Tried) -> Contract | None:
    act = tried.option.act
    return act.contract if isinstance(act, Declaration) else info.state.contract


def _gains(best: _Tried, rival: _Tried) -> NDArray[np.float64]:
    """In whists, for each deal in which both were tried."""
    common = min(best.outcomes.deals, rival.outcomes.deals)
    return np.round(best.outcomes.whists[:common] - rival.outcomes.whists[:common], 9)


def _among(deals: Truths) -> Weighed:
    return Weighed(np.ones(deals.sum()), exact=False)


def clue(info: InfoSet, hands: Masks, gains: NDArray[np.float64], weighed: Weighed) -> Clue | None:
    """The statement that best tells the deals with the gain from the rest, if any does it well."""
    shares, statements = weighed.shares, [*_statements(info, hands)]
    mean = shares @ gains
    if not statements or gains.min() == gains.max():
        return None
    truths = np.array([where for *_, where in statements])
    chances, gained = (truths * shares).sum(axis=1), (truths * shares * gains).sum(axis=1)
    spreads = np.sqrt(chances * (1 - chances) * (shares @ np.square(gains - mean)))
    correlations = (gained - chances * mean) / spreads
    correlations *= (gained >= _MOST_OF_THE_GAIN * mean) & (chances <= _COMMONEST_CLUE)
    if not isinstance(weighed, Supposed):  # The deals are only a sample.
        correlations *= correlations * np.sqrt(len(gains)) >= _BEYOND_LUCK
        correlations *= (truths & (gains > 0)).sum(axis=1) >= _FEWEST_GAINS
    if correlations.max() < _LEAST_CORRELATION:
        return None
    seat, holds, where = statements[correlations.round(9).argmax()]
    return Clue(seat, holds, weighed.chance(where))


def _statements(info: InfoSet, hands: Masks) -> Iterator[tuple[Seat, Card | SuitLength, Truths]]:
    """What is true of a hidden hand in some deals only. The plainest come first, to settle ties."""
    seats = [seat for seat in Seat if seat is not info.seat]
    seats.sort(key=lambda seat: seat is not info.state.declarer)

    def every_one() -> Iterator[tuple[Seat, Card | SuitLength, Truths]]:
        for seat in seats:
            yield from ((seat, card, hands[:, seat - 1] & mask_of([card]) > 0) for card in PACK)
        for seat in seats:
            for suit in SUITS:
                lengths = sizes(hands[:, seat - 1] & suits_mask([suit]))
                for cards in range(lengths.min(), lengths.max()):
                    yield seat, SuitLength(suit, cards, or_more=False), lengths <= cards
                    yield seat, SuitLength(suit, cards + 1, or_more=True), lengths > cards

    return (each for each in every_one() if each[2].any() and not each[2].all())
