"""Decisions made without seeing the other hands: the whist, and each card. See docs/unseen.md.

In reading order: `questions`, `fitting`, `trials`, `whists`, `misere`, `cards`.
"""

from cardprob.preferans.engine.unseen.cards import value_cards
from cardprob.preferans.engine.unseen.whists import value_whists

__all__ = ["value_cards", "value_whists"]
