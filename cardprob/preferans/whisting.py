"""The defenders' calls: who speaks, what he may say, and what it comes to."""

import re
from collections.abc import Sequence
from enum import StrEnum

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.contracts import MISERE, Contract, Seat
from cardprob.preferans.scoring import Calls, Rules, possible_calls


class Whist(StrEnum):
    WHIST = "whist"
    HALF = "half"
    PASS = "pass"


_SPELLINGS = {
    Whist.HALF: r"half([ -]?whist)?|пол[ -]?виста|полвист|свои|за свои|1/2|1⁄2|½",
    Whist.WHIST: r"whists?|w|вист|вистую|в",
    Whist.PASS: r"pass(es)?|p|пас|пасс|п",
}
_WORD = re.compile(r"(?<=,) ?half whist|пол виста|за свои|[^\s,.;]+", re.IGNORECASE)


def read_whist(text: str) -> Whist:
    for whist, spelling in _SPELLINGS.items():
        if re.fullmatch(spelling, tidy(text), re.IGNORECASE):
            return whist
    raise InputError("“{text}” is not a defender’s call. Choose whist, half or pass.", text=text)


def read_whists(text: str) -> tuple[Whist, ...]:
    """“Half whist” is two calls, unless commas part them.

    >>> print(*read_whists("pass half whist"), "/", *read_whists("pass, half whist"))
    pass half whist / pass half
    >>> print(*read_whists("пас, пол виста, Вист"))
    pass half whist
    """
    return tuple(map(read_whist, _WORD.findall(tidy(text))))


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
