"""Games, contracts and seats."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Annotated

from cardprob.core.arguments import Between, argument, check_fields
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError

LEVELS = range(6, 11)
_Tricks = Annotated[int, Between(0, 10)]


class Game(StrEnum):
    """What is played. Trick games stand in the order of bidding."""

    SPADES = "s"
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    NO_TRUMP = "nt"
    MISERE = "misere"

    @property
    def trump(self) -> Suit | None:
        return None if self in (Game.NO_TRUMP, Game.MISERE) else Suit(self.value)


class Seat(IntEnum):
    """Declarer's place at the table. First hand leads, whoever declares."""

    FIRST = 1
    SECOND = 2
    THIRD = 3


@dataclass(frozen=True)
class Contract:
    """A game and the tricks promised in it: six to ten, or none in misère.

    >>> print(Contract(8, Game.NO_TRUMP), MISERE)
    8nt misere
    """

    level: int
    game: Game

    def __post_init__(self) -> None:
        check_fields(self)
        if self.level not in ((0,) if self.game is Game.MISERE else LEVELS):
            raise InputError("A contract is for six to ten tricks, or a misère.")

    def undertricks(self, tricks: int) -> int:
        """By how many tricks declarer fails; in misère, by each that he takes."""
        tricks = argument("tricks", tricks, _Tricks)
        return tricks if self.game is Game.MISERE else max(self.level - tricks, 0)

    def __str__(self) -> str:
        return f"{self.level or ''}{self.game}"


MISERE = Contract(0, Game.MISERE)
TRICK_CONTRACTS = tuple(
    Contract(level, game) for level in LEVELS for game in Game if game is not Game.MISERE
)
LOWEST_BID = TRICK_CONTRACTS[0]
# In the order of bidding, where misère stands between the eights and the nines.
BIDS = tuple(sorted((*TRICK_CONTRACTS, MISERE), key=lambda bid: bid.level or 8.5))


def open_to(bid: Contract) -> tuple[Contract, ...]:
    """What may be declared after winning the bidding with `bid`."""
    return (MISERE,) if bid == MISERE else TRICK_CONTRACTS[TRICK_CONTRACTS.index(bid) :]
