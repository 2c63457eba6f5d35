"""The pack as numbers, for arrays: a card is four times its rank, from the deuce, plus its suit."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.hands import Cards

Numbers = NDArray[Any]

SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
RANKS = tuple(reversed(Rank))
PACK = tuple(Card(suit, rank) for suit in SUITS for rank in RANKS)
BY_NUMBER = tuple(Card(suit, rank) for rank in Rank for suit in SUITS)

FLOP, TURN, RIVER = 3, 4, 5  # Cards on the board.

# All 1,326 two-card holdings, the lower card first.
HOLDINGS = np.array(list(combinations(range(len(PACK)), 2)), dtype=np.uint8)
HOLDING_OF = np.zeros((len(PACK), len(PACK)), dtype=np.int64)
HOLDING_OF[*HOLDINGS.T] = HOLDING_OF[*HOLDINGS.T[::-1]] = np.arange(len(HOLDINGS))


class Hand(Cards):
    """Cards in no order. They print from the highest, as AsKhKd."""

    ORDER = SUITS
    __slots__ = ()

    @property
    def from_the_top(self) -> list[Card]:
        return sorted(self, key=lambda card: -card.rank)

    def __str__(self) -> str:
        return "".join(map(str, self.from_the_top))


NO_CARDS = Hand()


def numbers(cards: Iterable[Card]) -> Numbers:
    return np.array([4 * (c.rank - Rank.TWO) + SUITS.index(c.suit) for c in cards], dtype=np.uint8)


def hand_of(cards: Iterable[int]) -> Hand:
    return Hand(BY_NUMBER[card] for card in cards)


def bits(cards: Numbers) -> Numbers:
    """The cards along the last axis, as one number with a bit for each."""
    return np.asarray((np.int64(1) << cards.astype(np.int64)).sum(axis=-1, dtype=np.int64))


def others(cards: Iterable[Card]) -> Numbers:
    return np.delete(np.arange(len(PACK), dtype=np.uint8), numbers(cards))


def check_board(board: Hand, least: int = 0, most: int = RIVER) -> None:
    if len(board) < least:
        raise InputError("The board needs {least} cards, and has {n}.", least=least, n=len(board))
    if len(board) > most:
        raise InputError(
            "The board has {n} cards; here the most is {most}.", n=len(board), most=most
        )
