"""The vocabulary of conditions, in English and Russian, as regular expressions."""

import re
from collections.abc import Mapping
from typing import TypeVar

from cardprob.bridge.conditions.statements import NO_LIMIT
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.notation import SUIT_NAMES
from cardprob.bridge.pack import Seat
from cardprob.core.cards import Rank
from cardprob.core.text import word

Key = TypeVar("Key")

_THEY = "восток-запад|(?:у )?оппонент(?:ы|ов)|у вистующих|у них|они|вз"
_SEATS = {
    (Seat.NORTH, Seat.SOUTH): "north-south|ns|we|север-юг|у нас|мы|сю",
    (Seat.EAST, Seat.WEST): "east-west|ew|they|opponents|defenders|" + _THEY,
    (Seat.NORTH,): "north|n|partner|(?:у )?севера?|(?:у )?партн[её]ра?",
    (Seat.EAST,): "east|e|rho|(?:у )?востока?",
    (Seat.SOUTH,): "south|i|у меня|(?:у )?юга?",
    (Seat.WEST,): "west|w|lho|(?:у )?запада?",
}
_NUMBER_WORDS = [
    *("no|zero|(?:a )?void in|нет|ноль|ренонс в", "one|a singleton in|од(?:ин|на|но)|синглет в"),
    *("two|a doubleton in|дв[ае]|дублет в", "three|три", "four|четыре", "five|пять", "six|шесть"),
    *("seven|семь", "eight|восемь", "nine|девять", "ten|десять", "eleven|одиннадцать"),
    *("twelve|двенадцать", "thirteen|тринадцать"),
]
_UNITS = {
    Measure(Kind.POINTS): "hcp|points?|pts|очк(?:о|а|ов|и)|пункт(?:а|ов)?|пк|пц|нср",
    Measure(Kind.LOOSE_LOSERS): r"loose losers?|потер\w+ по онёрам",
    Measure(Kind.LOSERS): r"losers?|ltc|потер\w+",
    Measure(Kind.CONTROLS): r"controls?|контрол\w+",
    Measure(Kind.CARDS, None, frozenset([Rank.ACE])): "aces?|туз(?:а|ов|ы)?",
    Measure(Kind.CARDS, None, frozenset([Rank.KING])): "kings?|корол(?:ь|я|ей|и)",
    Measure(Kind.CARDS, None, frozenset([Rank.QUEEN])): "queens?|дам[аы]?",
    Measure(Kind.CARDS, None, frozenset([Rank.JACK])): "jacks?|вал(?:ет|ьт)(?:а|ов|ы)?",
}
_AT_LEAST = r">=|≥|at least|не меньше|не менее|\+|or more|и больше|или больше"
_AT_MOST = r"<=|≤|at most|не больше|не более|or fewer|or less|и меньше|или меньше"
_MORE, _FEWER = r">|more than|больше", r"<|fewer than|less than|меньше"

SEATS = word(*_SEATS.values())
NUMBER = rf"(?:[0-9]{{1,2}}(?![0-9])|{word(*_NUMBER_WORDS)})"
SIGN = "[♠♥♦♣]"
SUIT = f"(?:{word(*SUIT_NAMES.values())}|{SIGN})"
SHORT_NAMES = ("void|ренонса?", "singleton|bare|синглета?", "doubleton|дублета?")
HONOUR = word(*(spelt for measure, spelt in _UNITS.items() if len(measure.ranks) == 1))
UNIT = word(*_UNITS.values())
LONGEST, SHORTEST = (
    "longest(?: suit)?|длиннейшая(?: масть)?",
    "shortest(?: suit)?|кратчайшая(?: масть)?",
)

# One that cannot be taken for a card, and then any.
SURE_RANGE = (
    rf"(?:(?:>=|<=|==?|[<>≥≤]|{word('at least|at most|exactly|more than|fewer than|less than')}"
    rf"|{word('не меньше|не менее|не больше|не более|ровно|больше|меньше')})\s*{NUMBER}"
    rf"|(?:between|from|от)\s+{NUMBER}\s+(?:and|to|до)\s+{NUMBER}"
    rf"|{NUMBER}\s*(?:-|\.\.|to)\s*{NUMBER}"
    rf"|{NUMBER}\s*(?:\+|{word('or (?:more|fewer|less)|и(?:ли)? (?:больше|меньше)')}))"
)
RANGE = f"(?:{SURE_RANGE}|{NUMBER})"


def seats_named(text: str) -> tuple[Seat, ...]:
    return _named(text, _SEATS)


def unit_named(text: str) -> Measure:
    return _named(text, _UNITS)


def number_named(text: str) -> int:
    return int(text) if text.isdecimal() else _named(text, dict(enumerate(_NUMBER_WORDS)))


def range_named(text: str) -> tuple[int, int]:
    """
    >>> range_named("15-17"), range_named("fewer than three")
    ((15, 17), (0, 2))
    """
    n, *upper = map(number_named, re.findall(rf"(?<![^\W\d]){NUMBER}", text, re.IGNORECASE))
    bounds = {
        _AT_LEAST: (n, NO_LIMIT),
        _AT_MOST: (0, n),
        _MORE: (n + 1, NO_LIMIT),
        _FEWER: (0, n - 1),
    }
    said = (pair for relation, pair in bounds.items() if re.search(relation, text, re.IGNORECASE))
    return next(said, (n, upper[0] if upper else n))


def _named(text: str, spellings: Mapping[Key, str]) -> Key:
    return next(key for key, spelt in spellings.items() if re.fullmatch(spelt, text, re.IGNORECASE))
