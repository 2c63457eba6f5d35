"""Sums as people type them: with a currency, in big blinds or chips, or in thousands."""

import re
from decimal import Decimal
from typing import NamedTuple

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_large, read_number, unclear_point
from cardprob.core.text import tidy

_CURRENCIES = {
    "$": r"(?:us)?\$|usd|dollars?|bucks?|долл?(?:ар(?:а|ов)?)?|бакс(?:а|ов)?",
    "€": "€|eur(?:os?)?|евро",
    "£": "£|gbp|pounds?|фунт(?:а|ов)?",
    "₽": "₽|rub|rur|ro?ubles?|[рp]|руб(?:ль|ля|лей)?",
    "₴": "₴|uah|грн|грив(?:на|ны|ен)",
    "₸": "₸|kzt|тг|тенге",
    "¥": "¥|cny|jpy",
    "₹": "₹|inr",
}
_UNITS = _CURRENCIES | {
    "bb": "bbs?|бб|(?:big )?blinds?|блайнд(?:а|ов)?",
    "chips": "chips?|фиш(?:ка|ки|ек)",
}
_UNIT = "|".join(_UNITS.values())
_SUM = re.compile(
    rf"(?P<sign>[+-]?)(?:(?P<before>{_UNIT}) ?)?(?P<digits>[+-]?[0-9.,](?:[0-9.,' ]*[0-9])?)"
    r" ?(?:(?P<thousands>[kк]|тыс(?:\.|яч[аи]?)?)|(?P<millions>[mм]|млн\.?))?"
    rf" ?(?:(?P<after>{_UNIT})\.?)?"
)


class _Sum(NamedTuple):
    amount: float
    unit: str = ""


def read_sum(text: str) -> float:
    """
    >>> [read_sum(text) for text in ("$100", "1 500 руб.", "$1,000", "2,5bb", "1.1k")]
    [100.0, 1500.0, 1000.0, 2.5, 1100.0]
    """
    return _read(text).amount


def read_sums(*texts: str) -> list[float]:
    """The sums of one question. No rate of exchange is known, so they must share a unit."""
    sums = [*map(_read, texts)]
    by_unit = {each.unit: text for each, text in zip(sums, texts, strict=True) if each.unit}
    if len(by_unit) > 1:
        first, second, *_ = by_unit.values()
        raise InputError(
            "“{first}” and “{second}” are in different units. Give all sums in one.",
            first=first,
            second=second,
        )
    return [each.amount for each in sums]


def per_hundred(text: str) -> str:
    """The sum in a rate such as `5 bb/100`."""
    return re.sub(r"(?<=[^\d\s]) ?/ ?100$", "", tidy(text))


def _read(text: str) -> _Sum:
    found = _SUM.fullmatch(tidy(text).lower())
    if not found or not any(found.group("before", "thousands", "millions", "after")):
        return _Sum(read_large(text))
    units = {_unit(name) for name in found.group("before", "after") if name}
    if len(units) > 1:
        raise InputError("“{text}” is not a number.", text=text[:30])
    unit, digits = "".join(units), found["sign"] + found["digits"]
    scale = 1000 if found["thousands"] else 1_000_000 if found["millions"] else 1
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", digits) and scale == 1:
        raise unclear_point(text)
    if unit not in ("", "bb") and scale == 1:  # Money and chips never have three decimals.
        digits = re.sub(r"^([+-]?[1-9][0-9]{0,2}),([0-9]{3})$", r"\1\2", digits)
    # In floats, 1.1 thousand would be 1100.0000000000002.
    scaled = Decimal(str(read_number(digits))) * scale
    return _Sum(read_number(f"{scaled:f}"), unit)


def _unit(name: str) -> str:
    return next(unit for unit, spellings in _UNITS.items() if re.fullmatch(spellings, name))
