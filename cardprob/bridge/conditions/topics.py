"""A piece of a condition's text, and what it is about."""

from enum import Enum, auto
from typing import NamedTuple

from cardprob.bridge.conditions.statements import Condition, Seats
from cardprob.core.grammar.parser import Sign


class Topic(Enum):
    AMOUNT = auto()  # With its unit or suit.
    BARE_RANGE = auto()  # Taken for points, as in "balanced 15-17".
    CARDS = auto()
    FIT = auto()
    HOLDING = auto()  # Support, a stopper and the like.
    OPENING = auto()
    SHAPE = auto()
    SHORTNESS = auto()  # In no particular suit.


class Phrase(NamedTuple):
    """An "and" that was left out is a phrase with no text."""

    meaning: Sign | Condition
    text: str
    topic: Topic | None = None
    seats: Seats = ()
    denial: str = ""  # The word that denies it, as in "no fit".
    names_cards: bool = False  # Or shortness.
