"""A run of holdings under one name: TT+, A5s-A2s, JTs-76s, KcQc-Kc9c, Axs."""

import re
from typing import NamedTuple

import numpy as np

from cardprob.core.cards import Rank
from cardprob.poker.notation import RANK, SUIT, rank_named, suit_named
from cardprob.poker.pack import HOLDINGS, RANKS, SUITS, Numbers
from cardprob.poker.range_items import misread

_KICKER = rf"(?:{RANK}|[x*])"
_CLASSES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<high>{RANK})(?P<low>{_KICKER})(?P<kind>[so]?)",
        rf"(?P<high>{RANK})(?P<first>{SUIT})(?P<low>{_KICKER})(?P<second>{SUIT})",
        rf"(?P<first>{SUIT})(?P<high>{RANK})(?P<second>{SUIT})(?P<low>{_KICKER})",
        rf"(?P<high>{RANK})(?P<low>{_KICKER})(?P<first>{SUIT})(?P<second>{SUIT})",
    )
]
_LOW_RANKS, _HIGH_RANKS = HOLDINGS.T // 4 + Rank.TWO.value
_LOW_SUITS, _HIGH_SUITS = HOLDINGS.T % 4
_BY_SUITS = {
    "": np.ones(len(HOLDINGS), np.bool_),
    "s": _HIGH_SUITS == _LOW_SUITS,
    "o": _HIGH_SUITS != _LOW_SUITS,
} | {
    first.value + second.value: (high == _HIGH_SUITS) & (low == _LOW_SUITS)
    for high, first in enumerate(SUITS)
    for low, second in enumerate(SUITS)
}


class Class(NamedTuple):
    """Two ranks, and their suits: "s" for alike, "o" for unlike, "" for any, or the two letters."""

    high: Rank
    low: Rank
    suits: str

    def __str__(self) -> str:
        if len(self.suits) == 2:
            return self.high.letter + self.suits[0] + self.low.letter + self.suits[1]
        return self.high.letter + self.low.letter + self.suits

    @property
    def gap(self) -> int:
        return self.high - self.low

    @property
    def holdings(self) -> Numbers:
        ranked = (self.high.value == _HIGH_RANKS) & (self.low.value == _LOW_RANKS)
        return np.asarray(ranked & _BY_SUITS[self.suits])

    def with_kicker(self, low: int) -> "Class":
        return self._replace(low=Rank(low))

    def moved_to(self, low: int) -> "Class":
        """Both cards go up or down together."""
        return Class(Rank(low + self.gap), Rank(low), self.suits)


def read_span(name: str) -> list[Class]:
    """From the lowest class up. A plus raises both cards of a pair, and otherwise only the kicker.

    >>> [" ".join(map(str, read_span(name))) for name in ("KcJc+", "QdQc+", "T9s-87s", "4x")]
    ['KcJc KcQc', 'QcQd KcKd AcAd', '87s 98s T9s', '42 43']
    """
    first, sign, last = _parted(name)
    if "x" in first.lower() or "*" in first:
        return _with_any_kicker(name)
    start = _class(first, name)
    if last:
        return _between(start, _other_end(first, last, name), name)
    step = start.with_kicker if start.gap else start.moved_to
    highest = start.high - 1 if start.gap else Rank.ACE
    bottom, top = {"+": (start.low, highest), "-": (Rank.TWO, start.low)}.get(sign, [start.low] * 2)
    return [*map(step, range(bottom, top + 1))]


def as_connectors(name: str) -> list[Class]:
    """What JTs+ or JTs- is to the programs that move both of its cards. Others give nothing."""
    first, sign, last = _parted(name)
    if last or not sign or not (match := _match(first)) or match["low"] in "xX*":
        return []
    if (start := _class(first, name)).gap != 1:
        return []
    lows = range(start.low, Rank.ACE) if sign == "+" else range(Rank.TWO, start.low + 1)
    return [*map(start.moved_to, lows)]


def holdings_of(span: list[Class]) -> Numbers:
    return np.asarray(np.any([each.holdings for each in span], axis=0))


def written(span: list[Class]) -> str:
    return f"{span[-1]}-{span[0]}" if span[1:] else str(span[0])


def _parted(name: str) -> tuple[str, str, str]:
    return (name[:-1], "+", "") if name.endswith("+") else name.partition("-")


def _match(text: str) -> dict[str, str] | None:
    matches = (pattern.fullmatch(text) for pattern in _CLASSES)
    return next((match.groupdict() for match in matches if match), None)


def _suits(parts: dict[str, str]) -> str:
    if "kind" in parts:
        return parts["kind"].lower()
    return suit_named(parts["first"]).value + suit_named(parts["second"]).value


def _class(text: str, name: str) -> Class:
    if not (parts := _match(text)) or parts["low"] in "xX*":
        raise misread(name)
    high, low, suits = rank_named(parts["high"]), rank_named(parts["low"]), _suits(parts)
    found = Class(high, low, suits)
    # The cards of a pair are in order too, by suit.
    if high < low or not found.holdings.any():
        found = Class(low, high, suits[::-1])
    if not found.holdings.any() or (high == low and suits == "o"):
        raise misread(name)
    return found


def _other_end(first: str, last: str, name: str) -> Class:
    """It may leave out the high card, as in A5s-2s and KcQc-9c."""
    if not _match(last):
        high = re.match(rf"{SUIT}?{RANK}(?:{SUIT}(?={RANK}{SUIT}$))?", first, re.IGNORECASE)
        last = (high[0] if high else "") + last
    return _class(last, name)


def _between(start: Class, end: Class, name: str) -> list[Class]:
    """Kickers under one card, as A5-A2; or both cards climbing, as 99-66 and JT-76."""
    if start.suits and end.suits != start.suits:
        raise misread(name)
    bottom, top = sorted((start._replace(suits=end.suits), end))
    lows = range(bottom.low, top.low + 1)
    if bottom.gap == top.gap:
        return [*map(bottom.moved_to, lows)]
    if bottom.high != top.high or not top.gap:
        raise misread(name)
    return [*map(bottom.with_kicker, lows)]


def _with_any_kicker(name: str) -> list[Class]:
    """A kicker is lower, so Kx holds neither KK nor AK. A plus raises the high card."""
    if not (parts := _match(name.removesuffix("+"))):
        raise misread(name)
    least = rank_named(parts["high"])
    highs = [rank for rank in RANKS[::-1] if rank >= least] if name.endswith("+") else [least]
    span = [Class(high, low, _suits(parts)) for high in highs for low in Rank if low < high]
    if not span:
        raise misread(name)
    return span
