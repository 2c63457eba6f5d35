"""The evening's record: a score sheet as one text. docs/formats.md gives it; it is a stored one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.preferans.notation.records.heading import write_heading
from cardprob.preferans.notation.records.keys import LONGEST_LINE
from cardprob.preferans.notation.records.reading import MOST_BYTES, Evening, read_file, sound
from cardprob.preferans.notation.records.writing import write_record
from cardprob.preferans.rules.names import name_key
from cardprob.preferans.rules.sheet import Refused, Sheet
from cardprob.preferans.rules.state import State

_UNNAMED = "ABCD"
_NOTHING_KNOWN = re.compile(r"^\w+: \?( \?)?\n", re.MULTILINE)


def read_sheet(text: str | bytes) -> Sheet:
    """An evening's record, or any other file of deals. A deal that cannot be read is kept.

    >>> heading = "evening format: 1", "players: Anna, Boris, Vera", "all-pass prices: 2-4-6"
    >>> sheet = read_sheet("\\n".join([*heading, "---", "auction: all-pass", "tricks: 2 3 5"]))
    >>> [account.mountain for account in sheet.accounts], read_sheet(write_sheet(sheet)) == sheet
    ([4.0, 6.0, 10.0], True)
    """
    found = read_file(text)
    return found if isinstance(found, Sheet) else _sheet_of(found)


@checked
def write_sheet(sheet: Sheet, *, russian: bool = False) -> str:
    """The text that `read_sheet` reads as the same sheet."""
    deals = (_written(deal, russian) for deal in sheet.deals)
    text = "---\n".join([write_heading(sheet, russian=russian), *deals])
    if len(text.encode()) > MOST_BYTES:
        raise InputError("Records can be up to {n} kB long.", n=MOST_BYTES // 1000)
    return text


def _written(deal: State | Refused, russian: bool) -> str:
    if isinstance(deal, Refused):
        return deal.text.removesuffix("\n") + "\n"
    text = write_record(deal, russian=russian)
    if max(map(len, text.splitlines())) > LONGEST_LINE:
        raise InputError("The text is longer than {n} characters.", n=LONGEST_LINE)
    return _NOTHING_KNOWN.sub("", text) if deal.claim and not any(deal.hands) else text


def _sheet_of(evening: Evening) -> Sheet:
    """A file with no heading has the rules of its first deal, and no terms."""
    deals = [deal for deal in evening.deals if isinstance(deal, State)] or [sound(evening.deals[0])]
    rules = deals[0].rules
    players = _first_seats(evening.deals, rules.players)
    return replace(Sheet(players, rules), deals=evening.deals, title=evening.title)


def _first_seats(deals: Sequence[State | Refused], count: int) -> tuple[str, ...]:
    """Each name's seat in the first deal, counted back from the deal in which it first stands."""
    seats = [""] * count
    for number, deal in enumerate(deals):
        for seat, name in enumerate(deal.names if isinstance(deal, State) else ()):
            free = [n for step in range(count) if not seats[n := (seat + number + step) % count]]
            if free and name and name_key(name) not in map(name_key, seats):
                seats[free[0]] = name
    letters = (letter for letter in _UNNAMED if name_key(letter) not in map(name_key, seats))
    return tuple(name or next(letters) for name in seats)
