"""Hands, cards and contracts as players write them. docs/notation.md lists the spellings.

A hand is read in three steps: `tokens` cuts the text up, `letters` settles the letters that have
two meanings, and `hands` deals the ranks out to suits.
"""

from cardprob.preferans.notation.hands import Reading, read_cards, read_hand
from cardprob.preferans.notation.words import read_card, read_contract, read_game, read_seat

__all__ = [
    "Reading",
    "read_card",
    "read_cards",
    "read_contract",
    "read_game",
    "read_hand",
    "read_seat",
]
