"""The bidding: whose turn it is, what he may call, and who has won."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans.rules.contracts import BIDS, MISERE, Contract, Game, Seat
from cardprob.preferans.rules.house import Rules, lowest_bid

Call = Contract | None  # None is a pass.


class Bid(NamedTuple):
    seat: Seat
    contract: Contract


class Turn(NamedTuple):
    seat: Seat
    call: Call
    open_bids: tuple[Contract, ...]  # Those that he could have made.
    contested: bool  # Somebody had bid before.


class _Stage(NamedTuple):
    """`waiting` are those who have not passed, in their order from the one on turn."""

    rules: Rules
    waiting: tuple[Seat, ...] = tuple(Seat)
    bids: tuple[Bid, ...] = ()

    @property
    def is_over(self) -> bool:
        return len(self.waiting) <= bool(self.bids)

    @property
    def open_bids(self) -> tuple[Contract, ...]:
        if self.is_over or MISERE in (own := self._own_bids()):
            return ()
        bids = [bid for bid in self._high_enough() if not (own and bid.game is Game.MISERE)]
        steps = () if self.rules.jumps or not bids else (*self._steps(), MISERE)
        return tuple(bid for bid in bids if not steps or bid in steps)

    def after(self, call: Call) -> "_Stage":
        seat, *others = self.waiting
        if call is None:
            return _Stage(self.rules, tuple(others), self.bids)
        return _Stage(self.rules, (*others, seat), (*self.bids, Bid(seat, call)))

    def objection(self, call: Call) -> InputError | None:
        if self.is_over:
            return InputError("The bidding is over, so no call can follow.")
        if call is None:
            return None
        own = self._own_bids()
        if MISERE in own:
            return InputError("Who has called misère can only pass.")
        if call == MISERE and own:
            return InputError("Misère must be a player's first call.")
        if call not in (enough := self._high_enough()):
            if self.bids:
                return InputError("{bid} does not beat {other}.", bid=call, other=self.bids[-1][1])
            return InputError("By these rules the bidding starts at {bid}.", bid=enough[0])
        if not (self.rules.jumps or call in (MISERE, *self._steps())):
            return InputError("{bid} is a jump, and these rules allow none.", bid=call)
        return None

    def _own_bids(self) -> list[Contract]:
        return [bid.contract for bid in self.bids if bid.seat is self.waiting[0]]

    def _high_enough(self) -> tuple[Contract, ...]:
        if not self.bids:
            return BIDS[BIDS.index(lowest_bid(self.rules)) :]
        seat, highest = self.bids[-1]
        in_time = self.rules.early_repeat or len(self.waiting) < len(Seat)
        may_repeat = self.waiting[0] < seat and highest != MISERE and in_time
        return BIDS[BIDS.index(highest) + (not may_repeat) :]

    def _steps(self) -> list[Contract]:
        """The bids that are no jump: the next one up, and the repeat."""
        first, *higher = (bid for bid in self._high_enough() if bid != MISERE)
        return [first, *higher[: bool(self.bids) and first == self.bids[-1].contract]]


def bid_or_lowest(bid: Contract | None, rules: Rules) -> Contract:
    """A bid below the lowest that the house allows is refused."""
    lowest = lowest_bid(rules)
    if bid and BIDS.index(bid) < BIDS.index(lowest):
        raise InputError("By these rules the bidding starts at {bid}.", bid=lowest)
    return bid or lowest


def winning_bid(
    auction: "Auction", declarer: Seat, rules: Rules, bid: Contract | None = None
) -> Bid:
    """Refuses calls that do not make this seat declarer, or that end in another bid."""
    if not (won := Auction(auction.calls, rules).winner):
        raise InputError("The calls do not end in a winning bid. Give them all, to the last pass.")
    if won.seat is not declarer:
        raise InputError(
            "By these calls hand {n} is declarer, not hand {other}.",
            n=int(won.seat),
            other=int(declarer),
        )
    if bid not in (None, won.contract):
        raise InputError("The calls do not end in a winning bid of {bid}.", bid=bid)
    return won


@dataclass(frozen=True)
class Auction:
    """The calls so far, from first hand on. The earlier hand may repeat the later one's bid.

    >>> from cardprob.preferans import read_contract
    >>> six_spades, six_clubs = read_contract("6s"), read_contract("6c")
    >>> print(*Auction((six_spades, six_clubs, None, six_clubs, None)).winner)
    1 6c
    """

    calls: tuple[Call, ...] = ()
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        self._stage  # noqa: B018  (Going through the calls checks them.)

    @property
    def turn(self) -> Seat | None:
        return None if self._stage.is_over else self._stage.waiting[0]

    @property
    def winner(self) -> Bid | None:
        """None while the bidding goes on, and after three passes."""
        return self._stage.bids[-1] if self._stage.is_over and self._stage.bids else None

    @property
    def open_bids(self) -> tuple[Contract, ...]:
        """For the player on turn, from the lowest."""
        return self._stage.open_bids

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        made = zip(self._stages, self.calls, strict=False)
        return tuple(Turn(s.waiting[0], call, s.open_bids, bool(s.bids)) for s, call in made)

    def after(self, call: Call) -> "Auction":
        if objection := self._stage.objection(call):
            raise objection
        # The earlier calls need not be gone through again.
        auction, stages = copy(self), [*self._stages, self._stage.after(call)]
        vars(auction).update(calls=(*self.calls, call), _stages=stages)
        vars(auction).pop("turns", None)
        return auction

    @property
    def _stage(self) -> _Stage:
        return self._stages[-1]

    @cached_property
    def _stages(self) -> list[_Stage]:
        stages = [_Stage(self.rules)]
        for call in self.calls:
            if objection := stages[-1].objection(call):
                raise objection
            stages.append(stages[-1].after(call))
        return stages
