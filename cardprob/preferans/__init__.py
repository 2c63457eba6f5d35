"""Preferans: how the tricks fall over all 184,756 layouts, and what to discard and declare.

The names listed here are the public interface. The modules behind them may change.
"""

from cardprob.preferans.advice import Advice, Choice, advise
from cardprob.preferans.contracts import Contract, Game, Seat
from cardprob.preferans.notation import Reading, read_card, read_cards, read_contract, read_hand
from cardprob.preferans.odds import Odds, trick_odds
from cardprob.preferans.pack import Hand
from cardprob.preferans.scoring import Rules

__all__ = [
    "Advice",
    "Choice",
    "Contract",
    "Game",
    "Hand",
    "Odds",
    "Reading",
    "Rules",
    "Seat",
    "advise",
    "read_card",
    "read_cards",
    "read_contract",
    "read_hand",
    "trick_odds",
]
