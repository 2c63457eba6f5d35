"""`advise`: the exact advice for twelve cards, with what the engine can add to it."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from cardprob.core.arguments import Natural, checked
from cardprob.core.estimates import Estimate
from cardprob.core.jobs import Job, Round, Rounds, Work, relay, showing
from cardprob.core.workers import Steps
from cardprob.preferans.declarer.advice import Advice, Choice, Twelve, advise_twelve
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.layouts import layouts_against
from cardprob.preferans.rules.acts import Declaration
from cardprob.preferans.rules.auction import Auction, Bid, bid_or_lowest, winning_bid
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import TALON, Hand
from cardprob.preferans.rules.scoring import points_of
from cardprob.preferans.rules.state import State

_PARTS, _PLAYOUTS_A_PART, _LAYOUTS_A_PART = 4, 128, 256


@checked
def advise(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract | None = None,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    auction: Auction = Auction(),  # noqa: B008
    seed: Natural = 0,
    open_cards: bool = False,
) -> Job[Advice]:
    """Ranks every discard from twelve cards, with every contract open after `bid`, by net whists.

    The bid is the one that won the `auction`, or else the lowest that the rules allow. The calls
    make some layouts likelier than others, so with them the figures are sampled. Unless
    `open_cards`, it also finds the best choice's worth in real play, and a misère's mix of discards.

    >>> from cardprob.preferans import read_contract, read_hand
    >>> job = advise(read_hand("AKQJT987.AK.87."), Seat.FIRST, bid=read_contract("10s"))
    >>> best = job.result().best
    >>> print(best.discard, best.contract, best.chance.value)
    ..87. 10s 1.0
    """
    if auction.calls:
        bid = winning_bid(auction, seat, rules, bid).contract
    twelve = Twelve.checked(hand, seat, bid_or_lowest(bid, rules), rules, given)
    return Job(partial(_rounds, twelve, auction, seed, open_cards))


def _rounds(twelve: Twelve, auction: Auction, seed: int, open_cards: bool) -> Rounds[Advice]:
    numbers = None
    if auction.calls and twelve.bid != MISERE:  # Nearly every hand passes over a misère.
        numbers = yield from _likely_layouts(twelve, auction, seed)
    advice = yield from relay(advise_twelve(twelve, seed, open_cards, numbers), lambda early: early)
    if not open_cards and twelve.bid != MISERE:
        work = practical_worth(twelve, advice.best, auction, seed)
        advice = replace(
            advice, practical=(yield from showing(replace(advice, progress=0.99), work))
        )
    yield Round(advice)


def practical_worth(
    twelve: Twelve, choice: Choice, auction: Auction, seed: int = 0
) -> Work[Estimate]:
    """A choice's net whists when nobody sees more than he may, and the defenders choose their calls."""
    from cardprob.preferans.engine.analysis import (
        Basis,  # The exact advice does not wait for these.
    )
    from cardprob.preferans.engine.evidence import Outcomes
    from cardprob.preferans.engine.opinion import Candidate
    from cardprob.preferans.engine.trials import Trial

    declared = [Candidate((Declaration(choice.discard, choice.contract),), 0)]
    trials = [
        Trial(
            _info(twelve, auction, n), None, declared, Basis.PLAYOUTS, _PLAYOUTS_A_PART, (seed, n)
        )
        for n in range(_PARTS)
    ]
    outcomes = Outcomes.joined([lots[0] for lots in (yield Round(None, trials))])
    return outcomes.weighed().mean(outcomes.whists, 5 * points_of(choice.contract))


def _info(twelve: Twelve, auction: Auction, seed: int) -> InfoSet:
    """It is not known which two cards came in the talon, so they are taken at random."""
    cards = [*twelve.hand]
    talon = tuple(cards[n] for n in np.random.default_rng(seed).permutation(len(cards))[:TALON])
    hands = tuple(twelve.hand - Hand(talon) if seat is twelve.seat else None for seat in Seat)
    named = None if auction.calls else Bid(twelve.seat, twelve.bid)
    state = State(hands, talon, twelve.rules, auction.calls, named=named)
    return InfoSet(state, twelve.seat, twelve.given)


def _likely_layouts(twelve: Twelve, auction: Auction, seed: int) -> Work[NDArray[np.int32]]:
    info, found = _info(twelve, auction, seed), list[NDArray[np.int32]]()
    while sum(map(len, found)) < _PARTS * _LAYOUTS_A_PART:
        found += yield Round(None, [_Layouts(info, (seed, len(found) + n)) for n in range(_PARTS)])
    return np.concatenate(found)[: _PARTS * _LAYOUTS_A_PART]


@dataclass(frozen=True)
class _Layouts:
    """A part: the numbers of some layouts, each as often as the defenders would have called so."""

    info: InfoSet
    seed: tuple[int, ...]

    def steps(self) -> Steps[NDArray[np.int32]]:
        from cardprob.preferans.engine.belief import believed

        rng = np.random.default_rng(self.seed)
        deals = yield from believed(self.info, None, _LAYOUTS_A_PART, rng)
        return layouts_against(self.info.hand).numbers(deals.dealt[:, self.info.seat % len(Seat)])
