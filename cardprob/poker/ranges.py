"""A range: a weight for each of the 1,326 holdings. Its 169 classes are the cells of the grid."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cardprob.core.arguments import Natural, argument
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.poker.pack import HOLDING_OF, HOLDINGS, RANKS, Hand, Numbers, bits, hand_of, numbers

_GRID = len(RANKS)

# Rows and columns run from the ace down. Suited holdings lie above the diagonal of pairs.
_LOW, _HIGH = _GRID - 1 - HOLDINGS.T.astype(np.int64) // 4
_SUITED = HOLDINGS[:, 0] % 4 == HOLDINGS[:, 1] % 4
CLASS_OF = np.where(_SUITED, _GRID * _HIGH + _LOW, _GRID * _LOW + _HIGH)
CLASSES = tuple(
    RANKS[min(row, column)].letter
    + RANKS[max(row, column)].letter
    + ("s" if row < column else "o" if row > column else "")
    for row in range(_GRID)
    for column in range(_GRID)
)
# The pairs, and then each high card with its kickers, from the top down.
_RUNS = [[rank.letter * 2 for rank in RANKS]] + [
    [rank.letter + low.letter + suffix for low in RANKS[high + 1 :]]
    for suffix in "so"
    for high, rank in enumerate(RANKS)
]
HOLDING_BITS = bits(HOLDINGS)
_ROUNDING = 1e-9


@dataclass(frozen=True, repr=False)
class Range:
    """Weights run from 0 to 1. A range prints in a short form that reads back."""

    _packed: bytes

    def __post_init__(self) -> None:
        if not isinstance(self._packed, bytes) or len(self._packed) != 8 * len(HOLDINGS):
            raise InputError("A range comes from read_range, or from Range.of with 1,326 weights.")
        if len(wrong := self.weights[~((self.weights >= 0) & (self.weights <= 1 + _ROUNDING))]):
            raise InputError("A weight must be from 0 to 1, not {text}.", text=str(wrong[0]))

    @classmethod
    def of(cls, weights: Numbers) -> "Range":
        try:
            packed = np.asarray(weights, dtype=np.float64).tobytes()
        except (TypeError, ValueError):
            raise InputError("The weights of a range must be numbers.") from None
        return cls(packed)

    @classmethod
    def only(cls, hand: Hand) -> "Range":
        return cls.of(np.arange(len(HOLDINGS)) == _holding_number(hand))

    @property
    def weights(self) -> Numbers:
        return np.frombuffer(self._packed)

    @cached_property
    def held(self) -> Numbers:
        """The numbers of its holdings."""
        return np.flatnonzero(self.weights)

    @property
    def combinations(self) -> float:
        """Each holding counts for its weight."""
        return float(self.weights.sum())

    def without(self, seen: Iterable[Card]) -> "Range":
        """What these cards do not block."""
        cards = argument("seen", seen, frozenset[Card])
        return Range.of(self.weights * (HOLDING_BITS & bits(numbers(cards)) == 0))

    def live(self, seen: Iterable[Card], seat: int = 1) -> "Range":
        """Likewise, but something must be left."""
        argument("seat", seat, Natural)
        if not len(self.held):
            raise empty_range(seat)
        if not len((live := self.without(seen)).held):
            raise blocked_range(seat)
        return live

    def by_class(self) -> Numbers:
        """The combinations in each cell of the grid."""
        return np.bincount(CLASS_OF, self.weights, len(CLASSES))

    def __contains__(self, hand: Hand) -> bool:
        return bool(self.weights[_holding_number(hand)])

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        items = []
        for weight in sorted(set(self.weights[self.held].tolist()), reverse=True):
            suffix = (
                ""
                if weight == 1
                else ":" + np.format_float_positional(weight, 4, fractional=False, trim="-")
            )
            items += [name + suffix for name in _names(self.weights == weight)]
        return ",".join(items)

    def __repr__(self) -> str:
        return f"read_range({str(self)!r})"


def empty_range(seat: int) -> InputError:
    return InputError("The range of player {seat} is empty.", seat=seat)


def blocked_range(seat: int) -> InputError:
    return InputError("The cards in sight block the whole range of player {seat}.", seat=seat)


def _holding_number(hand: Hand) -> int:
    if len(cards := Hand(hand)) != 2:
        raise InputError("A holding has two cards, not {n}.", n=len(cards))
    return int(HOLDING_OF[*numbers(cards)])


def _names(chosen: Numbers) -> list[str]:
    if chosen.all():
        return ["random"]
    whole = np.bincount(CLASS_OF, ~chosen) == 0
    names = [name for run in _RUNS for name in _spans(run, whole)] if whole.any() else []
    return names + [str(hand_of(pair)) for pair in HOLDINGS[chosen & ~whole[CLASS_OF]][::-1]]


def _spans(classes: list[str], whole: Numbers) -> list[str]:
    """Of classes that go down a rank at a time, each unbroken run as one name."""
    chosen = np.array([0, *(whole[CLASSES.index(name)] for name in classes), 0], dtype=np.int8)
    ends = np.flatnonzero(np.diff(chosen)).reshape(-1, 2).tolist()
    return [
        classes[top]
        if below == top + 1
        else f"{classes[top]}-{classes[below - 1]}"
        if top
        else f"{classes[below - 1]}+"
        for top, below in ends
    ]
