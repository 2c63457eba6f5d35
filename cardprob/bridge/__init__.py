"""Bridge: splits, the tables of one hand, any condition, and the best plan in a suit.

The names in `__all__` are the public ones.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.bridge.conditions.reading import read_condition as read_condition
    from cardprob.bridge.known import Known as Known
    from cardprob.bridge.lines import compare_lines as compare_lines
    from cardprob.bridge.lines import read_line as read_line
    from cardprob.bridge.notation import read_hand as read_hand
    from cardprob.bridge.notation import read_holdings as read_holdings
    from cardprob.bridge.pack import Hand as Hand
    from cardprob.bridge.pack import Seat as Seat
    from cardprob.bridge.records import read_boards as read_boards
    from cardprob.bridge.records import write_pbn as write_pbn
    from cardprob.bridge.splits import card_places as card_places
    from cardprob.bridge.splits import read_vacant as read_vacant
    from cardprob.bridge.splits import suit_splits as suit_splits
    from cardprob.bridge.suits.plans import best_plans as best_plans
    from cardprob.bridge.tables import deals as deals
    from cardprob.bridge.tables import hand_types as hand_types
    from cardprob.bridge.tables import longest_suit as longest_suit
    from cardprob.bridge.tables import losers as losers
    from cardprob.bridge.tables import patterns as patterns
    from cardprob.bridge.tables import points as points
    from cardprob.bridge.tables import shortest_suit as shortest_suit
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            ".conditions.reading": "read_condition",
            ".known": "Known",
            ".lines": "compare_lines read_line",
            ".notation": "read_hand read_holdings",
            ".pack": "Hand Seat",
            ".records": "read_boards write_pbn",
            ".splits": "card_places read_vacant suit_splits",
            ".suits.plans": "best_plans",
            ".tables": "deals hand_types longest_suit losers patterns points shortest_suit",
        },
    )
