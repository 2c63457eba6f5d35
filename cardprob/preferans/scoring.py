"""What a deal is worth. The conventions are data; docs/models.md sets them out as a table."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, NamedTuple

from cardprob.core.arguments import Between, check_fields
from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.contracts import LOWEST_BID, MISERE, Contract, Game, Seat
from cardprob.preferans.pack import TRICKS

WHISTS_A_POINT = 10
TRICK_PRICES = range(1, 33)
_CONCEDED = 3  # Undertricks.


class Convention(NamedTuple):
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
    jumps: bool = True
    early_repeat: bool = True  # The earlier hand may repeat a bid while all three still bid.
    talon_sets_suit: bool | None = None  # Of the first two tricks of an all-pass.
    trick_price: Annotated[int, Between(TRICK_PRICES[0], TRICK_PRICES[-1])] | None = None

    def __post_init__(self) -> None:
        if self.players not in (3, 4):
            raise _not_for(self.players)
        check_fields(self)
        if self.convention not in CONVENTIONS:
            raise InputError(
                "“{text}” is not a convention. Choose sochi, leningrad or rostov.",
                text=self.convention,
            )


_RUSSIAN_NAMES = {"сочи": "sochi", "ленинград": "leningrad", "ростов": "rostov"}
BY_CONVENTION = tuple(field.name for field in fields(Rules) if field.name in Convention._fields)
# Those that are either on or off.
HOUSE_OPTIONS = tuple(f.name for f in fields(Rules) if f.kw_only and f.name != "trick_price")


def read_rules(
    convention: str, players: str, options: Mapping[str, bool], trick_price: str = ""
) -> Rules:
    """Rules from a command line or a link."""
    if players not in ("3", "4"):
        raise _not_for(players)
    name = convention.strip().lower()
    price = read_trick_price(trick_price)
    return Rules(_RUSSIAN_NAMES.get(name, name), int(players), trick_price=price, **options)


def read_trick_price(text: str) -> int | None:
    """None leaves it to the convention."""
    if not (digits := tidy(text)):
        return None
    if digits not in map(str, TRICK_PRICES):
        raise InputError(
            "The price of a trick is a whole number from 1 to {n}, not “{text}”.",
            n=TRICK_PRICES[-1],
            text=text,
        )
    return int(digits)


def _not_for(players: object) -> InputError:
    return InputError("Preferans is for 3 or 4 players, not “{text}”.", text=players)


def convention_of(rules: Rules) -> Convention:
    """The convention, with the house's changes to it."""
    house = {name: getattr(rules, name) for name in BY_CONVENTION}
    changes = {name: value for name, value in house.items() if value is not None}
    return CONVENTIONS[rules.convention]._replace(**changes)


def lowest_bid(rules: Rules) -> Contract:
    return Contract(7, Game.SPADES) if rules.bids_from_seven else LOWEST_BID


class Calls(StrEnum):
    """Left's call, then right's: whist, pass or half-whist."""

    BOTH_WHIST = "ww"
    LEFT_WHISTS = "wp"
    RIGHT_WHISTS = "pw"
    HALF_WHIST = "ph"
    BOTH_PASS = "pp"


@dataclass(frozen=True)
class Score:
    """What is written after a deal. Seats run declarer, left, right and, of four, the dealer."""

    pool: int
    mountain: tuple[Fraction, ...]
    whists_on_declarer: tuple[Fraction, ...]  # From left on.
    net: tuple[Fraction, ...]


def settle(rules: Rules, contract: Contract, calls: Calls, tricks: Sequence[int]) -> Score:
    """Score a deal. `tricks` are declarer's, left's and right's, if it comes to be played."""
    convention = convention_of(rules)
    value = _value(contract)
    price = value * convention.scale
    played = contract == MISERE or "w" in calls
    down = contract.undertricks(tricks[0]) if played else 0

    mountain = [Fraction(0)] * rules.players
    whists = [Fraction(0)] * (rules.players - 1)
    mountain[0] += down * price
    if calls is Calls.HALF_WHIST:
        whists[1] += duty_of(contract) // 2 * price
    elif played and contract != MISERE:
        duty = 0 if is_checked(rules, contract) else duty_of(contract)
        fine = price if convention.responsible_whist else Fraction(price, 2)
        mountain[1:3] = (Fraction(fine * short) for short in _shortfalls(duty, calls, *tricks[1:]))
        shared = down > 0 and not convention.greedy_whist
        whists[:2] = (price * credit for credit in _credits(calls, *tricks[1:], shared=shared))
        for seat in range(len(whists) if rules.dealer_consolation else 2):
            whists[seat] += down * (convention.flat_consolation or price)

    pool = 0 if down else value
    debts = [mountain[0] - convention.scale * pool, *mountain[1:]]
    average = sum(debts, Fraction(0)) / rules.players
    written = [-sum(whists), *whists]
    net = (
        WHISTS_A_POINT * (average - debt) + own for debt, own in zip(debts, written, strict=True)
    )
    return Score(pool, tuple(mountain), tuple(whists), tuple(net))


