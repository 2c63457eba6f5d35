"""The three conventions and the house options. docs/rules.md sets them out as a table."""

from dataclasses import KW_ONLY, dataclass, fields
from functools import cache
from typing import Annotated, NamedTuple

from cardprob.core.arguments import Between, check_fields
from cardprob.core.errors import InputError
from cardprob.preferans.rules.contracts import LOWEST_BID, Contract, Game

TRICK_PRICES = range(1, 33)


class Convention(NamedTuple):
    """What differs between Sochi, Leningrad and Rostov."""

    scale: int  # The mountain and whists are written this many times over, and so the pool counts.
    flat_consolation: int | None
    responsible_whist: bool
    greedy_whist: bool
    talon_sets_suit: bool
    trick_price: int


CONVENTIONS = {
    "sochi": Convention(
        1, None, responsible_whist=True, greedy_whist=True, talon_sets_suit=True, trick_price=1
    ),
    "leningrad": Convention(
        2, None, responsible_whist=False, greedy_whist=False, talon_sets_suit=True, trick_price=2
    ),
    "rostov": Convention(
        1, 10, responsible_whist=False, greedy_whist=False, talon_sets_suit=False, trick_price=1
    ),
}


@dataclass(frozen=True)
class Rules:
    """A convention and the house options. None means "as the convention has it"."""

    convention: str = "sochi"
    players: int = 3
    _: KW_ONLY
    half_whist: bool = True
    stalingrad: bool = False
    whisted_ten: bool = False
    dealer_consolation: bool = True
    responsible_whist: bool | None = None
    greedy_whist: bool | None = None
    always_whist: bool = False
    concede: bool = False
    bids_from_seven: bool = False
    bids_from_eight: bool = False
    jumps: bool = True
    early_repeat: bool = True  # The earlier hand may repeat a bid while all three still bid.
    talon_sets_suit: bool | None = None  # Of the first two tricks of an all-pass.
    both_whisters_fined: bool = False  # When they take no trick against an eight or more.
    halved_all_pass_pool: bool = False  # In Leningrad, for a player who takes no trick.
    talon_bonus: bool = False  # The dealer of four writes whists for aces or a marriage in it.
    trick_price: Annotated[int, Between(TRICK_PRICES[0], TRICK_PRICES[-1])] | None = None

    def __post_init__(self) -> None:
        if self.players not in (3, 4):
            raise wrong_players(self.players)
        check_fields(self)
        if self.convention not in CONVENTIONS:
            raise InputError(
                "“{text}” is not a convention. Choose sochi, leningrad or rostov.",
                text=self.convention,
            )


BY_CONVENTION = tuple(field.name for field in fields(Rules) if field.name in Convention._fields)
# Those that are either on or off.
HOUSE_OPTIONS = tuple(f.name for f in fields(Rules) if f.kw_only and f.name != "trick_price")


def wrong_players(players: object) -> InputError:
    return InputError("Preferans is for 3 or 4 players, not “{text}”.", text=players)


@cache
def convention_of(rules: Rules) -> Convention:
    """The convention, with the house's changes to it."""
    house = {name: getattr(rules, name) for name in BY_CONVENTION}
    changes = {name: value for name, value in house.items() if value is not None}
    return CONVENTIONS[rules.convention]._replace(**changes)


def lowest_bid(rules: Rules) -> Contract:
    if rules.bids_from_eight:
        return Contract(8, Game.SPADES)
    return Contract(7, Game.SPADES) if rules.bids_from_seven else LOWEST_BID
