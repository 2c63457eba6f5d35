"""Numbers as people type them."""

import re

from cardprob.core.errors import InputError
from cardprob.core.text import tidy

LARGEST = 10**12

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:([ ,'])[0-9]{3})(?:\1[0-9]{3})*(?:[.,][0-9]+)?")
_PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")


def read_number(text: str) -> float:
    """With a decimal point or comma, and thousands set apart or not.

    >>> [read_number(text) for text in ("0,65", "−2.5", "20 000", "1,234,567.5")]
    [0.65, -2.5, 20000.0, 1234567.5]
    """
    digits = tidy(text)
    if re.fullmatch("[+-]?[1-9][0-9]{0,2},[0-9]{3}", digits):
        raise InputError(
            "In “{text}” the comma may mark thousands or decimals. Use a point, or none.", text=text
        )
    if not digits:
        raise InputError("A number is missing.")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+,[0-9]+", digits):
        digits = digits.replace(".", "")
    elif grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if not _PLAIN.fullmatch(digits):
        raise InputError("“{text}” is not a number.", text=text[:30])
    number = float(digits.replace(",", "."))
    if number and not 1 / LARGEST <= abs(number) <= LARGEST:
        raise InputError("“{text}” is too large or too small.", text=text[:30])
    return number


def may_mean_thousands(text: str) -> bool:
    """Programs write decimals so, and some people thousands. It is read as decimals, but said.

    >>> [may_mean_thousands(text) for text in ("2.000", "1.500", "1.875", "0.500", "2.5")]
    [True, True, False, False, False]
    """
    return bool(re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", text.strip()))


def read_whole(text: str) -> int:
    if not (number := read_number(text)).is_integer():
        raise InputError("“{text}” is not a whole number.", text=text)
    return int(number)


def read_percent(text: str) -> float:
    """Always a percentage, with the sign or without: for figures that are often under 1%."""
    return read_number(tidy(text).removesuffix("%")) / 100


def read_chance(text: str) -> float:
    """Without a per cent sign, a number up to 1 is a fraction and a larger one a percentage.

    >>> [read_chance(text) for text in ("65", "65%", "0,65", "0.5 %")]
    [0.65, 0.65, 0.65, 0.005]
    """
    digits = tidy(text)
    number = read_number(digits.removesuffix("%"))
    if not 0 <= number <= 100:
        raise InputError("“{text}” is not a chance from 0 to 100%.", text=text)
    return number / 100 if digits.endswith("%") or number > 1 else number


def read_sure_chance(text: str) -> float:
    """Where percentages are usual, a bare 1 is as likely to mean 1%."""
    if (chance := read_chance(text)) == 1 and read_percent(text) < 1:
        raise InputError("“{text}” may mean 1% or 100%. Write 0.01 or 100.", text=text)
    return chance
