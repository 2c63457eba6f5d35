"""Preferans: how the tricks fall over all 184,756 layouts, and what to discard and declare.

The names listed here are the public interface. The modules behind them may change.
"""

from typing import TYPE_CHECKING

from cardprob.core.lazy import lazy_names

if TYPE_CHECKING:
    from cardprob.core.cards import Suit as Suit
    from cardprob.preferans.advice import Advice as Advice
    from cardprob.preferans.advice import Choice as Choice
    from cardprob.preferans.advice import advise as advise
    from cardprob.preferans.all_pass import value_all_pass as value_all_pass
    from cardprob.preferans.bidding import value_bids as value_bids
    from cardprob.preferans.calls import read_auction as read_auction
    from cardprob.preferans.contracts import Contract as Contract
    from cardprob.preferans.contracts import Game as Game
    from cardprob.preferans.contracts import Seat as Seat
    from cardprob.preferans.deal import Deal as Deal
    from cardprob.preferans.events import Known as Known
    from cardprob.preferans.events import read_event as read_event
    from cardprob.preferans.events import suit_splits as suit_splits
    from cardprob.preferans.holdings import holding_odds as holding_odds
    from cardprob.preferans.misere import Mix as Mix
    from cardprob.preferans.notation import Reading as Reading
    from cardprob.preferans.notation import read_card as read_card
    from cardprob.preferans.notation import read_cards as read_cards
    from cardprob.preferans.notation import read_contract as read_contract
    from cardprob.preferans.notation import read_hand as read_hand
    from cardprob.preferans.notation import read_holding as read_holding
    from cardprob.preferans.odds import Odds as Odds
    from cardprob.preferans.odds import trick_odds as trick_odds
    from cardprob.preferans.pack import Hand as Hand
    from cardprob.preferans.reasons import explain as explain
    from cardprob.preferans.records import read_evening as read_evening
    from cardprob.preferans.records import read_records as read_records
    from cardprob.preferans.reviewing import review as review
    from cardprob.preferans.scoring import Rules as Rules
    from cardprob.preferans.talon import talon_odds as talon_odds
    from cardprob.preferans.unseen import value_cards as value_cards
    from cardprob.preferans.unseen import value_whists as value_whists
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
