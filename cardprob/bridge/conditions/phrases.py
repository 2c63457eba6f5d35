"""The ways to write a single statement, each with its meaning."""

import re
from collections.abc import Callable

from cardprob.bridge.conditions import meanings as m
from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.statements import Condition
from cardprob.core.text import word

_RANGE, _SURE = f"(?P<range>{s.RANGE})", f"(?P<range>{s.SURE_RANGE})"
_SUIT, _UNIT = f"(?P<suit>{s.SUIT})", f"(?P<unit>{s.UNIT})"
_IN_A_SUIT = rf"(?:\s+(?:in|в)\s+{_SUIT})?"
_NO = r"(?:(?P<no>no|without|doesn['’]t have|does not have|нет|без)\s+)?(?:the\s+|an?\s+)?"
_SHORT, _UNDER_TWO = f"(?P<short>{word(*s.SHORT_NAMES)})", word(*s.SHORT_NAMES[:2])
_CARDS_IN = r"(?:(?:-|\s*)(?:cards?|карт[аы]?)(?:\s+(?:in|в))?)?"
_TAIL = (
    rf"(?:\s+(?P<tail>{word('or (?:more|fewer|less)', 'и(?:ли)? (?:больше|меньше)')})(?!\s+than))?"
)
_MAJOR_OR_MINOR = word("(?P<major>major|мажоре?)", "minor|миноре?")
_HONOUR, _LENGTH = "[akqjtткдв]", r"(?:1[0-3]|[0-9xх])"
_RANKS = rf"(?:10|[2-9]|{_HONOUR})+(?![\w+]|\s*-\s*\d)"
_ONE_HONOUR = rf"{s.SIGN}{_HONOUR}(?!\w)|{_HONOUR}{s.SIGN}"
_NOT_A_RANGE_OF_ITS_OWN = r"(?!\s*[<>=≤≥])"

# The longest match wins, and among equals the first.
_READERS: dict[str, Callable[[m.Match, m.Seats], Condition | None]] = {
    rf"{_LENGTH}([-=]){_LENGTH}\1{_LENGTH}\1{_LENGTH}(?!\w)|[0-9][0-9xх]{{3}}(?!\w)": m.pattern,
    r"(?:4-4|5-[45]|6-[456]|7-[456])(?![\w-])": m.pattern,
    rf"{_NO}(?P<cards>{s.SIGN}{_RANKS}|{_HONOUR}+(?:[shdc](?!\w)|{s.SIGN}))": m.named_cards,
    rf"{_HONOUR}+({s.SIGN})\s*(?:10|[2-9])\1": m.unclear_card,
    rf"(?P<cards>{s.SIGN}(?:10|{_HONOUR})+[xх]+)(?!\w)": m.exact_holding,
    rf"{_SHORT}\s+(?P<cards>{_ONE_HONOUR})": m.exact_holding,
    rf"(?P<cards>{_ONE_HONOUR})\s+{_SHORT}(?!\s+(?:in\s|в\s)?{s.SUIT})": m.exact_holding,
    rf"{_NO}(?P<honour>{s.HONOUR})\s+(?:of\s+)?{_SUIT}": m.card_by_name,
    rf"{_RANGE}\s*{_UNIT}{_NOT_A_RANGE_OF_ITS_OWN}{_IN_A_SUIT}{_TAIL}": m.amount,
    rf"{_UNIT}{_IN_A_SUIT}\s*{_RANGE}": m.amount,
    rf"{_RANGE}{_CARDS_IN}\s*{_SUIT}(?!\w){_NOT_A_RANGE_OF_ITS_OWN}{_TAIL}": m.amount,
    rf"{_SUIT}\s*{_SURE}": m.amount,
    rf"(?!{s.SIGN}){_SUIT}\s+(?P<range>[0-9](?![\w-]))": m.amount,
    rf"(?=[0-9]){_SURE}": m.amount,  # As in "balanced 15-17".
    rf"an?\s+(?P<unit>{s.HONOUR})": m.some,
    rf"(?P<one>{s.NUMBER})\s+(?:or|или)\s+(?P<other>{s.NUMBER})\s*{_SUIT}(?!\w)": m.either_length,
    rf"(?P<n>{s.NUMBER})\+?{_CARDS_IN}\s*{_MAJOR_OR_MINOR}": m.in_a_major,
    rf"(?:(?P<n>[0-9]+)\+?[- ]card\s+)?{word('fit|фит')}{_IN_A_SUIT}": m.fit,
    rf"(?:(?P<longest>{s.LONGEST})|{s.SHORTEST})\s*{_RANGE}": m.extreme,
    r"(?:(?P<semi>semi-?|полу)|(?P<un>un|не))?" + word(r"balanced|равномер\w*"): m.balanced,
    rf"{_NO}{_SHORT}\s+(?:in\s+|в\s+)?{_SUIT}(?!\w|\s*[0-9<>=≤≥])": m.short_suit,
    rf"{_NO}{_SUIT}\s+{_SHORT}": m.short_suit,
    rf"{_NO}(?P<short>{_UNDER_TWO})(?P<other>\s+(?:or|или)\s+(?:a\s+)?{_UNDER_TWO})?": m.shortness,
}
PHRASES = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _READERS.items()]
