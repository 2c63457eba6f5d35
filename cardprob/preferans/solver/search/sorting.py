"""Suits other than trumps can change places, so proofs are stored with the suits sorted.

Each suit is written as one number: whether it is trumps, its three lengths, and which suit it is.
The four numbers are sorted and set side by side. Then the bits of `SUIT_BITS` tell the order, and
the others are a key that all arrangements of the same lengths share.
"""

from collections.abc import Sequence
from itertools import permutations
from operator import itemgetter

from cardprob.preferans.solver.search.boxes import LEADERS, VERDICT

WIDTH = 15  # Of one suit's number.
_SUITS = range(4)


def lengths_key(lengths: Sequence[int]) -> int:
    own, left, right = lengths
    return own << 10 | left << 6 | right << 2


def suit_marks(trump: int | None) -> list[int]:
    """What each suit adds to its `lengths_key`."""
    return [(suit == trump) << WIDTH - 1 | suit for suit in _SUITS]


def _side_by_side(numbers: Sequence[int]) -> int:
    return sum(number << WIDTH * place for place, number in enumerate(numbers))


SUIT_BITS = _side_by_side([3] * len(_SUITS))

# For each order: how to sort a position, how to sort a proof, and how to unsort one.
SHUFFLES = {
    _side_by_side(order): (
        itemgetter(*order),
        itemgetter(*order, LEADERS, VERDICT),
        itemgetter(*map(order.index, _SUITS), LEADERS, VERDICT),
    )
    for order in permutations(_SUITS)
}
