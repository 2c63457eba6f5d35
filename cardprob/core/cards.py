"""Suits, ranks and cards. Which ranks are in the pack, and the order of suits, is up to a game."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Suit(StrEnum):
    SPADES = "s"
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"

    @property
    def symbol(self) -> str:
        return {"s": "♠", "c": "♣", "d": "♦", "h": "♥"}[self]


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return "23456789TJQKA"[self - Rank.TWO]


@dataclass(frozen=True, slots=True)
class Card:
    """A card prints as rank and suit.

    >>> print(Card(Suit.SPADES, Rank.ACE))
    As
    """

    suit: Suit
    rank: Rank

    def __str__(self) -> str:
        return self.rank.letter + self.suit
