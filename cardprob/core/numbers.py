"""Numbers as people type them."""

import re
from collections.abc import Sequence

from cardprob.core.errors import InputError
from cardprob.core.text import tidy

LARGEST = 10**12

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:([ ,'])[0-9]{3})(?:\1[0-9]{3})*(?:[.,][0-9]+)?")
_PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_FRACTION = re.compile(r"([1-9][0-9]{0,5}) ?/ ?([1-9][0-9]{0,5})")
_EVENS = ("evens", "even", "evs", "ev")
_AMERICAN_STAKE = 100  # American odds are what this wins, or what must be staked to win this.
_UNSIGNED_AMERICAN = re.compile(r"[1-9](?:[0-9]{2,}|[0-9]?[ ,][0-9]{3})(?:[.,][0-9]+)?")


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


def read_large(text: str) -> float:
    """A typed figure that may run to thousands, such as a sum or a rating. `2.500` is unclear.

    >>> [read_large(text) for text in ("2 500", "1.875", "0.500")]
    [2500.0, 1.875, 0.5]
    """
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{2}0", tidy(text)):
        raise unclear_point(text)
    return read_number(text)


def unclear_point(text: str) -> InputError:
    return InputError(
        "In “{text}” the point may mark thousands or decimals. Write thousands without it.",
        text=text,
    )


def read_count(text: str) -> int:
    """A typed whole number that may run to thousands."""
    read_large(text)
    return read_whole(text)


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


def read_odds(text: str, *, long_shots: bool = False) -> float:
    """Decimal, American or fractional odds, as decimal odds: what a stake of 1 brings back.

    A number from 100 up may be American odds that have lost their plus. It is refused, unless
    `long_shots` lets it be decimal.

    >>> [read_odds(text) for text in ("2,5", "+150", "3/2", "-200", "evens")]
    [2.5, 2.5, 2.5, 1.5, 2.0]
    """
    if (payout := _quoted_payout(text)) is not None:
        return 1 + payout
    if not re.fullmatch(r"[0-9][0-9., ']*", plain := tidy(text)):
        raise _no_odds(text)
    odds = read_number(plain)
    if odds >= _AMERICAN_STAKE and not long_shots:
        fraction = f"{int(odds) - 1}/1"
        raise InputError(
            "The odds “{text}” may be American or decimal. Write +{text} if they are American, "
            "or {fraction} if they are decimal.",
            text=plain,
            fraction=fraction,
        )
    return odds


def read_payout(text: str) -> float:
    """What a stake of 1 wins: a plain number, or American or fractional odds.

    >>> [read_payout(text) for text in ("1.5", "+150", "3/2", "-200")]
    [1.5, 1.5, 1.5, 0.5]
    """
    return _quoted_payout(text) or read_number(text)


def with_lost_pluses(odds: Sequence[str]) -> list[str]:
    """Odds from one source, with the plus that a spreadsheet takes off American ones put back.

    They are known for American if one has a minus, and none is an ordinary decimal.

    >>> with_lost_pluses(["150", "-180"]), with_lost_pluses(["150", "-180", "2.5"])
    (['+150', '-180'], ['150', '-180', '2.5'])
    """
    plain = [tidy(text[:30]) for text in odds]
    bare = [bool(_UNSIGNED_AMERICAN.fullmatch(text)) for text in plain]
    minus = any(text[:1] == "-" and _UNSIGNED_AMERICAN.fullmatch(text[1:]) for text in plain)
    decimal = any(re.fullmatch(r"[0-9]{1,2}([.,][0-9]{1,2}|\.[0-9]+)?", text) for text in plain)
    return [
        f"+{number}" if lost and minus and not decimal else text
        for text, number, lost in zip(odds, plain, bare, strict=True)
    ]


def _quoted_payout(text: str) -> float | None:
    """What a stake of 1 wins at American or fractional odds; None for any other text."""
    plain = tidy(text).lower()
    if plain in _EVENS:
        return 1.0
    if fraction := _FRACTION.fullmatch(plain):
        return int(fraction[1]) / int(fraction[2])
    if not plain.startswith(("+", "-")):
        return None
    digits = re.sub(r"^([1-9][0-9]?),(?=[0-9]{3}$)", r"\1", plain[1:].lstrip())
    if not digits[:1].isdigit() or (amount := read_number(digits)) < _AMERICAN_STAKE:
        raise _no_odds(text)
    return amount / _AMERICAN_STAKE if plain[0] == "+" else _AMERICAN_STAKE / amount


def _no_odds(text: str) -> InputError:
    return InputError(
        "“{text}” cannot be read as odds. Write them as 2.5, +150, -180 or 3/2.", text=text[:30]
    )
