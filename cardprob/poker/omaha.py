"""Omaha ranges: patterns of four cards, such as AAxx and double-suited."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np

from cardprob.core.cards import Card, Rank
from cardprob.core.errors import InputError
from cardprob.core.text import MOST_CHARACTERS, tidy
from cardprob.poker.notation import RANK, SUIT, rank_named, read_hand
from cardprob.poker.pack import HOLDINGS, RANKS, SUITS, Hand, Numbers, bits, numbers
from cardprob.poker.range_items import ANY, read_items
from cardprob.poker.ranges import blocked_range, empty_range

HOLE_CARDS = 4

# How many of the six pairs of a hand's cards share a suit.
_SUITED_PAIRS = {"": range(7), "r": [0], "ss": [1, 3, 6], "ds": [2]}
_SUITING_WORDS = {
    r"double[ -]?suited|двухмастн\w+": "ds",
    r"single[ -]?suited|одномастн\w+": "ss",
    r"rainbow|радуга|разномастн\w+": "r",
}
_PLACE = re.compile(rf"({RANK})({SUIT})?|[x*]", re.IGNORECASE)
_PATTERN = re.compile(
    rf"(?P<cards>(?:{RANK}{SUIT}?|[x*]){{0,4}}?)(?P<up>\+)?(?P<suiting>ds|ss|r)?", re.IGNORECASE
)


@dataclass(frozen=True)
class _Pattern:
    cards: Hand
    ranks: tuple[Rank, ...]  # Of the cards whose suit is left open.
    or_higher: bool  # The ranks are a pair, and any higher pair will do.
    suiting: str
    weight: float

    def fits(self) -> Numbers:
        _, used, by_rank, suited_pairs = _all_hands()
        named = bits(numbers(self.cards))
        fitting = (used & named == named) & np.isin(suited_pairs, _SUITED_PAIRS[self.suiting])
        if self.or_higher:
            return np.asarray(fitting & (by_rank[self.ranks[0] - Rank.TWO :] >= 2).any(axis=0))
        for rank, least in Counter([*self.ranks, *(card.rank for card in self.cards)]).items():
            fitting &= by_rank[rank - Rank.TWO] >= least
        return np.asarray(fitting)

    def __str__(self) -> str:
        places = [*map(str, self.cards.from_the_top), *(rank.letter for rank in self.ranks)]
        name = "".join(places) + "x" * (HOLE_CARDS - len(places)) + "+" * self.or_higher
        return name + self.suiting + (f":{self.weight:g}" if self.weight != 1 else "")


@dataclass(frozen=True, repr=False)
class OmahaRange:
    """It comes from `read_omaha_range`. A hand that fits two patterns has the later weight."""

    _patterns: tuple[_Pattern, ...]

    def __post_init__(self) -> None:
        patterns = self._patterns
        if not isinstance(patterns, tuple) or not all(isinstance(p, _Pattern) for p in patterns):
            raise InputError("An Omaha range comes from read_omaha_range.")

    @property
    def combinations(self) -> float:
        """Each of the 270,725 hands counts for its weight."""
        return float(self._weights().sum())

    def __str__(self) -> str:
        return ",".join(map(str, self._patterns))

    def __repr__(self) -> str:
        return f"read_omaha_range({str(self)!r})"

    def _weights(self) -> Numbers:
        weights = np.zeros(len(_all_hands()[0]))
        for pattern in self._patterns:
            weights[pattern.fits()] = pattern.weight
        return weights


def read_omaha_range(text: str) -> OmahaRange:
    """An x is any card, so AAxx has hands with three aces too.

    >>> read_omaha_range("AA double-suited, AsKs**:0.5")
    read_omaha_range('AAxxds,AsKsxx:0.5')
    >>> read_omaha_range("AAxx").combinations
    6961.0
    """
    text = tidy(text, MOST_CHARACTERS)
    for words, short in _SUITING_WORDS.items():
        text = re.sub(words, short, text, flags=re.IGNORECASE)
    text = re.sub(
        r"(?<=[\w*+♠♥♦♣])(?:\s*[-$]|\s+)\(?(ds|ss|r)\b\)?", r"\1", text, flags=re.IGNORECASE
    )
    items = read_items(re.sub("[хХ]", "x", text))
    return OmahaRange(tuple(_pattern(name, weight) for name, weight, _ in items))


def live_hands(hands: OmahaRange, seen: Iterable[Card], seat: int) -> tuple[Numbers, Numbers]:
    """The cards and weights of what these cards do not block. Something must be left."""
    cards, used, *_ = _all_hands()
    if not (weights := hands._weights()).any():
        raise empty_range(seat)
    if not (live := (weights > 0) & (used & bits(numbers(seen)) == 0)).any():
        raise blocked_range(seat)
    return cards[live], weights[live]


def _pattern(name: str, weight: float) -> _Pattern:
    if not (match := _PATTERN.fullmatch("xxxx" if ANY.fullmatch(name) else name)):
        raise _misread(name)
    places = _PLACE.findall(match["cards"])
    cards = read_hand("".join(rank + suit for rank, suit in places if suit))
    ranks = sorted((rank_named(rank) for rank, suit in places if rank and not suit), reverse=True)
    is_pair = not cards and len(ranks) == 2 and ranks[0] == ranks[1]
    # In AKs the s is as likely to mean suited as spades.
    unclear = len(cards) == 1 and ranks and match["cards"].lower().rstrip("x*").endswith("s")
    if unclear or (match["up"] and not is_pair):
        raise _misread(name)
    suiting = (match["suiting"] or "").lower()
    pattern = _Pattern(cards, tuple(ranks), bool(match["up"]), suiting, weight)
    if not pattern.fits().any():
        raise InputError("No hand is “{text}”.", text=name)
    return pattern


def _misread(name: str) -> InputError:
    return InputError(
        "“{text}” is not part of an Omaha range. Write as in AAxx, QQ+, JT98ds, AsKsxx or random.",
        text=name[:30],
    )


@cache
def _all_hands() -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """Their cards; those as bits; how many they hold of each rank; and their suited pairs."""
    low, high = np.nonzero(np.less.outer(HOLDINGS[:, 1], HOLDINGS[:, 0]))
    cards = np.hstack([HOLDINGS[low], HOLDINGS[high]])
    ranks, suits = np.divmod(np.ascontiguousarray(cards.T), len(SUITS))
    by_rank = np.array([(ranks == n).sum(axis=0, dtype=np.uint8) for n in range(len(RANKS))])
    first, second = np.triu_indices(HOLE_CARDS, 1)
    return cards, bits(cards), by_rank, (suits[first] == suits[second]).sum(axis=0, dtype=np.uint8)