def net_by_seat(score: Score, declarer: Seat) -> dict[Seat, Fraction]:
    """Each player's net whists. The dealer of four, who has no seat, gets what makes them sum to 0.

    >>> score = settle(Rules(), LOWEST_BID, Calls.BOTH_WHIST, (7, 2, 1))
    >>> [int(net_by_seat(score, Seat.SECOND)[seat]) for seat in Seat]
    [-18, 14, 4]
    """
    return {seat: score.net[(seat - declarer) % len(Seat)] for seat in Seat}


@cache
def payoff(rules: Rules, contract: Contract) -> tuple[Fraction, ...]:
    """Declarer's net whists for each number of tricks, when the defenders' calls suit him least.

    How the defenders share their tricks makes no difference to him: they pay the pair's shortfall.

    >>> [str(net) for net in payoff(Rules(), Contract(8, Game.NO_TRUMP))[7:]]
    ['-70', '28', '34', '40']
    """
    # The trump does not count, but for Stalingrad's 6♠. So the first answer has less to wait for.
    if contract.game.trump and contract != LOWEST_BID:
        return payoff(rules, Contract(contract.level, Game.NO_TRUMP))
    return tuple(
        min(
            settle(rules, contract, calls, (tricks, TRICKS - tricks, 0)).net[0]
            for calls in possible_calls(rules, contract)
        )
        for tricks in range(TRICKS + 1)
    )


def concession(rules: Rules, bid: Contract) -> Fraction | None:
    """Declarer's net for writing three undertricks without play, where the house allows it.

    Nobody writes whists. A misère cannot be conceded.

    >>> print(concession(Rules(), Contract(7, Game.HEARTS)))
    -80
    """
    if bid == MISERE:
        return None
    mountain = _CONCEDED * _value(bid) * convention_of(rules).scale
    return WHISTS_A_POINT * (Fraction(mountain, rules.players) - mountain)


def duty_of(contract: Contract) -> int:
    """The tricks that the defenders owe between them."""
    return {6: 4, 7: 2}.get(contract.level, 1)


def _value(contract: Contract) -> int:
    return 10 if contract == MISERE else 2 * (contract.level - 5)


def possible_calls(rules: Rules, contract: Contract) -> list[Calls]:
    compulsory = rules.always_whist or (rules.stalingrad and contract == LOWEST_BID)
    if compulsory or contract == MISERE or is_checked(rules, contract):
        return [Calls.BOTH_WHIST]
    half = rules.half_whist and contract.level <= 7
    return [calls for calls in Calls if half or calls is not Calls.HALF_WHIST]


def is_checked(rules: Rules, contract: Contract) -> bool:
    """A ten that is not whisted is still played out, but the defenders owe no trick."""
    return contract.level == TRICKS and not rules.whisted_ten


def _shortfalls(duty: int, calls: Calls, left: int, right: int) -> tuple[int, int]:
    """The missing tricks for which each defender answers."""
    short = max(duty - left - right, 0)
    if calls is Calls.LEFT_WHISTS:
        return short, 0
    if calls is Calls.RIGHT_WHISTS or duty == 1:
        return 0, short
    lefts = min(max(duty // 2 - left, 0), short)
    return lefts, short - lefts


def _credits(calls: Calls, left: int, right: int, *, shared: bool) -> tuple[Fraction, Fraction]:
    """The tricks for which each defender writes whists."""
    both = Fraction(left + right)
    if calls is Calls.BOTH_WHIST:
        return Fraction(left), Fraction(right)
    if shared:
        return both / 2, both / 2
    return (both, Fraction(0)) if calls is Calls.LEFT_WHISTS else (Fraction(0), both)
