"""The vocabulary of events, in English and Russian, as regular expressions."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from cardprob.core.cards import Rank, Suit
from cardprob.core.text import word
from cardprob.preferans.events.statements import LONGEST
from cardprob.preferans.notation.tokens import SUIT_SPELLINGS

Key = TypeVar("Key")


def spelt(text: str, spellings: Mapping[Key, str]) -> list[Key]:
    """What the words of a text stand for."""
    return [
        key
        for key, spelling in spellings.items()
        if re.search(rf"(?<![^\W\d]){word(spelling)}", text, re.IGNORECASE)
    ]


AND = rf"\s*(?:,|{word('and|и')})\s*"
OR = r"\s+(?:or|или)\s+"

SUITS = {**SUIT_SPELLINGS, Suit.CLUBS: SUIT_SPELLINGS[Suit.CLUBS] + "|т"}
SUIT = word(*SUITS.values())
SOME_SUIT = rf"(?P<suit>{word('any(?: suit)?|a suit|любая(?: масть)?|маст[ьи]')}|{SUIT})"

RANK_NAMES = {
    Rank.ACE: "aces?|туз[аы]?",
    Rank.KING: "kings?|корол[ьяи]",
    Rank.QUEEN: "queens?|дам[аы]",
    Rank.JACK: "jacks?|валет[аы]?|вальт[аы]",
    Rank.TEN: "tens?|десятк[аи]",
    Rank.NINE: "nines?|девятк[аи]",
    Rank.EIGHT: "eights?|восьм[её]рк[аи]",
    Rank.SEVEN: "sevens?|сем[её]рк[аи]",
}
SUIT_NAMES = {
    (Suit.SPADES,): r"spades?|пик\w*",
    (Suit.CLUBS,): r"clubs?|треф\w*|крест\w*",
    (Suit.DIAMONDS,): r"diamonds?|буб\w*",
    (Suit.HEARTS,): r"hearts?|черв\w*",
    (Suit.SPADES, Suit.CLUBS): r"black|ч[её]рн\w+",
    (Suit.DIAMONDS, Suit.HEARTS): r"red|красн\w+",
}
_RANK_NAME, _SUIT_NAME = word(*RANK_NAMES.values()), word(*SUIT_NAMES.values())
NAMED_CARDS = (
    rf"(?:(?:{_RANK_NAME}|10|[9akqjткдв])\s+(?:of\s+)?{_SUIT_NAME}"
    rf"|(?:(?:both|об[ае])\s+)?{_SUIT_NAME}\s+{_RANK_NAME})"
)

_RANK = r"(?:10|[789akqjtxткдвх])"
_RANKS = rf"{_RANK}+(?![\w+]|\s*[-:]\s*\d)"  # Not the 7 of the split "♠ 7-1".
_MORE_RANKS = rf"\s+(?!в\s+(?:одной|разных|бланке)){_RANKS}"  # That "в" is no jack.
_SUIT_LETTER = r"[♠♣♦♥scdhптбч](?!\w)"
CARD = rf"(?:{NAMED_CARDS}|[♠♣♦♥]{_RANK}(?!\w)|{_RANK}{_SUIT_LETTER})"
HOLDING = rf"(?:{NAMED_CARDS}|[♠♣♦♥]\s*{_RANKS}(?:{_MORE_RANKS})*|{_RANK}+{_SUIT_LETTER})"
HOLDINGS = rf"{HOLDING}(?:\s*{HOLDING})*"

RELATIONS: dict[str, Callable[[int], tuple[int, int]]] = {
    r">=|≥|at least|не меньше|не менее": lambda n: (n, LONGEST),
    r"<=|≤|at most|не больше|не более": lambda n: (0, n),
    r">|more than|больше": lambda n: (n + 1, LONGEST),
    r"<|fewer than|меньше": lambda n: (0, n - 1),
    r"==?|exactly|ровно": lambda n: (n, n),
}
RELATION = rf"(?P<relation>{'|'.join(RELATIONS)})"
OR_MORE = r"(?P<more>\+|\s+(?:or more|и больше|или больше))"

NO = "no|нет"
VOID = r"(?:a )?void|ренонса?"
NUMBERS = {
    0: rf"{NO}|ноль|(?:{VOID})(?: in| в)?",
    1: "one|одн[аой]+",
    2: "two|дв(?:е|ух)",
    3: "three|тр(?:и|[её]х)",
    4: "four|четыр(?:е|[её]х)",
    5: "five|пят[ьи]",
    6: "six|шест[ьи]",
    7: "seven|сем[ьи]",
}
NUMBER = rf"(?:\d(?!\d)|{word(*NUMBERS.values())})"
SPLIT = r"(\d)\s*([-:])\s*(\d)(?!\d)"

GUARDS = {
    1: r"(?:a )?singleton|бланк\w*|в бланке",
    2: r"(?:a )?doubleton|втор\w+",
    3: r"third|трет\w+",
    4: r"fourth|четв[её]рт\w+",
    5: r"fifth|пят[аы]\w",
    6: r"sixth|шест[аоы]\w",
}
BARE, LONGER = r"bare|гол[аы]\w", r"longer|длиннее"
GUARD = word(*GUARDS.values(), BARE)
PLURAL = r"\bare\b|(?:ые|ьи)\b"
