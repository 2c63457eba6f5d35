"""What a player can say about the hidden cards."""

from dataclasses import dataclass
from enum import StrEnum

from cardprob.core.cards import Suit
from cardprob.core.logic import Tree
from cardprob.preferans.rules.pack import RANKS, Hand

LONGEST = len(RANKS)


@dataclass(frozen=True)
class Length:
    """From `least` to `most` cards in the suit, or with no suit given, in some suit."""

    suit: Suit | None
    least: int
    most: int


@dataclass(frozen=True)
class Holds:
    cards: Hand


@dataclass(frozen=True)
class Exactly:
    """These cards, so many lower ones, and nothing else of the suit."""

    suit: Suit
    cards: Hand
    small: int


@dataclass(frozen=True)
class Guarded:
    """Cards of one suit lie together, in a holding of one of these lengths.

    It is a trait of the defender just named, or a statement about whoever has the cards.
    """

    cards: Hand
    lengths: frozenset[int]


Trait = Length | Holds | Exactly | Guarded


class Who(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    EITHER = "either"
    EACH = "each"
    NEITHER = "neither"


@dataclass(frozen=True)
class Has:
    """All the traits are asked of one and the same defender."""

    who: Who
    traits: Tree[Trait]


@dataclass(frozen=True)
class Together:
    cards: Hand
    together: bool


@dataclass(frozen=True)
class Breaks:
    """The suit is split so: left first if `by_side`, else either way round."""

    suit: Suit
    first: int
    second: int
    by_side: bool


@dataclass(frozen=True)
class AsDealt:
    """Speaks of the hands before any card was played, as the bidding does."""

    event: "Event"


Statement = Has | Guarded | Together | Breaks | AsDealt
Event = Tree[Statement]
