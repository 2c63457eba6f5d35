"""A column of dates in any usual spelling."""

import re
from collections.abc import Mapping
from datetime import date

from cardprob.core.cells import MONTHS
from cardprob.core.errors import InputError
from cardprob.tennis.files.faults import in_row

ORDERS = {"auto": None, "day": True, "month": False}

_TIME = re.compile(r"[ t,]+[0-9]{1,2}:[0-9]{2}.*| [0-9]{1,2}\.[0-9]{2}$|\s*г\.?$")
_EXCEL_EPOCH = date(1899, 12, 30).toordinal()


def read_days(rows: Mapping[str, int], *, day_first: bool | None = None) -> dict[str, int]:
    """The day of each text, given the row where it first appears.

    The whole column has one order of day and month.
    """
    parts = {text: _parts(text) for text in rows}
    either = {text: found for text, found in parts.items() if _has_two_orders(text, found)}
    if day_first is None:
        if short := next(
            (text for text in either if re.match(r"\d\d-\d\d-\d\d(?!\d)", text)), None
        ):
            with in_row(rows[short]):
                raise InputError(
                    "In “{text}” the year may come first or last. Write it in full.", text=short
                )
        shown = {found[0] > 12 for found in either.values() if max(found[:2]) > 12}
        doubtful = next((text for text, found in either.items() if found[0] != found[1]), None)
        if not shown and doubtful:
            with in_row(rows[doubtful]):
                raise InputError(
                    "In “{text}” the day or the month may come first. Say which.", text=doubtful
                )
        day_first = shown != {False}
    days = {}
    for text, found in parts.items():
        with in_row(rows[text]):
            days[text] = _day(text, found, month_first=not day_first and text in either)
    return days


def check_date(text: str) -> None:
    """Refuses a text that is no date, whichever of the day and the month comes first."""
    found = _parts(text)
    _day(text, found, month_first=_has_two_orders(text, found) and found[1] > 12)


def _parts(text: str) -> list[int]:
    """Year, month and day; or the year last; or one number. A named month goes in the middle."""
    plain = _TIME.sub("", text.lower()[:60]).strip()
    if packed := re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})(?:[.,]0+)?", plain):
        return [*map(int, packed.groups())]
    numbers = [
        int(number)
        for number in re.findall("[0-9]+", re.sub(r"^([0-9]{5})[.,][0-9]+$", r"\1", plain))
    ]
    for month, names in enumerate(MONTHS, start=1):
        if len(numbers) == 2 and re.search(rf"(?<![^\W\d])({names})", plain):
            return [numbers[0], month, numbers[1]]
    return numbers if re.fullmatch(r"[0-9\s.,/-]+", plain) else []


def _has_two_orders(text: str, found: list[int]) -> bool:
    """With dots the day is always first."""
    return len(found) == 3 and found[0] < 100 and bool(re.match(r"\d+[/-]\d+[/-]", text))


def _day(text: str, found: list[int], *, month_first: bool) -> int:
    if len(found) == 3 and found[0] < 100:
        day_of_month, month, year = (found[1], found[0], found[2]) if month_first else found
        found = [year + (0 if year >= 100 else 1900 if year > 67 else 2000), month, day_of_month]
    try:
        day = (
            date.fromordinal(_EXCEL_EPOCH + found[0])
            if len(found) == 1 and found[0] > 9999
            else date(*found)
        )
    except (TypeError, ValueError, OverflowError):
        day = date.min
    if not 1870 <= day.year <= 2200:
        raise InputError("“{text}” is not a date.", text=text[:30])
    return day.toordinal()
