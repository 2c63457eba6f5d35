"""Ten cards: the call from `analyse`, and beside it the worth of winning at each bid."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Annotated

import numpy as np

from cardprob.core.arguments import Between, Natural, checked
from cardprob.core.jobs import Job, Round, Rounds, relay
from cardprob.core.workers import Steps
from cardprob.preferans.declarer.bids.answers import BidTable
from cardprob.preferans.declarer.bids.dealing import DEALS_A_PART, Shuffled
from cardprob.preferans.declarer.bids.sample import Sample
from cardprob.preferans.declarer.bids.sampling import FINEST_MARGIN, USUAL_MARGIN, Sampling
from cardprob.preferans.declarer.bids.talons import Talons
from cardprob.preferans.declarer.bids.turn import check_turn, chosen_bid
from cardprob.preferans.engine.analysing import analyse_info
from cardprob.preferans.engine.analysis import Analysis, Effort
from cardprob.preferans.engine.belief import believed
from cardprob.preferans.engine.opinion import opinion
from cardprob.preferans.odds.events.statements import Event
from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act
from cardprob.preferans.rules.auction import Auction, Call
from cardprob.preferans.rules.contracts import MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.pack import Hand
from cardprob.preferans.rules.state import State

_CALL_SHARE = 0.15  # Of the progress bar.


@dataclass(frozen=True, kw_only=True)
class Bidding(Analysis, BidTable):
    """The analysis of a call, with the table of bids."""

    @property
    def call(self) -> Analysis:
        return self


@checked
def value_bids(
    hand: Hand,
    seat: Seat,
    *,
    bid: Contract | None = None,
    rules: Rules = Rules(),  # noqa: B008
    given: Event | None = None,
    auction: Auction = Auction(),  # noqa: B008
    within: Annotated[float, Between(FINEST_MARGIN)] | None = None,
    seed: Natural = 0,
) -> Job[Bidding]:
    """Bid or pass, and what is it worth to win the bidding at each bid?

    It runs until `bid`, or else the lowest open one, is within ±`within`. By default that is 2
    whists, or 5 for a misère, or a tenth of what the bid loses if that is more.

    >>> from cardprob.preferans import read_hand
    >>> first = next(value_bids(read_hand("AKQJT987.AK.."), Seat.FIRST).answers())
    >>> print(first.limit.bid, first.limit.whists)
    10nt None
    """
    info = before_a_call(hand, seat, rules, given, auction)
    chosen = chosen_bid(info, bid)
    BidStudy(info)  # Refuses at once a condition that cannot be dealt.
    return Job(lambda: BidStudy(info, seed).rounds(chosen, within))


def before_a_call(
    hand: Hand, seat: Seat, rules: Rules, given: Event | None, auction: Auction
) -> InfoSet:
    """With no calls given, nothing is known of those before his own."""
    check_turn(auction, seat)
    hands = tuple(hand if each is seat else None for each in Seat)
    return InfoSet(State(hands, rules=rules, acts=auction.calls), seat, given)


class BidStudy:
    """One hand, whose bids are sharpened one after another without solving any deal twice.

    It belongs to one thread. `latest` is the last answer of any of its jobs.
    """

    def __init__(self, info: InfoSet, seed: int = 0) -> None:
        self.info, self._seed = info, seed
        self.latest: Bidding | None = None
        self._call: Analysis | None = None
        heard = any(turn.seat is not info.seat for turn in info.state.auction.turns)
        self._sampling = Sampling(Sample(Talons(info), seed, _Believed if heard else Shuffled))

    def sharpen(self, bid: Contract) -> Job[Bidding]:
        """As `value_bids`, but a bid keeps an earlier figure that rests on more deals."""
        return Job(partial(self.rounds, bid))

    def rounds(self, bid: Contract, within: float | None = None) -> Rounds[Bidding]:
        if not self._call:
            guessed = self._sampling.guessed(bid)
            effort = Effort.DEEP if within and within < USUAL_MARGIN else Effort.USUAL
            self._call = yield from relay(
                analyse_info(_on_turn(self.info), effort, seed=self._seed),
                lambda early: guessed and _joined(early, guessed, _CALL_SHARE * early.progress),
            )
        table = yield from relay(Job(partial(self._sampling.run, bid, within)), self._answer)
        yield Round(self._answer(table))

    def _answer(self, table: BidTable) -> Bidding:
        assert self._call
        pairs = zip(table.bids, (self.latest or table).bids, strict=True)
        table = replace(table, bids=tuple(max(pair, key=lambda w: w.deals) for pair in pairs))
        table = replace(table, chosen=table.at(table.chosen.bid))
        self.latest = _joined(self._call, table, _CALL_SHARE + (1 - _CALL_SHARE) * table.progress)
        return self.latest


def _on_turn(info: InfoSet) -> InfoSet:
    """A call can be judged only after the earlier ones. If none is given, they were passes."""
    passes = (None,) * (info.seat - 1)
    return info if info.state.acts else replace(info, state=replace(info.state, acts=passes))


def _joined(call: Analysis, table: BidTable, progress: float) -> Bidding:
    choices = tuple(replace(each, up_to=_up_to(each.act, call, table)) for each in call.choices)
    return replace(Bidding(**vars(call) | vars(table)), choices=choices, progress=progress)


def _up_to(bid: Act, call: Analysis, table: BidTable) -> Call:
    """He goes on from this bid for as long as winning the bidding is worth more than defending."""
    if not isinstance(bid, Contract):
        return None
    if bid == MISERE or call.state.auction.after(bid).winner:
        return bid
    defending = call.defending.whists.value if call.defending else 0
    contracts = [worth for worth in table.bids if worth.bid != MISERE]
    higher = contracts[[worth.bid for worth in contracts].index(bid) + 1 :]
    return [bid, *(w.bid for w in takewhile(lambda w: w.value > defending, higher))][-1]


@dataclass(frozen=True)
class _Believed:
    """A dealer who gives the others hands with which they would have called as they did."""

    info: InfoSet
    seed: tuple[int, ...]

    def steps(self) -> Steps[Masks]:
        rng = np.random.default_rng(self.seed)
        return (yield from believed(self.info, opinion(self.info).homes, DEALS_A_PART, rng)).dealt
