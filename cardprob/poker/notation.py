"""Reads cards as poker players type them."""

import re

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.text import MOST_CHARACTERS, tidy
from cardprob.poker.pack import RANKS, SUITS, Hand

LOOK_ALIKES = str.maketrans("АаКкСсОо", "AaKkCcOo")  # From a Russian keyboard.

RANK, SUIT = "(?:10|[2-9TJQKA])", "[shdc♠♥♦♣]"
_CARD = re.compile(rf"({RANK})({SUIT})|({SUIT})({RANK})", re.IGNORECASE)
_GAP = re.compile(r"[\s,;.|\[\]()-]*")


def read_hand(text: str) -> Hand:
    """Any number of cards.

    >>> read_hand("[10♥ A♠] kd")
    read_hand('AsKdTh')
    """
    return Hand(read_cards(text))


def read_cards(text: str) -> list[Card]:
    """In the order in which they are written."""
    text, cards, at = latin(text), [], 0
    while (at := _skip(text, at)) < len(text):
        if not (match := _CARD.match(text, at)):
            raise InputError(
                "“{text}” is not a card. Write rank and suit, as in Ah 10d 7♣.",
                text=text[at:].split()[0][:12],
            )
        cards.append(Card(suit_named(match[2] or match[3]), rank_named(match[1] or match[4])))
        at = match.end()
    return cards


def rank_named(text: str) -> Rank:
    return next(rank for rank in RANKS if text.upper() in (rank.letter, str(rank.value)))


def suit_named(text: str) -> Suit:
    return next(suit for suit in SUITS if text.lower() in (suit, suit.symbol))


def latin(text: str, most: int = MOST_CHARACTERS) -> str:
    text = tidy(text, most).translate(LOOK_ALIKES)
    if "Т" in text.upper():
        raise InputError(
            "Poker ranks are Latin, and a Russian “Т” may be an ace or a ten. Write A or 10."
        )
    return text


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at
