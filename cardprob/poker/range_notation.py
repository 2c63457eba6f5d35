"""Reads a range."""

import re

import numpy as np

from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number
from cardprob.poker.notation import RANK, SUIT, latin, rank_named, read_hand
from cardprob.poker.pack import HOLDINGS, Hand, Numbers
from cardprob.poker.ranges import CLASS_OF, CLASSES, Range

LONGEST_RANGE = 20_000  # Characters: every holding by name, with a weight.

_CLASS = rf"({RANK})({RANK})([so]?)"
_SPAN = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?", re.IGNORECASE)
_CARDS = re.compile(rf"(?:{RANK}{SUIT}|{SUIT}{RANK})+", re.IGNORECASE)
_ANY = re.compile(
    r"random|any|all|xx|100%|люб(?:aя|ые)|вcе", re.IGNORECASE
)  # As `latin` leaves them.
# A comma parts items, except in a weight such as 0,5 that no rank or sign follows.
_ITEM = re.compile(r"([^\s,;:]+)(?::(0,[0-9]+(?![\w+:-])|[^\s,;]*))?")


def read_range(text: str) -> Range:
    """A holding that is named twice has the last weight given. An empty text is an empty range.

    >>> read_range("TT+, A5s-A2s KQ:0.5, A♥ K♥, QQ:0")
    read_range('KK+,JJ-TT,A5s-A2s,AhKh,KQs:0.5,KQo:0.5')
    """
    text = re.sub(r"\s*([-:])\s*", r"\1", latin(text, LONGEST_RANGE))
    text = re.sub(
        rf"(?<![^\s,;])({RANK}{SUIT})\s+(?={RANK}{SUIT}(?!\w))", r"\1", text, flags=re.IGNORECASE
    )
    text = re.sub(r"\bany two\b", "any", text, flags=re.IGNORECASE)
    weights = np.zeros(len(HOLDINGS))
    if stray := _ITEM.sub("", text).strip(" ,;\n\t"):
        raise _misread(stray)
    for item in _ITEM.finditer(text):
        weights[_holdings(item[1])] = 1 if item[2] is None else _weight(item[2], item[0])
    return Range.of(weights)


def read_player(text: str) -> Hand | Range:
    """Cards, if that is all that the text holds; else a range."""
    if _CARDS.fullmatch(re.sub(r"[\s\[\]]", "", latin(text, LONGEST_RANGE))):
        return read_hand(text)
    return read_range(text)


def _holdings(name: str) -> Numbers:
    if _ANY.fullmatch(name):
        return np.ones(len(HOLDINGS), dtype=np.bool_)
    if _CARDS.fullmatch(name) and len(hand := read_hand(name)) == 2:
        return Range.only(hand).weights > 0
    if suited := re.fullmatch(rf"({RANK})({RANK})({SUIT})({SUIT})", name, re.IGNORECASE):
        return _holdings(suited.expand(r"\1\3\2\4"))
    if with_any := re.fullmatch(rf"({RANK})x([so]?)", name, re.IGNORECASE):
        return _holdings(with_any.expand(r"\g<1>2\2+"))
    if below := re.fullmatch(rf"{_CLASS}-", name, re.IGNORECASE):
        return _holdings(name + ("22" if below[1] == below[2] else f"{below[1]}2{below[3]}"))
    if not (match := _SPAN.fullmatch(name)):
        raise _misread(name)
    high, low, suffix = _class(match[1], match[2], match[3], name)
    top = (Rank.ACE if high == low else Rank(high - 1)) if match[4] else low
    ends = [(high, low), (top if high == low else high, top)]
    if match[5]:
        other_high, other_low, other_suffix = _class(match[5], match[6], match[7], name)
        ends[1] = other_high, other_low
        if suffix and other_suffix != suffix:
            raise _misread(name)
        suffix = other_suffix
    names = [first.letter + second.letter for first, second in _between(min(ends), max(ends), name)]
    suffixes = [""] if high == low else suffix or "so"
    return np.isin(CLASS_OF, [CLASSES.index(each + end) for each in names for end in suffixes])


def _class(first: str, second: str, suffix: str, name: str) -> tuple[Rank, Rank, str]:
    low, high = sorted(map(rank_named, (first, second)))
    if low == high and suffix:
        raise _misread(name)
    return high, low, suffix.lower()


def _between(bottom: tuple[Rank, ...], top: tuple[Rank, ...], name: str) -> list[tuple[Rank, Rank]]:
    """Kickers under one card, as A5-A2; or both cards climbing, as 99-66 and JT-76."""
    lows, gap = map(Rank, range(bottom[1], top[1] + 1)), bottom[0] - bottom[1]
    if gap == top[0] - top[1]:
        return [(Rank(low + gap), low) for low in lows]
    if bottom[0] != top[0] or top[0] == top[1]:
        raise _misread(name)
    return [(top[0], low) for low in lows]


def _weight(text: str, item: str) -> float:
    if re.fullmatch("0,[2-9]{2}", text) and text[2] >= text[3]:
        raise InputError(
            "“{text}” may be one weight, or a 0 and more hands. Use a point or a space.", text=item
        )
    try:
        weight = read_number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except InputError:
        weight = -1
    if not 0 <= weight <= 1:
        raise InputError(
            "The weight in “{text}” must be from 0 to 1, or a percentage.", text=item[:30]
        )
    return weight


def _misread(name: str) -> InputError:
    return InputError(
        "“{text}” is not part of a range. Write as in TT+, A5s-A2s, KQo, AhKh, AA:0.5 or random.",
        text=name[:30],
    )
