"""Statements about the defenders' cards: what they are, how they are written, what they count.

docs/events.md has the language.
"""

from cardprob.preferans.events.known import Known, suit_splits
from cardprob.preferans.events.reading import read_condition, read_event
from cardprob.preferans.events.statements import Event

__all__ = ["Event", "Known", "read_condition", "read_event", "suit_splits"]
