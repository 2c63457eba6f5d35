"""The pack of 52, the four seats, and holdings as bit masks."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import Self

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.hands import Cards

SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
MAJORS, MINORS = SUITS[:2], SUITS[2:]
RANKS = tuple(reversed(Rank))
PACK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)

THIRTEEN = len(RANKS)
ALL_POINTS = 40
WHOLE_SUIT = (1 << THIRTEEN) - 1


class Seat(StrEnum):
    NORTH = "N"
    EAST = "E"
    SOUTH = "S"
    WEST = "W"


SIDES = WE, THEY = (Seat.NORTH, Seat.SOUTH), (Seat.EAST, Seat.WEST)


class Hand(Cards):
    """Cards in no order. A hand prints as spades.hearts.diamonds.clubs, high cards first."""

    ORDER = SUITS
    __slots__ = ()

    @classmethod
    def _of_masks(cls, masks: Iterable[int]) -> Self:
        hand = cls.__new__(cls)
        hand._cards = tuple(chain.from_iterable(map(_holding, SUITS, masks)))
        return hand


def mask_of(ranks: Iterable[Rank]) -> int:
    """A holding with a bit for each card, the two lowest."""
    return sum(1 << rank - Rank.TWO for rank in ranks)


def hand_of(masks: Iterable[int]) -> Hand:
    """Masks cannot hold a card twice or out of order, so the slow checks of `Hand` are left out."""
    return Hand._of_masks(masks)


@cache
def _holding(suit: Suit, mask: int) -> tuple[Card, ...]:
    return tuple(card for card in PACK if card.suit is suit and mask >> card.rank - Rank.TWO & 1)


def check_size(hand: Hand) -> Hand:
    if len(hand) > THIRTEEN:
        raise InputError("A hand has 13 cards; {hand} has {n}.", hand=str(hand), n=len(hand))
    return hand


def check_vacant(vacant: tuple[int, ...]) -> None:
    if len(vacant) != 2 or not all(0 <= places <= THIRTEEN for places in vacant):
        raise InputError("West and East each have from 0 to 13 vacant places.")
