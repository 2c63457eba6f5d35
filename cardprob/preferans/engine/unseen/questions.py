"""Puts what a player says of a contract under way into a `Situation`."""

from collections.abc import Sequence
from typing import Annotated

from cardprob.core.arguments import Between
from cardprob.core.cards import Card
from cardprob.preferans.rules.contracts import Contract, Seat
from cardprob.preferans.rules.pack import TRICKS, Hand
from cardprob.preferans.rules.play import Table

LEAST_DEALS, MOST_DEALS = 8, 20_000
Effort = Annotated[int, Between(LEAST_DEALS, MOST_DEALS)]  # Deals.


def as_dealt(hand: Hand, seat: Seat, contract: Contract, played: Sequence[Card]) -> Hand:
    """A player's ten cards, also if he names only those that he still holds."""
    whole = Hand({*hand, *Table(contract.game.trump, turn=0).played_by(played)[seat - 1]})
    return whole if len(hand) < len(whole) == TRICKS else hand
