"""What can be counted in a hand. Each measure is a sum over suits, looked up by the holding."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardprob.bridge.pack import RANKS, SUITS, WHOLE_SUIT, mask_of
from cardprob.core.cards import Rank, Suit

Values = NDArray[np.int8]


class Kind(StrEnum):
    CARDS = "cards"
    POINTS = "points"
    CONTROLS = "controls"
    LOSERS = "losers"
    LOOSE_LOSERS = "loose losers"  # Every A, K or Q saves a loser, even a bare queen.


_WORTH = {
    Kind.POINTS: {Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1},
    Kind.CONTROLS: {Rank.ACE: 2, Rank.KING: 1},
}
_TOP_THREE = (Rank.ACE, Rank.KING, Rank.QUEEN)


@dataclass(frozen=True)
class Measure:
    """In one suit or in all. Cards may be limited to some ranks."""

    kind: Kind
    suit: Suit | None = None
    ranks: frozenset[Rank] = frozenset(Rank)

    @property
    def suits(self) -> tuple[Suit, ...]:
        return (self.suit,) if self.suit else SUITS

    @property
    def is_card_by_card(self) -> bool:
        """Is a card worth the same in any holding? In the count of losers it is not."""
        return self.kind is Kind.CARDS or self.kind in _WORTH

    @property
    def table(self) -> Values:
        """The value of each holding, by its mask."""
        return _table(self.kind, self.ranks)


LENGTH = Measure(Kind.CARDS)


def top_cards(n: int) -> Measure:
    """How many of the n highest cards are held."""
    return Measure(Kind.CARDS, None, frozenset(RANKS[:n]))


@cache
def _table(kind: Kind, ranks: frozenset[Rank]) -> Values:
    table = _values(kind, ranks)
    table.flags.writeable = False  # Every caller gets this same array.
    return table


def _values(kind: Kind, ranks: frozenset[Rank]) -> Values:
    masks = np.arange(WHOLE_SUIT + 1, dtype=np.int16)
    has = {rank: (masks & mask_of([rank]) > 0).astype(np.int8) for rank in Rank}
    if kind is Kind.CARDS or kind in _WORTH:
        worth = _WORTH.get(kind, dict.fromkeys(ranks, 1))
        return np.asarray(sum(has[rank] * np.int8(n) for rank, n in worth.items()), dtype=np.int8)
    rounds = np.minimum(LENGTH.table, np.int8(len(_TOP_THREE)))
    loose = kind is Kind.LOOSE_LOSERS
    saved = sum(has[rank] * (loose | (rounds > place)) for place, rank in enumerate(_TOP_THREE))
    return np.asarray(rounds - saved, dtype=np.int8)
