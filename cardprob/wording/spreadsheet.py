"""Tables as CSV that Excel opens rightly in the user's language."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from cardprob.core.cells import escaped
from cardprob.core.estimates import Share
from cardprob.wording.language import Cell, Language, Table

# Excel takes 4-1 for a date and 4:1 for a time, but not with these signs.
_SPLIT_SIGNS = str.maketrans("-:", "–∶")
_MOST_DIGITS = 15  # Excel rounds a longer number, so that goes as text.
_FORMULA_SIGNS = ("=", "+", "-", "@")


class UserText(str):
    """A cell that the user wrote, such as a name. It is never respelt as a figure."""

    __slots__ = ()


def as_csv(tables: Sequence[Table], words: Language) -> str:
    """With a byte order mark, semicolons in Russian, and an empty row between tables."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if words.code == "ru" else ",")
    for index, table in enumerate(tables):
        writer.writerows([[]] if index else [])
        shares = {n for row in table for n, cell in enumerate(row) if isinstance(cell, Share)}
        for row in table:
            cells = (_parts(cell, words, two=n in shares) for n, cell in enumerate(row))
            writer.writerow(_plain(part, words) for parts in cells for part in parts)
    return "\ufeff" + text.getvalue()


def _parts(cell: Cell, words: Language, *, two: bool) -> Iterator[str]:
    """A share takes two columns: its count and its chance."""
    if isinstance(cell, Share):
        yield from (str(cell.count), words.percent(cell.chance, 2))
    else:
        text = cell if isinstance(cell, str) else str(cell)
        yield from (text, "") if two else (text,)


def _plain(text: str, words: Language) -> str:
    if isinstance(text, UserText):
        return escaped(text)
    thousands, point = ("\u00a0", ",") if words.code == "ru" else (",", r"\.")
    if re.fullmatch(rf"[+−-]?\d+({thousands}\d{{3}})*({point}\d+)?%?", text):
        if len(re.sub(r"\D", "", text)) > _MOST_DIGITS:
            return f"'{text}"
        return text.replace(thousands, "").replace("−", "-").removeprefix("+")
    if re.fullmatch(r"\d+([-: ]\d+)+", text):
        return text.translate(_SPLIT_SIGNS)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
