"""Tables as CSV that Excel opens rightly in the user's language."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from cardprob.core.cells import escaped
from cardprob.core.estimates import Share
from cardprob.wording.language import Cell, Language, RangeText, Table

# Excel takes 4-1 for a date and 4:1 for a time, but not with these signs.
_SPLIT_SIGNS = str.maketrans("-:", "–∶")
_MOST_DIGITS = 15  # Excel rounds a longer number, so that goes as text.
_FIGURE = re.compile(r"[<>+−-]?[\d\s.,]+%?")
_SAMPLED = re.compile(r"(?P<value>[+−-]?[\d\s.,]+?)\s*±\s*(?P<margin>[\d\s.,]+)(?P<unit>%?)")
_FORMULA_SIGNS = ("=", "+", "-", "@")


class UserText(str):
    """A cell that the user wrote, such as a name. It is never respelt as a figure."""

    __slots__ = ()


def as_csv(tables: Sequence[Table], words: Language, *, margins: bool = False) -> str:
    """With a byte order mark, semicolons in Russian, and an empty row between tables.

    With `margins`, each ± has a column of its own. The command's files have fixed columns instead.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if words.code == "ru" else ",")
    plain = lru_cache(maxsize=None, typed=True)(partial(_plain, words=words))  # Cells often repeat.
    for index, table in enumerate(tables):
        writer.writerows([[]] if index else [])
        rows = _spread(table, words, margins=margins)
        writer.writerows(map(plain, row) for row in rows)
    return "\ufeff" + text.getvalue()


def _spread(table: Table, words: Language, *, margins: bool) -> Iterator[list[str]]:
    """A column is doubled if any of its cells holds two figures."""
    cells = [(n, cell) for row in table for n, cell in enumerate(row)]
    sampled = {n for n, cell in cells if margins and _sampled(cell)}
    doubled = sampled | {n for n, cell in cells if isinstance(cell, Share)}
    for place, row in enumerate(table):
        spread = []
        for n, cell in enumerate(row):
            text = cell if isinstance(cell, str) else str(cell)
            if isinstance(cell, Share):
                spread += [str(cell.count), words.percent(cell.chance, 2)]
            elif n in sampled and (found := _sampled(cell)):
                spread += [found["value"] + found["unit"], found["margin"] + found["unit"]]
            elif n in sampled and place == 0 and not _FIGURE.fullmatch(text):
                spread += [text, "±"]
            else:
                spread += [text, ""] if n in doubled else [text]
        yield spread


def _sampled(cell: Cell) -> re.Match[str] | None:
    if not isinstance(cell, str) or isinstance(cell, UserText):
        return None
    return _SAMPLED.fullmatch(cell.with_margin if isinstance(cell, RangeText) else cell)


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
