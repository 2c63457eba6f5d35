"""Reads hands and holdings as bridge players type them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from cardprob.bridge.pack import RANKS, SUITS, Hand, Seat, check_size
from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.text import VOID_WORDS, tidy

Key = TypeVar("Key")

SUIT_NAMES = {
    Suit.SPADES: "spades?|пик[а-я]{0,3}",
    Suit.HEARTS: "hearts?|черв[а-я]{0,3}",
    Suit.DIAMONDS: "diamonds?|буб[а-я]{0,4}",
    Suit.CLUBS: "clubs?|треф[а-я]{0,3}",
}

_MARKS = {suit: f"{SUIT_NAMES[suit]}|{suit.symbol}|!?{suit}" for suit in SUITS}
_MARK = re.compile(f"({'|'.join(_MARKS.values())})", re.IGNORECASE)
_RUSSIAN = dict(zip("ТАКДВ", (Rank.ACE, Rank.ACE, Rank.KING, Rank.QUEEN, Rank.JACK), strict=True))
_RANKS = {"10": Rank.TEN, **{rank.letter: rank for rank in RANKS}, **_RUSSIAN}


class Holding(NamedTuple):
    ranks: tuple[Rank, ...]
    small: int  # Its x's.


class Reading(NamedTuple):
    cards: Hand
    low_cards: Hand  # Those of them that an x was taken for.


def read_hand(text: str) -> Hand:
    """Up to 13 cards. An x is the lowest free card of its suit.

    >>> read_hand("♠AQ10 ♥— ♦Kxx ♣987"), read_hand("SAQTDK32C987") == read_hand("AQT - K32 987")
    (read_hand('AQT..K32.987'), True)
    """
    return check_size(read_hands({None: text})[None].cards)


def read_named_cards(text: str) -> Hand:
    """A tidy text with no x, as in a record. This is quicker than `read_hand`."""
    suits = _holdings(text.strip())
    return check_size(Hand(Card(suit, rank) for suit, holding in suits for rank in holding.ranks))


def read_hands(texts: Mapping[Key, str]) -> dict[Key, Reading]:
    """Hands of one deal: no card may be in two, and an x is a card that none of them names."""
    holdings = {key: _holdings(tidy(text)) for key, text in texts.items()}
    named = {
        key: Hand(Card(suit, rank) for suit, holding in suits for rank in holding.ranks)
        for key, suits in holdings.items()
    }
    taken = Hand(card for hand in named.values() for card in hand)
    readings = {}
    for key, suits in holdings.items():
        low = Hand()
        for suit, holding in suits:
            ranks = _lowest(holding.small, (taken | low).holding(suit))
            low |= Hand(Card(suit, rank) for rank in ranks)
        taken |= low
        readings[key] = Reading(named[key] | low, low)
    return readings


def read_holdings(north: str, south: str) -> tuple[tuple[Rank, ...], tuple[Rank, ...]]:
    """Two holdings in one suit, from the top. The x's are the lowest cards that neither names.

    >>> [[rank.letter for rank in held] for held in read_holdings("A J 9", "xx2")]
    [['A', 'J', '9'], ['4', '3', '2']]
    """
    upper, lower = map(_one_suit, (north, south))
    named = [*upper.ranks, *lower.ranks]
    if twice := [rank for rank in named if named.count(rank) > 1]:
        raise InputError("{card} appears twice.", card=twice[0].letter)
    low = _lowest(upper.small + lower.small, named)
    return (
        tuple(sorted([*upper.ranks, *low[lower.small :]], reverse=True)),
        tuple(sorted([*lower.ranks, *low[: lower.small]], reverse=True)),
    )


def low_ranks(north: str, south: str) -> list[Rank]:
    """The cards that `read_holdings` takes the x's for, from the top."""
    upper, lower = map(_one_suit, (north, south))
    return _lowest(upper.small + lower.small, [*upper.ranks, *lower.ranks])[::-1]


def read_holding(text: str) -> Holding:
    signs = re.findall(r"10|[^\s,;:.|/_-]", tidy(text).upper())
    _check_alphabet(text)
    if unknown := [sign for sign in signs if sign not in _RANKS and sign not in "XХ×"]:
        raise InputError(
            "“{text}” in “{word}” is not a card or a suit.", text=unknown[0], word=text
        )
    ranks = tuple(_RANKS[sign] for sign in signs if sign in _RANKS)
    return Holding(ranks, len(signs) - len(ranks))


def read_seats(text: str) -> set[Seat]:
    if set(text.upper()) - set(Seat):
        raise InputError("“{text}” is not a list of seats such as EW.", text=text)
    return set(map(Seat, text.upper()))


def suit_named(text: str) -> Suit:
    return next(suit for suit in SUITS if re.fullmatch(_MARKS[suit], text, re.IGNORECASE))


def _one_suit(text: str) -> Holding:
    return read_holding(_MARK.sub("", tidy(text), count=1))


def _holdings(text: str) -> list[tuple[Suit, Holding]]:
    text = re.sub(VOID_WORDS, "-", text, flags=re.IGNORECASE)
    pieces = _MARK.split(text)
    _check_alphabet("".join(pieces[::2]))
    if len(pieces) == 1:
        return [*zip(SUITS, map(read_holding, _four_fields(text)), strict=True)]
    suits, fields = map(suit_named, pieces[1::2]), [read_holding(f.strip()) for f in pieces[::2]]
    if any(fields[0]) and any(fields[-1]):
        raise InputError("“{text}” has no suit.", text=pieces[0].strip())
    # The suit comes before its cards, as in ♠AK, or after each, as in As Ks.
    return [*zip(suits, fields[:-1] if any(fields[0]) else fields[1:], strict=True)]


def _four_fields(text: str) -> Sequence[str]:
    if not text:
        return [""] * len(SUITS)
    for parting in (r"\.", "[;|/]", r"\s*\n\s*", ",", r"\s{2,}", r"\s+"):
        if len(fields := re.split(parting, text)) == len(SUITS):
            return fields
    raise InputError(
        "“{text}” is not four suits. Write it as AKQ.J109.876.5432, or with ♠ ♥ ♦ ♣.", text=text
    )


def _check_alphabet(ranks: str) -> None:
    letters = set(ranks.upper())
    if "Т" in letters and letters & set("QJT"):
        raise InputError("Russian “Т” among Latin letters may be an ace or a ten. Write A or 10.")
    if "T" in letters and (letters & set("ДВ") or ("10" in ranks and not letters & set("AQJ"))):
        raise InputError("Latin “T” may be an ace or a ten here. Write A or 10.")


def _lowest(count: int, taken: Sequence[Rank]) -> list[Rank]:
    free = [rank for rank in Rank if rank not in taken]
    if count > len(free):
        raise InputError("There are more x's than the suit has free cards.")
    return free[:count]
