"""Reads a range."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.core.text import tidy
from cardprob.poker.notation import LOOK_ALIKES, RANK, SUIT, read_hand
from cardprob.poker.omaha import OmahaRange, read_omaha_range
from cardprob.poker.order import best
from cardprob.poker.pack import HOLDINGS, Hand, Numbers
from cardprob.poker.range_items import ANY, LONGEST_RANGE, PERCENT, REMEMBERED, Item, read_items
from cardprob.poker.ranges import Range
from cardprob.poker.spans import as_connectors, holdings_of, read_span, written

_CARDS = re.compile(rf"(?:{RANK}{SUIT}|{SUIT}{RANK})+", re.IGNORECASE)
_BEST = re.compile(rf"(?:top)?(?:({PERCENT})%?-)?({PERCENT})%")
_HEADING_SLACK = 0.01  # Charts are copied by hand, and their sizes drift.


def read_range(text: str) -> Range:
    """A holding that is named twice has the last weight given. An empty text is an empty range.

    >>> read_range("TT+, A5s-A2s KQ:0.5, A♥ K♥, QQ:0")
    read_range('KK+,JJ-TT,A5s-A2s,AhKh,KQs:0.5,KQo:0.5')
    >>> read_range("3%")
    read_range('88+')
    """
    return _range_of(read_items(text))


@lru_cache(REMEMBERED)
def _range_of(items: tuple[Item, ...]) -> Range:
    return Range.of(_weights(items[1:] if _is_headed(items) else items))


class Reading(NamedTuple):
    """A name in a range, what it was taken for, and what some other programs take it for."""

    name: str
    taken: str
    other: str


@checked
def other_readings(text: str) -> list[Reading]:
    """The names that programs read in different ways, where that would change this range.

    >>> other_readings("TT+, JTs+")
    [Reading(name='JTs+', taken='JTs', other='AKs-JTs')]
    >>> other_readings("AQs+, KQs+")
    []
    """
    items, found = read_items(text), []
    weights = read_range(text).weights
    for name, weight, _ in {item.name: item for item in items}.values():
        if other := as_connectors(name):
            taken = read_span(name)
            more, fewer = (
                holdings_of(a) & ~holdings_of(b) for a, b in permutations((other, taken))
            )
            if fewer.any() or (weights[more] != weight).any():
                found.append(Reading(name, written(taken), written(other)))
    return found


def _weights(items: Sequence[Item]) -> Numbers:
    weights = np.zeros(len(HOLDINGS))
    for name, weight, _ in items:
        weights[_holdings(name)] = weight
    return weights


def _is_headed(items: Sequence[Item]) -> bool:
    """Push-or-fold charts give a range's size before it, as in “5.9%, 22+”."""
    if len(items) < 2 or items[0].weight != 1 or items[0].name == "100%":
        return False
    if not re.fullmatch(f"{PERCENT}%", items[0].name) or not (size := _weights(items[1:]).mean()):
        return False
    if abs(size - read_percent(items[0].name)) > _HEADING_SLACK:
        raise InputError(
            "“{text}” is not the size of the range after it, which is about {n}%. "
            "Leave it out, or write “top {text}” for the best hands.",
            text=items[0].name[:30],
            n=round(100 * size),
        )
    return True


def read_player(text: str, *, omaha: bool = False) -> Hand | Range | OmahaRange:
    """Cards, if that is all that the text holds; else a range."""
    signs = tidy(text, LONGEST_RANGE).translate(LOOK_ALIKES)
    if _CARDS.fullmatch(re.sub(r"[\s\[\]]", "", signs)):
        return read_hand(text)
    if omaha:
        return read_omaha_range(text)
    if re.match(rf"\s*(?:{RANK}){{1,3}}[x*]{{2,3}}(?:ds|ss|r)?(?![^\s,;:@])", text, re.IGNORECASE):
        raise InputError(
            "“{text}” is an Omaha range, and a Hold’em hand has two cards. For equity, choose "
            "Omaha.",
            text=text[:30],
        )
    return read_range(text)


def read_opponent(text: str) -> Hand | Range | None:
    """One Hold'em player's hand or range, or None if the text is blank."""
    if not text.strip():
        return None
    held = read_player(text)
    assert not isinstance(held, OmahaRange)
    return held


def _holdings(name: str) -> Numbers:
    if ANY.fullmatch(name):
        return np.ones(len(HOLDINGS), dtype=np.bool_)
    if _CARDS.fullmatch(name) and len(hand := read_hand(name)) == 2:
        return Range.only(hand).weights > 0
    return _band(band) if (band := _BEST.fullmatch(name)) else holdings_of(read_span(name))


def _band(band: re.Match[str]) -> Numbers:
    narrow, wide = sorted(map(read_percent, band.groups("0")))
    if wide > 1:
        raise InputError("“{text}” is more than all the hands.", text=band[0][:30])
    return best(wide) & ~best(narrow)
