"""The columns of results that a rating can do without. A fault in one never costs the row."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.numbers import with_lost_pluses
from cardprob.tennis.files.sheet import Sheet, is_empty
from cardprob.tennis.notation import agreed_odds, odds_agree
from cardprob.tennis.outlook import Array
from cardprob.tennis.surfaces import ANY_SURFACE, read_surface

UNFINISHED = re.compile(r"ret|w[/.]?o|walkover|def|ab[adn]|отказ|снят|неявка", re.IGNORECASE)

# Each player's figures, with the least and the most that they can be.
_FIGURES = {"rank": (1, 100_000), "rank_points": (0, 10**6), "age": (5, 100)}
_SIDES = ("w", "winner"), ("l", "loser")
_LONGEST_ODDS = 10_000
_OVERROUNDS = 0.8, 1.5  # Outside these, two odds are not for the two sides of one match.


class Unread(NamedTuple):
    column: str
    rows: list[int]


class _Odds(NamedTuple):
    """A match's decimal odds, for the winner and the loser; or why it has none."""

    pair: tuple[float, float] = (0, 0)
    senseless: Sequence[str] = ()  # Columns.
    differ: bool = False


class Extras:
    """Reads a row's cells at `places`, of which the score is first.

    Of a repeated column the first counts, but all the columns of a player's odds must agree.
    """

    def __init__(self, sheet: Sheet) -> None:
        def named(figure: str) -> list[list[str]]:
            return [[f"{long}_{figure}", f"{short}_{figure}"] for short, long in _SIDES]

        def column(names: list[str]) -> str:
            return next((name for name in names if name in sheet), names[-1])

        self._columns = ["score", "surface"]
        self._readers: list[Callable[[str], float | None]] = [cache(surface_in)]
        for figure, ends in _FIGURES.items():
            read = sheet.count if figure.startswith("rank") else sheet.number
            self._columns += map(column, named(figure))
            self._readers += [cache(partial(_figure, read, *ends))] * len(_SIDES)
        self.places = [next(iter(sheet.places(name)), None) for name in self._columns]
        winners, losers = (sheet.places(*names) for names in named("odds"))
        self.places += [*winners, *losers]
        self._odds = cache(partial(_odds, sheet, [*map(column, named("odds"))], len(winners)))
        self._unread: dict[str, list[int]] = {}
        self.two_odds: list[int] = []  # Rows whose columns give a player different odds.

    @property
    def unread(self) -> list[Unread]:
        return [Unread(*each) for each in self._unread.items()]

    def read(self, row: int, cells: Sequence[str]) -> tuple[float, ...]:
        """Whether the match was finished, its surface, the two odds, and the players' figures."""
        figures = [ANY_SURFACE, *[0.0] * (len(self._readers) - 1)]
        for n, read in enumerate(self._readers):
            if not (cell := cells[n + 1]):
                continue
            if (figure := read(cell)) is None:
                self._unread.setdefault(self._columns[n + 1], []).append(row)
            else:
                figures[n] = figure
        odds = self._odds(*cells[len(self._columns) :])
        for name in odds.senseless:
            self._unread.setdefault(name, []).append(row)
        if odds.differ:
            self.two_odds.append(row)
        return not UNFINISHED.search(cells[0]), figures[0], *odds.pair, *figures[1:]

    @staticmethod
    def odds_differ(one: Sequence[float], other: Sequence[float]) -> bool:
        """For two rows from `read` that are of the same match."""
        return any(not odds_agree(one[n], other[n]) for n in (2, 3) if one[n] and other[n])

    @staticmethod
    def without_odds(row: tuple[float, ...]) -> tuple[float, ...]:
        return *row[:2], 0, 0, *row[4:]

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


def _odds(sheet: Sheet, columns: Sequence[str], of_winner: int, *cells: str) -> _Odds:
    """The first `of_winner` cells are the winner's. Each side shows how the other is written."""
    read = partial(_figure, partial(sheet.odds, long_shots=True), 1, _LONGEST_ODDS)
    quotes = [*map(read, with_lost_pluses(cells))]
    sides = quotes[:of_winner], quotes[of_winner:]
    if senseless := [name for name, side in zip(columns, sides, strict=True) if None in side]:
        return _Odds(senseless=senseless)
    try:
        winners, losers = (agreed_odds([quote for quote in side if quote]) for side in sides)
    except InputError:
        return _Odds(differ=True)
    if not (winners and losers):
        return _Odds()
    if not _OVERROUNDS[0] < 1 / winners + 1 / losers < _OVERROUNDS[1]:
        return _Odds(senseless=columns[:1])
    return _Odds((winners, losers))


def _figure(read: Callable[[str], float], least: float, most: float, cell: str) -> float | None:
    """0 stands for a figure that is not known, in a file as here."""
    try:
        figure = 0 if is_empty(cell) or cell.upper() == "NR" else read(cell)
    except InputError:
        return None
    return figure if not figure or least <= figure <= most else None
