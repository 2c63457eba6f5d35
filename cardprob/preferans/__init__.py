"""Preferans: how the tricks fall over all 184,756 layouts, and what to discard and declare.

The names listed here are the public interface. The modules behind them may change.
"""

from cardprob.core.cards import Suit
from cardprob.preferans.advice import Advice, Choice, advise
from cardprob.preferans.contracts import Contract, Game, Seat
from cardprob.preferans.deal import Deal
from cardprob.preferans.events import Known, read_event, suit_splits
from cardprob.preferans.holdings import holding_odds
from cardprob.preferans.notation import (
    Reading,
    read_card,
    read_cards,
    read_contract,
    read_hand,
    read_holding,
)
from cardprob.preferans.odds import Odds, trick_odds
from cardprob.preferans.pack import Hand
from cardprob.preferans.reasons import explain
from cardprob.preferans.scoring import Rules
from cardprob.preferans.talon import talon_odds

__all__ = [
    "Advice",
    "Choice",
    "Contract",
    "Deal",
    "Game",
    "Hand",
    "Known",
    "Odds",
    "Reading",
    "Rules",
    "Seat",
    "Suit",
    "advise",
    "explain",
    "holding_odds",
    "read_card",
    "read_cards",
    "read_contract",
    "read_event",
    "read_hand",
    "read_holding",
    "suit_splits",
    "talon_odds",
    "trick_odds",
]
