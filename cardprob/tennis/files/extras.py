"""The columns of results that a rating can do without. A fault in one never costs the row."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.tennis.files.sheet import Sheet, is_empty
from cardprob.tennis.outlook import Array
from cardprob.tennis.surfaces import ANY_SURFACE, read_surface

UNFINISHED = re.compile(r"ret|w[/.]?o|walkover|def|ab[adn]|отказ|снят|неявка", re.IGNORECASE)

# Each player's figures, with the least and the most that they can be.
_FIGURES = {"odds": (1, 10_000), "rank": (1, 100_000), "rank_points": (0, 10**6), "age": (5, 100)}
_SIDES = ("w", "winner"), ("l", "loser")
_OVERROUNDS = 0.8, 1.5  # Outside these, two odds are not for the two sides of one match.


class Unread(NamedTuple):
    column: str
    rows: list[int]


class Extras:
    """Reads a row's cells in `columns`, of which the score is first."""

    def __init__(self, sheet: Sheet) -> None:
        self.columns = ["score", "surface"]
        self._readers: list[Callable[[str], float | None]] = [cache(surface_in)]
        for figure, ends in _FIGURES.items():
            read = sheet.count if figure.startswith("rank") else sheet.number
            for short, long in _SIDES:
                names = f"{long}_{figure}", f"{short}_{figure}"
                self.columns.append(names[0] if names[0] in sheet else names[1])
                self._readers.append(cache(partial(_figure, read, *ends)))
        self._unread: dict[str, list[int]] = {}

    @property
    def unread(self) -> list[Unread]:
        return [Unread(*each) for each in self._unread.items()]

    def read(self, row: int, cells: Sequence[str]) -> tuple[float, ...]:
        figures = [not UNFINISHED.search(cells[0]), ANY_SURFACE, *[0.0] * (len(cells) - 2)]
        for n, read in enumerate(self._readers, start=1):
            if not cells[n]:
                continue
            if (figure := read(cells[n])) is None:
                self._unread.setdefault(self.columns[n], []).append(row)
            else:
                figures[n] = figure
        winners, losers = figures[2:4]
        if winners and losers and not _OVERROUNDS[0] < 1 / winners + 1 / losers < _OVERROUNDS[1]:
            self._unread.setdefault(self.columns[2], []).append(row)
            winners = 0
        if not (winners and losers):
            figures[2:4] = 0, 0
        return tuple(figures)

    @staticmethod
    def split(rows: Array) -> tuple[Array, Array, Array, Array]:
        """Rows from `read`, as the last columns of a `History`."""
        facts = rows[:, 4:].reshape(len(rows), -1, 2).transpose(0, 2, 1)
        return rows[:, 1].astype(np.intp), rows[:, 0] > 0, rows[:, 2:4], facts


def surface_in(cell: str) -> int | None:
    """None if it cannot be read."""
    try:
        return ANY_SURFACE if is_empty(cell) else read_surface(cell)
    except InputError:
        return None


def _figure(read: Callable[[str], float], least: float, most: float, cell: str) -> float | None:
    """0 stands for a figure that is not known, in a file as here."""
    try:
        figure = 0 if is_empty(cell) or cell.upper() == "NR" else read(cell)
    except InputError:
        return None
    return figure if not figure or least <= figure <= most else None
