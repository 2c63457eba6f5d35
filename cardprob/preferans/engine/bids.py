"""Ten cards: the call from `analyse`, and beside it the worth of winning at each bid."""

from dataclasses import dataclass, replace
from functools import partial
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
        return Job(partial(self.rounds, bid, USUAL_MARGIN))

    def rounds(self, bid: Contract, within: float) -> Rounds[Bidding]:
        if not self._call:
            # A call can be judged only after the earlier ones. If none is given, they were passes.
            state = self.info.state
            passes = () if state.acts else (None,) * (self.info.seat - 1)
            info = replace(self.info, state=replace(state, acts=(*state.acts, *passes)))
            limit: Call = (yield Round(None, [_Limit(info)]))[0]
            guessed = self._sampling.guessed(bid)
            job = analyse_info(
                info, Effort.DEEP if within < USUAL_MARGIN else Effort.USUAL, seed=self._seed
            )
            call = yield from relay(
                job,
                lambda early: (
                    guessed and _joined(_up_to(early, limit), guessed, _CALL_SHARE * early.progress)
                ),
            )
            self._call = _up_to(call, limit)
        table = yield from relay(Job(partial(self._sampling.run, bid, within)), self._answer)
        yield Round(self._answer(table))

    def _answer(self, table: BidTable) -> Bidding:
        assert self._call
        pairs = zip(table.bids, (self.latest or table).bids, strict=True)
        table = replace(table, bids=tuple(max(pair, key=lambda w: w.deals) for pair in pairs))
        table = replace(table, chosen=table.at(table.chosen.bid))
        self.latest = _joined(self._call, table, _CALL_SHARE + (1 - _CALL_SHARE) * table.progress)
        return self.latest


def _joined(call: Analysis, table: BidTable, progress: float) -> Bidding:
    return Bidding(**vars(call) | vars(table) | {"progress": progress})


def _up_to(call: Analysis, limit: Call) -> Analysis:
    """Only the lowest bid is followed by others."""
    lowest = next((bid for bid in call.state.auction.open_bids if bid != MISERE), None)
    ends = (limit if each.act == lowest else each.act for each in call.choices)
    pairs = zip(call.choices, ends, strict=True)
    choices = (
        replace(each, up_to=end if isinstance(end, Contract) else None) for each, end in pairs
    )
    return replace(call, choices=tuple(choices))


@dataclass(frozen=True)
class _Limit:
    """A part: the last bid that the network would make, if one rival kept outbidding him."""

    info: InfoSet

    def steps(self) -> Steps[Call]:
        state, limit = self.info.state, None
        while turn := state.auction.turn:
            lowest = next((bid for bid in state.auction.open_bids if bid != MISERE), None)
            if turn is self.info.seat:
                wanted = opinion(replace(self.info, state=state)).candidates[0].equals[0]
                if not lowest or (limit and not wanted):
                    break
                limit = lowest
            state = state.after(lowest if turn in (self.info.seat, self._rival()) else None)
            yield None
        return limit

    def _rival(self) -> Seat:
        """Another player who bid and has not passed, or else the next who has yet to speak."""
        last = {turn.seat: turn.call for turn in self.info.state.auction.turns}
        others = [Seat((self.info.seat + step) % len(Seat) + 1) for step in range(2)]
        return max(others, key=lambda seat: (bool(last.get(seat)), seat not in last))


@dataclass(frozen=True)
class _Believed:
    """A dealer who gives the others hands with which they would have called as they did."""

    info: InfoSet
    seed: tuple[int, ...]

    def steps(self) -> Steps[Masks]:
        rng = np.random.default_rng(self.seed)
        return (yield from believed(self.info, opinion(self.info).homes, DEALS_A_PART, rng)).dealt
