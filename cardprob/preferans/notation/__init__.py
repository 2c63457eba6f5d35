"""Hands, cards and contracts as players write them. docs/notation.md lists the spellings.

`tokens` cuts a text up, `letters` settles the signs that have two meanings, `suits` finds the suit
of each rank, and `hands` puts the steps together.
"""

from cardprob.preferans.notation.hands import Reading, read_cards, read_hand, read_so_far
from cardprob.preferans.notation.words import (
    read_card,
    read_contract,
    read_game,
    read_holding,
    read_loose_cards,
    read_play,
    read_seat,
    read_suit,
    read_turned,
)

__all__ = [
    "Reading",
    "read_card",
    "read_cards",
    "read_contract",
    "read_game",
    "read_hand",
    "read_holding",
    "read_loose_cards",
    "read_play",
    "read_seat",
    "read_so_far",
    "read_suit",
    "read_turned",
]
