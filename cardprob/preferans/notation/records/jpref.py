"""JPref's deal on one line: three hands, the talon, and which hand is first, counted from 0."""

import re

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.notation import read_loose_cards
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import TRICKS

_START = re.compile(r"(deal\s*:\s*)?(?=[♠♣♦♥])", re.IGNORECASE)
_SUIT = re.compile(r"[♠♣♦♥][^♠♣♦♥]*")
_LONG_SUIT = re.compile(r"[♠♣♦♥](?:10|[7-9XTJQKA]){3}")  # Every hand has one.


def is_jpref(text: str) -> bool:
    """It is meant as such a deal. No line of play and no title has so many long suits."""
    text = tidy(text, len(text))
    return bool(_START.match(text)) and len(_LONG_SUIT.findall(text)) >= len(Seat)


def jpref_parts(text: str) -> list[str]:
    """The hands from the first on, and then the talon. What follows an arrow is skipped.

    JPref parts them by two spaces, which a forum may show as one. So their cards are counted.

    >>> jpref_parts("deal: ♠79QA ♣8QK ♦A ♥9J  ♠8K ♣79JA ♦8XK ♥8  ♠XJ ♣X ♦79JQ ♥XQK  ♥7A  1 -> 6")
    ['♠8K ♣79JA ♦8XK ♥8', '♠XJ ♣X ♦79JQ ♥XQK', '♠79QA ♣8QK ♦A ♥9J', '♥7A']
    """
    deal = tidy(text, len(text)).partition("->")[0].strip()
    found = re.fullmatch(r"(?P<cards>.*)\s(?P<first>[012])", deal)
    parts = [""]
    for suit in _SUIT.findall(found["cards"]) if found else ():
        parts[-1] += suit
        parts += [""] * (len(read_loose_cards(parts[-1].replace("X", "10"))) == TRICKS)
    if not found or len(parts) != len(Seat) + 1 or not parts[-1]:
        raise InputError(
            "A deal from JPref is three hands of ten cards, the talon, and then 0, 1 or 2 for the "
            "first hand."
        )
    *hands, talon = (part.strip() for part in parts)
    first = int(found["first"])
    return [*hands[first:], *hands[:first], talon]
