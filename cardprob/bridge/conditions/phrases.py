"""The single statements of a condition: for each way to write one, what it says of given seats."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.statements import (
    BALANCED,
    NO_LIMIT,
    SEMI_BALANCED,
    SHAPES,
    Amount,
    Condition,
    Lengths,
    Shape,
    pattern_of,
)
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.notation import read_hand, suit_named
from cardprob.bridge.pack import Seat
from cardprob.core.errors import InputError
from cardprob.core.logic import Not
from cardprob.core.text import word

Match = re.Match[str]
Seats = tuple[Seat, ...]


def misread(text: str, at: int) -> InputError:
    return InputError(
        "“{text}” at position {at} is not understood. "
        "Write as in “North balanced 15-17”, “we have 8+ spades” or “West has ♠K”.",
        text=text[:30],
        at=at + 1,
    )


def _range(match: Match) -> tuple[int, int]:
    least, most = s.range_named(match["range"])
    if not least <= most or least >= NO_LIMIT:
        raise misread(match[0], match.start())
    return least, most


def _amount(match: Match, seats: Seats) -> Condition:
    said = match.groupdict()
    measure = Measure(Kind.CARDS if said.get("suit") else Kind.POINTS)
    measure = s.unit_named(said["unit"]) if said.get("unit") else measure
    suit = suit_named(said["suit"]) if said.get("suit") else None
    return Amount(seats, replace(measure, suit=suit), *_range(match))


def _cards(match: Match, seats: Seats) -> Condition:
    # In a condition, a Latin T is always a ten.
    cards = read_hand(re.sub("[tT]", "10", match["cards"]))
    measure = Measure(Kind.CARDS, next(iter(cards)).suit, frozenset(card.rank for card in cards))
    held = 0 if match["no"] else len(cards)
    return Amount(seats, measure, held, held)


def _shape(match: Match, seats: Seats, name: str, fits: Callable[[Lengths], bool]) -> Shape:
    place = {"text": match[0], "at": match.start() + 1}
    if len(seats) > 1:
        raise InputError("“{text}” at position {at} can be said of one hand only.", **place)
    if not (shapes := frozenset(filter(fits, SHAPES))):
        raise InputError("No hand of 13 cards is “{text}”, at position {at}.", **place)
    return Shape((seats[0],), shapes, name)


def _lengths(match: Match, seats: Seats) -> Condition:
    text = match[0].lower().replace("х", "x")
    parts = re.findall(r"\d+|x" if len(text) > 4 else ".", text)
    given = {suit: int(part) for suit, part in enumerate(parts) if part != "x"}
    if "=" in text:
        return _shape(match, seats, text, lambda shape: all(shape[i] == given[i] for i in given))
    wanted = Counter(given.values())
    return _shape(match, seats, "-".join(parts), lambda shape: wanted <= Counter(shape))


def _extreme(match: Match, seats: Seats) -> Condition:
    (least, most), pick = _range(match), max if match["longest"] else min
    name = "longest" if match["longest"] else "shortest"
    shape = _shape(match, seats, name, lambda shape: least <= pick(shape) <= most)
    return replace(shape, bounds=(least, most))


def _balanced(match: Match, seats: Seats) -> Condition:
    name, patterns = ("semi-balanced", SEMI_BALANCED) if match["semi"] else ("balanced", BALANCED)
    shape = _shape(match, seats, name, lambda shape: pattern_of(shape) in patterns)
    return Not(shape) if match["un"] else shape


def _shortness(match: Match, seats: Seats) -> Condition:
    length = 0 if match["void"] else 1
    shape = _shape(match, seats, f"{length}-x-x-x", lambda shape: length in shape)
    return Not(shape) if match["no"] else shape


_RANGE, _SURE = f"(?P<range>{s.RANGE})", f"(?P<range>{s.SURE_RANGE})"
_SUIT, _UNIT = f"(?P<suit>{s.SUIT})", f"(?P<unit>{s.UNIT})"
_IN_A_SUIT = rf"(?:\s+(?:in|в)\s+{_SUIT})?"
_NO = r"(?:(?P<no>no|нет|без)\s+)?"
_HONOUR, _LENGTH = "[akqjtткдв]", r"(?:1[0-3]|[0-9xх])"
_RANKS = rf"(?:10|[2-9]|{_HONOUR})+(?![\w+]|\s*[-–]\s*\d)"
_NOT_A_RANGE_OF_ITS_OWN = r"(?!\s*[<>=≤≥])"

# The longest match wins, and among equals the first.
_READERS: dict[str, Callable[[Match, Seats], Condition]] = {
    rf"{_LENGTH}([-=]){_LENGTH}\1{_LENGTH}\1{_LENGTH}(?!\w)|[0-9][0-9xх]{{3}}(?!\w)": _lengths,
    rf"{_NO}(?P<cards>{s.SIGN}{_RANKS}|{_HONOUR}+(?:[shdc](?!\w)|{s.SIGN}))": _cards,
    rf"{_RANGE}\s*{_UNIT}{_NOT_A_RANGE_OF_ITS_OWN}{_IN_A_SUIT}": _amount,
    rf"{_UNIT}{_IN_A_SUIT}\s*{_RANGE}": _amount,
    rf"{_RANGE}\s*{_SUIT}(?!\w){_NOT_A_RANGE_OF_ITS_OWN}": _amount,
    rf"{_SUIT}\s*{_SURE}": _amount,
    rf"(?=[0-9]){_SURE}": _amount,  # As in "balanced 15-17".
    rf"(?:(?P<longest>{s.LONGEST})|{s.SHORTEST})\s*{_RANGE}": _extreme,
    r"(?:(?P<semi>semi-?|полу)|(?P<un>un|не))?" + word(r"balanced|равномер\w*"): _balanced,
    _NO + word("(?P<void>void|ренонса?)|singleton|синглета?"): _shortness,
}
PHRASES = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _READERS.items()]
