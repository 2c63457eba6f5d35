"""Ranks among the cards that are still out: once the ace has gone, the king plays as the ace did.

A holding is one suit's eight bits, with the ace highest.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.pack import RANKS, SUITS

Holdings = NDArray[np.uint8]

_EVERY = np.arange(1 << len(RANKS), dtype=np.uint8)
CARDS = np.unpackbits(_EVERY[:, None], axis=1)  # By holding and place from the top.
LENGTHS = CARDS.sum(axis=1, dtype=np.uint8)
PLACE_AMONG = (CARDS.cumsum(axis=1) - CARDS).astype(np.uint8)  # The held cards above each place.
NTH_HELD = np.argsort(1 - CARDS, axis=1, kind="stable").astype(np.uint8)

_TERNARY = (CARDS @ 3 ** np.arange(len(RANKS))[::-1]).astype(np.int16)
_THREE_HANDS = ((3 ** np.arange(len(RANKS) + 2) - 1) // 2).astype(np.int16)  # Starts, by length.
PATTERNS = int(_THREE_HANDS[-1]) + (2 << len(RANKS))


def by_suit(cards: Masks) -> Holdings:
    """A new last axis has the four holdings."""
    return cards.astype(">u4").view(np.uint8).reshape(*cards.shape, len(SUITS))


def from_the_top(held: Holdings, among: Holdings) -> Holdings:
    """The holding with only the cards `among` counted, and the highest of those as the ace.

    >>> print(f"{from_the_top(np.uint8(0b01000100), np.uint8(0b01010101)):08b}")
    10100000
    """
    return _squeezed().top.take(among.astype(np.int32) << len(RANKS) | held)


def from_the_bottom(held: Holdings, among: Holdings) -> Holdings:
    """Likewise, with the lowest of those cards as the seven."""
    return _squeezed().bottom.take(among.astype(np.int32) << len(RANKS) | held)


def pattern(left: Holdings, right: Holdings, among: Holdings) -> NDArray[np.int16]:
    """A number for how a suit lies in three hands. The holdings are counted from the bottom."""
    start = _THREE_HANDS.take(LENGTHS.take(among))
    return np.asarray(start + _TERNARY.take(left) + 2 * _TERNARY.take(right))


def hidden_pattern(hidden: Holdings, among: Holdings) -> NDArray[np.int16]:
    """A number after those, for a suit of which a player sees only his own cards."""
    return np.asarray(_THREE_HANDS[-1] + (np.int16(1) << LENGTHS.take(among)) + hidden)


class _Squeezed(NamedTuple):
    top: Holdings
    bottom: Holdings


@cache
def _squeezed() -> _Squeezed:
    """Both tables run by the cards counted, and then by holding."""
    bits = CARDS * (np.uint8(0x80) >> PLACE_AMONG)
    top = (bits[:, None, :] * CARDS).sum(axis=2, dtype=np.uint8)
    return _Squeezed(top.ravel(), (top >> len(RANKS) - LENGTHS[:, None]).ravel())
