"""The bidding: whose turn it is, what he may call, and who has won."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.preferans.contracts import BIDS, MISERE, Contract, Seat

Call = Contract | None  # None is a pass.


class Bid(NamedTuple):
    seat: Seat
    contract: Contract


class _Stage(NamedTuple):
    """`waiting` are those who have not passed, in their order from the one on turn."""

    waiting: tuple[Seat, ...] = tuple(Seat)
    bids: tuple[Bid, ...] = ()

    @property
    def is_over(self) -> bool:
        return len(self.waiting) <= bool(self.bids)

    def after(self, call: Call) -> "_Stage":
        seat, *others = self.waiting
        if call is None:
            return _Stage(tuple(others), self.bids)
        return _Stage((*others, seat), (*self.bids, Bid(seat, call)))

    def objection(self, call: Call) -> InputError | None:
        if self.is_over:
            return InputError("The bidding is over, so no call can follow.")
        if call is None or not self.bids:
            return None
        seat, highest = self.waiting[0], self.bids[-1]
        own = [bid.contract for bid in self.bids if bid.seat is seat]
        if MISERE in own:
            return InputError("Who has called misère can only pass.")
        if call == MISERE and own:
            return InputError("Misère must be a player's first call.")
        may_repeat = seat < highest.seat and call != MISERE
        if BIDS.index(call) + may_repeat <= BIDS.index(highest.contract):
            return InputError("{bid} does not beat {other}.", bid=call, other=highest.contract)
        return None


@dataclass(frozen=True)
class Auction:
    """The calls so far, from first hand on. The earlier hand may repeat the later one's bid.

    >>> from cardprob.preferans import read_contract
    >>> six_spades, six_clubs = read_contract("6s"), read_contract("6c")
    >>> print(*Auction((six_spades, six_clubs, None, six_clubs, None)).winner)
    1 6c
    """

    calls: tuple[Call, ...] = ()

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
        return tuple(bid for bid in BIDS if not self._stage.objection(bid))

    def after(self, call: Call) -> "Auction":
        return replace(self, calls=(*self.calls, call))

    @cached_property
    def _stage(self) -> _Stage:
        stage = _Stage()
        for call in self.calls:
            if objection := stage.objection(call):
                raise objection
            stage = stage.after(call)
        return stage
