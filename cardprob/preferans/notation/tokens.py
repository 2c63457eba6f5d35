"""Cuts the text of a hand into ranks, suit marks and punctuation."""

import re
from enum import Enum, auto
from typing import NamedTuple

from cardprob.core.cards import Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.text import VOID_WORDS, tidy

SUIT_SPELLINGS = {
    Suit.SPADES: r"пик[а-я]{0,4}|spades?|[♠^sп]",
    Suit.CLUBS: r"треф[а-я]{0,4}|тр|крест[а-я]{0,4}|clubs?|[♣cс]",
    Suit.DIAMONDS: r"буб[а-я]{0,5}|diamonds?|[♦$dб]",
    Suit.HEARTS: r"черв[а-я]{0,4}|hearts?|[♥@hч]",
}
_RANK_SPELLINGS = {
    Rank.ACE: r"11|туз|[aат]",
    Rank.KING: r"король|[kк4]",
    Rank.QUEEN: r"дама|[qд3]",
    Rank.JACK: r"валет|[jвb2]",
    Rank.TEN: r"10|десятка|[t01]|(?-i:[XХ])",
    Rank.NINE: "9|девятка",
    Rank.EIGHT: "8|восьм[её]рка",
    Rank.SEVEN: "7|сем[её]рка",
}


class Kind(Enum):
    SUIT = auto()
    RANK = auto()
    LOW = auto()  # An x.
    OPEN = auto()
    CLOSE = auto()
    PLUS = auto()
    COLON = auto()
    BREAK = auto()  # Always parts suits.
    COMMA = auto()
    GAP = auto()  # Wider than a space.
    SPACE = auto()
    DASH = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    suit: Suit | None = None
    rank: Rank | None = None
    aside: bool = False  # In the brackets of a discard.


CARDS = (Kind.RANK, Kind.LOW)
BLANKS = (Kind.GAP, Kind.SPACE)

_PUNCTUATION = {
    Kind.LOW: "[xх×]",
    Kind.OPEN: r"[(\[]",
    Kind.CLOSE: r"[)\]]",
    Kind.PLUS: r"\+|(?:прикуп|в прикупе|talon):?",
    Kind.COLON: ":",
    Kind.BREAK: r"[;|/.]|\s*\n\s*",
    Kind.COMMA: ",",
    Kind.GAP: r"\s{2,}|\t",
    Kind.SPACE: r"\s",
    Kind.DASH: f"[-_]+|{VOID_WORDS}",
}
_LEXICON = [
    (re.compile(pattern, re.IGNORECASE), token)
    for pattern, token in [
        *((p, Token(Kind.SUIT, "", suit=suit)) for suit, p in SUIT_SPELLINGS.items()),
        *((p, Token(Kind.RANK, "", rank=rank)) for rank, p in _RANK_SPELLINGS.items()),
        *((p, Token(kind, "")) for kind, p in _PUNCTUATION.items()),
    ]
]


def tokenize(text: str) -> list[Token]:
    # "снос 7б 9ч" at the end is the same as brackets.
    text = re.sub(r"[,;]?\s*(?:снос|discard):?([^()]+)$", r" (\1)", tidy(text), flags=re.IGNORECASE)
    tokens, at = [], 0
    while at < len(text):
        matches = [(m[0], token) for pattern, token in _LEXICON if (m := pattern.match(text, at))]
        if not matches:
            raise _unknown(text, at)
        spelling, token = max(matches, key=lambda match: len(match[0]))
        tokens.append(token._replace(text=spelling))
        at += len(spelling)
    return tokens


def _unknown(text: str, at: int) -> InputError:
    if text[at] in "56":
        return not_in_the_pack(text[at])
    word = next((m[0] for m in re.finditer(r"\w+", text) if m.start() <= at < m.end()), text[at])
    if word == text[at]:
        return InputError("“{text}” is not a card or a suit.", text=word)
    return InputError("“{text}” in “{word}” is not a card or a suit.", text=text[at], word=word)


def not_in_the_pack(spelling: str) -> InputError:
    return InputError("There is no “{text}” in the pack: it runs from 7 to the ace.", text=spelling)
