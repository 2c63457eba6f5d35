"""The heading of an evening's record: its version, the players, the rules and the terms."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardprob.core.errors import InputError
from cardprob.core.text import tidy
from cardprob.preferans.notation.house import read_house, write_house
from cardprob.preferans.notation.records.keys import Line, at_line
from cardprob.preferans.rules.house import TRICK_PRICES, Rules
from cardprob.preferans.rules.sheet import Sheet
from cardprob.preferans.rules.terms import MOST_POOL, MOST_STEPS, OPENING_LEVELS, Terms

VERSION = 1

# By the field that it sets: the key in English, in Russian, and in any other spellings.
_KEYS = {
    "version": ("evening format", "формат вечера"),
    "title": ("title", "название"),
    "date": ("date", "дата"),
    "players": ("players", "игроки", "names", "имена"),
    "rules": ("rules", "правила"),
    "pool": ("pool", "пуля"),
    "prices": ("all-pass prices", "цена распасов"),
    "lowest_bids": ("lowest bids", "выход из распасов"),
    "any_contract_ends_run": ("run ends with", "распасы прерывает"),
}
_FIELDS = {key: name for name, keys in _KEYS.items() for key in keys}
_ENDINGS = {False: ("a made contract", "сыгранная игра"), True: ("any contract", "любая игра")}


def is_versioned(lines: Sequence[Line | None]) -> bool:
    """The text has a version line. One of a later version is refused."""
    if not (line := next((each for each in lines if each and _field(each) == "version"), None)):
        return False
    version = tidy(_value(line), len(line.body))
    if not re.fullmatch(r"[1-9][0-9]{0,5}", version):
        raise at_line(line.number, InputError("The format’s version is a whole number, as in 1."))
    if int(version) > VERSION:
        raise InputError(
            "This evening is written in format {n}, and this cardprob reads formats up to {most}. "
            "Open it in a newer one.",
            n=int(version),
            most=VERSION,
        )
    return True


def read_heading(lines: Sequence[Line]) -> Sheet:
    """The sheet before its first deal."""
    found: dict[str, Line] = {}
    for line in (line for line in lines if line.body or line.fault):
        if not (name := _field(line)):
            raise at_line(line.number, _not_a_key(line))
        if found.setdefault(name, line) is not line:
            raise at_line(line.number, InputError("The heading already has a line with this key."))
    if not {"version", "players"} <= found.keys():
        raise InputError(
            "An evening’s record begins with its format and its players, above the first line of "
            "dashes."
        )

    def take(name: str, read: Callable[[str], Any], default: object) -> Any:  # noqa: ANN401
        try:
            return read(_value(found[name])) if name in found else default
        except InputError as fault:
            raise at_line(found[name].number, fault) from None

    names = re.split("[,;]", _value(found["players"]))
    rules = take("rules", lambda text: _rules_for(len(names), text), None)
    sheet: Sheet = take(
        "players", lambda _: Sheet(tuple(names), rules or Rules(players=len(names))), None
    )
    terms = Terms(
        take("pool", read_pool, None),
        take("prices", read_prices, ()),
        take("lowest_bids", read_lowest_bids, ()),
        take("any_contract_ends_run", _read_ending, default=False),
    )
    return replace(sheet, terms=terms, title=take("title", str, ""), date=take("date", str, ""))


def write_heading(sheet: Sheet, *, russian: bool) -> str:
    terms = sheet.terms
    has_runs = terms.prices or terms.lowest_bids or terms.any_contract_ends_run
    values = {
        "version": VERSION,
        "title": sheet.title,
        "date": sheet.date,
        "players": ", ".join(sheet.players),
        "rules": write_house(sheet.rules, russian=russian),
        "pool": terms.pool,
        "prices": write_steps(terms.prices),
        "lowest_bids": write_steps(terms.lowest_bids),
        "any_contract_ends_run": has_runs and _ENDINGS[terms.any_contract_ends_run][russian],
    }
    return "".join(f"{_KEYS[name][russian]}: {value}\n" for name, value in values.items() if value)


def read_pool(text: str) -> int | None:
    """An empty text agrees on none."""
    digits = tidy(text)
    if digits and not (re.fullmatch("[0-9]{1,4}", digits) and 1 <= int(digits) <= MOST_POOL):
        raise InputError(
            "The agreed pool is a whole number from 1 to {n}, not “{text}”.", n=MOST_POOL, text=text
        )
    return int(digits) if digits else None


def read_prices(text: str) -> tuple[int, ...]:
    """
    >>> read_prices("2–4–6")
    (2, 4, 6)
    """
    return _steps(text, TRICK_PRICES, "1-2-3")


def read_lowest_bids(text: str) -> tuple[int, ...]:
    return _steps(text, OPENING_LEVELS, "6-7-7")


def write_steps(steps: Sequence[int]) -> str:
    return "-".join(map(str, steps))


def _steps(text: str, allowed: range, example: str) -> tuple[int, ...]:
    steps = re.findall(r"[^\s,;/-]+", tidy(text))
    if len(steps) > MOST_STEPS or not {*steps} <= {*map(str, allowed)}:
        raise InputError(
            "Write up to {n} numbers from {least} to {most}, as in {example}, not “{text}”.",
            n=MOST_STEPS,
            least=allowed[0],
            most=allowed[-1],
            example=example,
            text=text,
        )
    return tuple(map(int, steps))


def _read_ending(text: str) -> bool:
    for is_any, spellings in _ENDINGS.items():
        if _plain(text) in spellings:
            return is_any
    raise InputError(
        "A run of all-passes ends with “a made contract” or “any contract”, not “{text}”.",
        text=text,
    )


def _rules_for(players: int, text: str) -> Rules:
    """Rules that do not say how many play are for as many as are named."""
    rules = read_house(text)
    with suppress(InputError):
        return read_house(f"{text}, {players} players")
    return rules


def _not_a_key(line: Line) -> InputError:
    if line.fault and not line.body:
        return line.fault
    return InputError(
        "“{text}” is not a key of an evening’s heading. The keys are: {list}. Each deal stands "
        "below a line of dashes.",
        text=_parted(line)[0][:40],
        list=", ".join(keys[0] for keys in _KEYS.values()),
    )


def _parted(line: Line) -> list[str]:
    return [*re.split("[:：]", line.body, maxsplit=1), ""]


def _field(line: Line) -> str | None:
    return _FIELDS.get(_plain(_parted(line)[0])) if _parted(line)[2:] else None


def _value(line: Line) -> str:
    return _parted(line)[1].strip()


def _plain(text: str) -> str:
    return " ".join(tidy(text, len(text)).lower().split())
