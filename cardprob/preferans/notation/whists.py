"""Reads the defenders' calls, and the choice of open or closed play."""

import re

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.rules.whisting import Opening, Whist

_SPELLINGS = {
    Whist.HALF: r"half([ -]?whist)?|пол[ -]?виста|полвист|свои|за свои|1/2|1⁄2|½",
    Whist.WHIST: r"whists?|w|вист|вистую|в",
    Whist.PASS: r"pass(es)?|p|пас|пасс|п",
}
_OPENINGS = {
    Opening.OPEN: r"\b(open(ly)?|в ?светлую|л[её]жа)\b",
    Opening.CLOSED: r"\b(closed|в ?т[её]мную|стоя)\b",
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


def take_opening(text: str) -> tuple[Opening | None, str]:
    """The word for open or closed play, if the text has one, and the rest of the text."""
    rest, found = tidy(text), None
    for opening, spelling in _OPENINGS.items():
        rest, times = re.subn(spelling, "", rest, flags=re.IGNORECASE)
        if times and found:
            raise InputError("The defence is either open or closed, not both.")
        found = opening if times else found
    return found, rest
