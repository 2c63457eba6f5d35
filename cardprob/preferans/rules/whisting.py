"""The defenders' calls: who speaks, what he may say, and what it comes to."""

from collections.abc import Sequence
from enum import StrEnum

from cardprob.core.errors import InputError
from cardprob.preferans.rules.contracts import LOWEST_BID, MISERE, Contract, Seat
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.pack import TRICKS


class Whist(StrEnum):
    """A defender's call."""

    WHIST = "whist"
    HALF = "half"
    PASS = "pass"


class Opening(StrEnum):
    """A lone whister's choice: to lay both defenders' cards open and play them himself, or not."""

    OPEN = "open"
    CLOSED = "closed"


class Calls(StrEnum):
    """Left's call, then right's: whist, pass or half-whist."""

    BOTH_WHIST = "ww"
    LEFT_WHISTS = "wp"
    RIGHT_WHISTS = "pw"
    HALF_WHIST = "ph"
    BOTH_PASS = "pp"


def duty_of(contract: Contract) -> int:
    """The tricks that the defenders owe between them."""
    return {6: 4, 7: 2}.get(contract.level, 1)


def possible_calls(rules: Rules, contract: Contract) -> list[Calls]:
    compulsory = rules.always_whist or (rules.stalingrad and contract == LOWEST_BID)
    if compulsory or contract == MISERE or is_checked(rules, contract):
        return [Calls.BOTH_WHIST]
    half = rules.half_whist and contract.level <= 7
    return [calls for calls in Calls if half or calls is not Calls.HALF_WHIST]


def is_checked(rules: Rules, contract: Contract) -> bool:
    """A ten that is not whisted is still played out, but the defenders owe no trick."""
    return contract.level == TRICKS and not rules.whisted_ten


def speaker(declarer: Seat, turn: int) -> Seat:
    """Declarer's left speaks first, and once more if his partner takes half."""
    return Seat((declarer + turn % 2) % len(Seat) + 1)


def open_whists(rules: Rules, contract: Contract, spoken: Sequence[Whist]) -> tuple[Whist, ...]:
    """What the next defender may say. Nothing, once the calls are over."""
    calls = possible_calls(rules, contract)
    if contract == MISERE or (len(spoken) >= 2 and spoken[-1] is not Whist.HALF):
        return ()
    if calls == [Calls.BOTH_WHIST]:
        return (Whist.WHIST,)
    may_halve = Calls.HALF_WHIST in calls and [*spoken] == [Whist.PASS]
    return tuple(whist for whist in Whist if may_halve or whist is not Whist.HALF)


def has_choice(rules: Rules, contract: Contract) -> bool:
    """May the defenders decline to play?"""
    return len(possible_calls(rules, contract)) > 1


def check_whists(rules: Rules, contract: Contract, spoken: Sequence[Whist]) -> None:
    for turn, whist in enumerate(spoken):
        if whist in (allowed := open_whists(rules, contract, spoken[:turn])):
            continue
        if contract == MISERE:
            raise InputError("A misère is not whisted: both defenders play it.")
        if not allowed:
            raise InputError("The defenders have both spoken, so no call can follow.")
        if len(allowed) == 1:
            raise InputError("By these rules both defenders play {contract}.", contract=contract)
        raise InputError(
            "Only the second defender can take half, after a pass, on a six or a seven, and if "
            "the house allows it."
        )


def calls_of(spoken: Sequence[Whist]) -> Calls:
    """After a half, the first defender's silence is a pass."""
    if spoken[2:] and spoken[2] is Whist.WHIST:
        return Calls.LEFT_WHISTS
    return Calls("".join(whist[0] for whist in spoken[:2]) or Calls.BOTH_WHIST)
