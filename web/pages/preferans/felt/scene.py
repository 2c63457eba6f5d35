"""What lies on the cloth, as plain values for felt.html."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from cardprob.core.cards import Card
from cardprob.preferans import Hand
from cardprob.preferans.rules import Act
from cardprob.wording.language import Table
from web.pages.preferans.felt.hints import Hint

_WIDEST_ROW = 6  # Cards.


class Place(NamedTuple):
    """One player's side of the table."""

    name: str
    role: str
    tricks: int | None  # None before the play.
    hand: Hand | None  # None while it lies face down.
    backs: int
    on_turn: bool
    fallen: Card | None  # His card in the trick that is shown.
    takes: bool  # That trick is over, and his.
    order: int = 0  # Of that card in its trick.
    seat: int = 0  # If a tap lets the reader enter this hand.


class Key(NamedTuple):
    """A button. One that makes an `act` shows that act's mark."""

    name: str
    value: str
    label: str
    acts: tuple[Act, ...] = ()
    is_main: bool = False
    is_on: bool | None = None  # For a switch.


class Cards(NamedTuple):
    """Cards to tap: a hand, in rows with gaps where cards have gone, or a part of the pack."""

    kind: Literal["hand", "pack"]
    caption: str
    rows: Sequence[Sequence[Card | None]]
    legal: Collection[Card] = ()
    picked: Collection[Card] = ()
    advised: Collection[Card] = ()  # For the discard.
    is_readers: bool = False


class Keys(NamedTuple):
    """Words to tap: the ladder of contracts, or each player's tricks. Each row has a label."""

    kind: Literal["ladder", "claim"]
    caption: str
    rows: Sequence[tuple[str, Sequence[Key | None]]]


class Scored(NamedTuple):
    kind: Literal["score"]
    caption: str
    table: Table


Pad = Cards | Keys | Scored


class Step(NamedTuple):
    """One act in the strip under the table."""

    label: str
    begins: bool  # A stage of the deal, or a trick.
    is_mistake: bool = False
    is_aside: bool = False


class Scene(NamedTuple):
    """`places` are the reader's, his left's and his right's."""

    places: Sequence[Place]
    pad: Pad
    hint: Hint
    keys: Sequence[Key] = ()  # In the middle of the table.
    trick: int = 0  # The number of the one shown.
    talon: Sequence[Card | None] = ()  # In the middle, where None lies face down.
    aside: str = ""  # The talon and the discard, once they have left the middle.
    news: str = ""  # The last acts, for a screen reader.


def in_rows(hand: Hand, gone: Collection[Card]) -> list[list[Card | None]]:
    """Two rows, parted between suits if that fits. A card keeps its place for the whole deal."""
    cards = [*hand]
    fitting = range(max(len(cards) - _WIDEST_ROW, 1), min(_WIDEST_ROW + 1, len(cards)))
    cut = min(
        fitting,
        key=lambda n: (cards[n - 1].suit is cards[n].suit, abs(2 * n - len(cards)), -n),
        default=len(cards),
    )
    return [[None if card in gone else card for card in row] for row in (cards[:cut], cards[cut:])]
