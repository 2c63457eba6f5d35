"""Bridge: splits, the tables of one hand, any condition, and the best plan in a suit.

The names in `__all__` are the public ones.
"""

from cardprob.bridge.conditions.reading import read_condition
from cardprob.bridge.known import Known
from cardprob.bridge.lines import compare_lines, read_line
from cardprob.bridge.notation import read_hand, read_holdings
from cardprob.bridge.pack import Hand, Seat
from cardprob.bridge.records import read_boards, write_pbn
from cardprob.bridge.splits import card_places, read_vacant, suit_splits
from cardprob.bridge.suits.plans import best_plans
from cardprob.bridge.tables import (
    deals,
    hand_types,
    longest_suit,
    losers,
    patterns,
    points,
    shortest_suit,
)

__all__ = [
    "Hand",
    "Known",
    "Seat",
    "best_plans",
    "card_places",
    "compare_lines",
    "deals",
    "hand_types",
    "longest_suit",
    "losers",
    "patterns",
    "points",
    "read_boards",
    "read_condition",
    "read_hand",
    "read_holdings",
    "read_line",
    "read_vacant",
    "shortest_suit",
    "suit_splits",
    "write_pbn",
]
