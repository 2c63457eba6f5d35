"""Reads the short words: a card, a game, a contract, a seat."""

import re
from contextlib import suppress

from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.notation.hands import read_any, read_cards
from cardprob.preferans.notation.tokens import SUIT_SPELLINGS, tokenize
from cardprob.preferans.rules.contracts import MISERE, Contract, Game, Seat
from cardprob.preferans.rules.pack import SUITS, Hand

GAME_SPELLINGS = {Game(suit): spelling for suit, spelling in SUIT_SPELLINGS.items()}
GAME_SPELLINGS[Game.CLUBS] += "|т"
GAME_SPELLINGS[Game.NO_TRUMP] = r"nt?|no[ -]?trumps?|б/?к|без ?козыр[а-я]{1,3}"
GAME_SPELLINGS[Game.MISERE] = r"m|mis[eè]re|м|мизер"

_SEATS = {
    Seat.FIRST: r"1|i|first|первая",
    Seat.SECOND: r"2|ii|second|вторая",
    Seat.THIRD: r"3|iii|third|третья",
}


def read_card(text: str) -> Card:
    """One card with its suit, such as As, ♦10 or Тп."""
    text = tidy(text)
    with suppress(InputError):
        reading = read_any(text)
        if len(reading.cards) == 1 and not reading.low_cards:
            return next(iter(reading.cards))
    raise InputError("“{text}” is not one card. Write it as As or ♠A.", text=text)


def read_play(text: str) -> tuple[Card, ...]:
    """Cards in the order of play, parted by spaces, commas or dots."""
    return tuple(map(read_card, re.findall(r"[^\s,.;]+", tidy(text))))


def read_turned(text: str) -> tuple[Card, ...]:
    """The talon's cards from left to right, also where they are written as a hand is.

    >>> print(*read_turned("7d Ks"), *read_turned("...7A"))
    7d Ks 7h Ah
    """
    if len(holdings := tidy(text).split(".")) != len(SUITS):
        return read_play(text)
    by_suit = zip(SUITS, holdings, strict=True)
    ranks = ((suit, rank) for suit, held in by_suit for rank in re.findall(r"10|[^\s-]", held))
    return tuple(read_card(suit.symbol + rank) for suit, rank in ranks)


def read_holding(text: str) -> tuple[Rank, ...]:
    """The ranks of one suit, from the top. An x is the lowest that is free.

    >>> [rank.letter for rank in read_holding("[Т Д 10 х]")]
    ['A', 'Q', 'T', '7']
    """
    inside = tidy(text).strip("[]")
    marked = any(token.suit for token in tokenize(inside))
    cards = read_cards(inside if marked else f"♠{inside}").cards
    if len({card.suit for card in cards}) != 1:
        raise InputError("“{text}” is not a holding in one suit. Write it as AQ9.", text=text)
    return tuple(card.rank for card in cards)


def read_suit(text: str) -> Suit:
    if (game := _game(tidy(text))) and game.trump:
        return game.trump
    raise InputError("“{text}” is not a suit. Choose s, c, d or h.", text=text)


def read_loose_cards(text: str) -> Hand:
    """A few cards, written as a discard is: "Kd 7h", "♦K ♥7" or "..K.7"."""
    return read_any(text).cards


def read_game(text: str) -> Game:
    if game := _game(tidy(text)):
        return game
    raise InputError("“{text}” is not a game. Choose s, c, d, h, nt or misere.", text=text)


def read_contract(text: str) -> Contract:
    """
    >>> print(*map(read_contract, ["6♠", "7 пик", "8БК", "7-черв", "мизер"]))
    6s 7s 8nt 7h misere
    """
    level, name = re.findall(r"^(\d{0,2})[\s-]*(.*)", tidy(text), re.DOTALL)[0]
    game = _game(name)
    if game is Game.MISERE and not level:
        return MISERE
    if game and level:
        return Contract(int(level), game)
    raise InputError("“{text}” is not a contract. Write it as 6s, 8nt or misere.", text=text)


def read_seat(text: str) -> Seat:
    for seat, spelling in _SEATS.items():
        if re.fullmatch(rf"({spelling})( hand| рука)?", tidy(text), re.IGNORECASE):
            return seat
    raise InputError("“{text}” is not a seat. Choose 1, 2 or 3.", text=text)


def _game(name: str) -> Game | None:
    return next(
        (g for g, spelt in GAME_SPELLINGS.items() if re.fullmatch(spelt, name, re.IGNORECASE)), None
    )
