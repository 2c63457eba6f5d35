"""Preferans: how the tricks fall over all 184,756 layouts, and what to discard and declare.

The names listed here are the public interface. The modules behind them may change.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.core.cards import Suit as Suit
    from cardprob.preferans.declarer.advice import Advice as Advice
    from cardprob.preferans.declarer.advice import Choice as Choice
    from cardprob.preferans.declarer.advice import advise as advise
    from cardprob.preferans.engine.all_pass import value_all_pass as value_all_pass
    from cardprob.preferans.engine.bidding import value_bids as value_bids
    from cardprob.preferans.notation.calls import read_auction as read_auction
    from cardprob.preferans.rules.contracts import Contract as Contract
    from cardprob.preferans.rules.contracts import Game as Game
    from cardprob.preferans.rules.contracts import Seat as Seat
    from cardprob.preferans.solver.deal import Deal as Deal
    from cardprob.preferans.odds.events import Known as Known
    from cardprob.preferans.odds.events import read_event as read_event
    from cardprob.preferans.odds.events import suit_splits as suit_splits
    from cardprob.preferans.declarer.holdings import holding_odds as holding_odds
    from cardprob.preferans.solver.misere import Mix as Mix
    from cardprob.preferans.notation import Reading as Reading
    from cardprob.preferans.notation import read_card as read_card
    from cardprob.preferans.notation import read_cards as read_cards
    from cardprob.preferans.notation import read_contract as read_contract
    from cardprob.preferans.notation import read_hand as read_hand
    from cardprob.preferans.notation import read_holding as read_holding
    from cardprob.preferans.solver.tricks import Odds as Odds
    from cardprob.preferans.solver.tricks import trick_odds as trick_odds
    from cardprob.preferans.rules.pack import Hand as Hand
    from cardprob.preferans.declarer.reasons import explain as explain
    from cardprob.preferans.notation.records import read_evening as read_evening
    from cardprob.preferans.notation.records import read_records as read_records
    from cardprob.preferans.study import review as review
    from cardprob.preferans.rules.house import Rules as Rules
    from cardprob.preferans.odds.talon import talon_odds as talon_odds
    from cardprob.preferans.engine.unseen import value_cards as value_cards
    from cardprob.preferans.engine.unseen import value_whists as value_whists
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "cardprob.core.cards": "Suit",
            ".advice": "Advice Choice advise",
            ".all_pass": "value_all_pass",
            ".bidding": "value_bids",
            ".calls": "read_auction",
            ".contracts": "Contract Game Seat",
            ".deal": "Deal",
            ".events": "Known read_event suit_splits",
            ".holdings": "holding_odds",
            ".misere": "Mix",
            ".notation": "Reading read_card read_cards read_contract read_hand read_holding",
            ".odds": "Odds trick_odds",
            ".pack": "Hand",
            ".reasons": "explain",
            ".records": "read_evening read_records",
            ".reviewing": "review",
            ".scoring": "Rules",
            ".talon": "talon_odds",
            ".unseen": "value_cards value_whists",
        },
    )
