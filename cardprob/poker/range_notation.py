"""Reads a range."""

import re

import numpy as np

from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_percent
from cardprob.core.text import tidy
from cardprob.poker.notation import LOOK_ALIKES, RANK, SUIT, rank_named, read_hand
from cardprob.poker.omaha import OmahaRange, read_omaha_range
from cardprob.poker.order import best
from cardprob.poker.pack import HOLDINGS, RANKS, Hand, Numbers
from cardprob.poker.range_items import ANY, LONGEST_RANGE, PERCENT, Item, misread, read_items
from cardprob.poker.ranges import CLASS_OF, CLASSES, Range

_CLASS = rf"({RANK})({RANK})([so]?)"
_SPAN = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?", re.IGNORECASE)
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
    items = read_items(text)
    return Range.of(_weights(items[1:] if _is_headed(items) else items))


def _weights(items: list[Item]) -> Numbers:
    weights = np.zeros(len(HOLDINGS))
    for name, weight, _ in items:
        weights[_holdings(name)] = weight
    return weights


def _is_headed(items: list[Item]) -> bool:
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
        raise InputError("“{text}” is a range of four cards: choose Omaha.", text=text[:30])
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
    if suited := re.fullmatch(rf"({RANK})({RANK})({SUIT})({SUIT})", name, re.IGNORECASE):
        return _holdings(suited.expand(r"\1\3\2\4"))
    if band := _BEST.fullmatch(name):
        return _band(band)
    if with_any := re.fullmatch(rf"({RANK})x([so]?)(\+?)", name, re.IGNORECASE):
        return _with_any_kicker(rank_named(with_any[1]), with_any[2], or_higher=bool(with_any[3]))
    if below := re.fullmatch(rf"{_CLASS}-", name, re.IGNORECASE):
        return _holdings(name + ("22" if below[1] == below[2] else f"{below[1]}2{below[3]}"))
    return _span(name)


def _band(band: re.Match[str]) -> Numbers:
    narrow, wide = sorted(map(read_percent, band.groups("0")))
    if wide > 1:
        raise InputError("“{text}” is more than all the hands.", text=band[0][:30])
    return best(wide) & ~best(narrow)


def _with_any_kicker(high: Rank, suffix: str, *, or_higher: bool) -> Numbers:
    """A kicker is lower, so Kx holds neither KK nor AK."""
    highs = [rank for rank in RANKS[:-1] if rank >= high] if or_higher else [high]
    return np.asarray(np.any([_span(f"{rank.letter}2{suffix}+") for rank in highs], axis=0))


def _span(name: str) -> Numbers:
    if not (match := _SPAN.fullmatch(name)):
        raise misread(name)
    high, low, suffix = _class(match[1], match[2], match[3], name)
    top = (Rank.ACE if high == low else Rank(high - 1)) if match[4] else low
    ends = [(high, low), (top if high == low else high, top)]
    if match[5]:
        other_high, other_low, other_suffix = _class(match[5], match[6], match[7], name)
        ends[1] = other_high, other_low
        if suffix and other_suffix != suffix:
            raise misread(name)
        suffix = other_suffix
    names = [first.letter + second.letter for first, second in _between(min(ends), max(ends), name)]
    suffixes = [""] if high == low else suffix or "so"
    return np.isin(CLASS_OF, [CLASSES.index(each + end) for each in names for end in suffixes])


def _class(first: str, second: str, suffix: str, name: str) -> tuple[Rank, Rank, str]:
    low, high = sorted(map(rank_named, (first, second)))
    if low == high and suffix:
        raise misread(name)
    return high, low, suffix.lower()


def _between(bottom: tuple[Rank, ...], top: tuple[Rank, ...], name: str) -> list[tuple[Rank, Rank]]:
    """Kickers under one card, as A5-A2; or both cards climbing, as 99-66 and JT-76."""
    lows, gap = map(Rank, range(bottom[1], top[1] + 1)), bottom[0] - bottom[1]
    if gap == top[0] - top[1]:
        return [(Rank(low + gap), low) for low in lows]
    if bottom[0] != top[0] or top[0] == top[1]:
        raise misread(name)
    return [(top[0], low) for low in lows]
