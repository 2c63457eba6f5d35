"""Puts what a player says of a contract under way into a `Situation`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from cardprob.core.arguments import Between
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.preferans.auction import Auction, Bid
from cardprob.preferans.contracts import MISERE, Contract, Seat
from cardprob.preferans.pack import TRICKS, Hand
from cardprob.preferans.play import Table
from cardprob.preferans.scoring import Rules, lowest_bid

MOST_DEALS = 20_000
Effort = Annotated[int, Between(8, MOST_DEALS)]  # Deals.


def winning_bid(auction: Auction, declarer: Seat, contract: Contract, rules: Rules) -> Bid:
    """Without the calls, the lowest that he can have won with."""
    if not auction.calls:
        return Bid(declarer, MISERE if contract == MISERE else lowest_bid(rules))
    if not (won := replace(auction, rules=rules).winner):
        raise InputError("The calls do not end in a winning bid. Give them all, to the last pass.")
    if won.seat is not declarer:
        raise InputError(
            "By these calls hand {n} is declarer, not hand {other}.",
            n=int(won.seat),
            other=int(declarer),
        )
    return won


def as_dealt(hand: Hand, seat: Seat, contract: Contract, played: Sequence[Card]) -> Hand:
    """A player's ten cards, also if he names only those that he still holds."""
    whole = Hand({*hand, *Table(contract.game.trump, turn=0).played_by(played)[seat - 1]})
    return whole if len(hand) < len(whole) == TRICKS else hand
