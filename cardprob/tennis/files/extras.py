"""The columns of results that a rating can do without. A fault in one never costs the row."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import compress
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.numbers import with_lost_pluses
from cardprob.tennis.files.scores import CUT_SHORT, UNFINISHED, Games, games_of, read_games
from cardprob.tennis.files.sheet import Sheet, is_empty
from cardprob.tennis.notation import agreed_odds
from cardprob.tennis.outlook import Array
from cardprob.tennis.surfaces import ANY_SURFACE, read_surface

# The columns of tennis-data.co.uk are these with W and L. The first that a file has is used.
BOOKMAKERS = {
    "B365": "Bet365",
    "PS": "Pinnacle",
    "Avg": "Avg",
    "BFE": "Betfair Exchange",
    "EX": "Expekt",
    "LB": "Ladbrokes",
    "SJ": "Stan James",
    "UB": "Unibet",
    "CB": "Centrebet",
    "IW": "Interwetten",
    "SB": "Sportingbet",
    "GB": "Gamebookers",
    "B&W": "Bet&Win",
    "Max": "Max",
}
# Each player's figures: their names, and the least and the most that they can be.
_FIGURES = {("rank",): (1, 100_000), ("rank_points", "pts"): (0, 10**6), ("age",): (5, 100)}
_SIDES = ("winner", "w"), ("loser", "l")
_SETS = [f"{side}{n}" for n in range(1, 6) for side in "WL"]
_LONGEST_ODDS = 10_000
_OVERROUNDS = 0.8, 1.5  # Outside these, two odds are not for the two sides of one match.

Column = Sequence[str]


class Unread(NamedTuple):
    column: str
    rows: list[int]


class _Odds(NamedTuple):
    """A match's decimal odds, for the winner and the loser; or why it has none."""

    pair: tuple[float, float] = (0, 0)
    senseless: Sequence[str] = ()  # Columns.
    differ: bool = False


class Extras:
    """Reads the columns at `places`, for many rows at once.

    Of a repeated column the first filled cell counts, but all of a player's odds must agree.
    """

    def __init__(self, sheet: Sheet, bookmaker: str) -> None:
        self.bookmakers = [
            code for code in BOOKMAKERS if f"{code}W" in sheet and f"{code}L" in sheet
        ]
        quoted = [_named(side, ["odds"]) for side in _SIDES]
        if not (bookmaker or all(sheet.places(*names) for names in quoted)):
            bookmaker = next(iter(self.bookmakers), "")
        if bookmaker:
            quoted = [[bookmaker + side] for side in "WL"]
        self.bookmaker = bookmaker if bookmaker in self.bookmakers else ""

        columns = [["score"], ["comment"], *([name] for name in _SETS), ["surface"]]
        self._readers: list[Callable[[str], float]] = [cache(_surface)]
        for names, ends in _FIGURES.items():
            columns += (_named(side, names) for side in _SIDES)
            read = sheet.number if "age" in names else sheet.count
            self._readers += [cache(partial(_figure, read, *ends))] * len(_SIDES)
        self._places = [sheet.places(*names) for names in [*columns, *quoted]]
        self.places = [place for places in self._places for place in places]
        self._names = [sheet.header[places[0]] if places else "" for places in self._places]
        self._odds = cache(partial(_odds, sheet, self._names[-2:], len(self._places[-2])))
        self._games = cache(partial(_games, cache(partial(_figure, sheet.number, 0, 100))))
        self._unread = defaultdict[str, list[int]](list)
        self.two_odds: list[int] = []  # Rows whose columns give a player different odds.

    @property
    def unread(self) -> list[Unread]:
        return [Unread(name, rows) for name, rows in self._unread.items() if rows]

    def read(self, rows: Sequence[int], columns: Iterator[Column]) -> dict[str, Array]:
        """By the names that a `History` gives them."""
        *groups, winners, losers = ([next(columns) for _ in places] for places in self._places)
        score, comment, *others = (_first_filled(group, len(rows)) for group in groups)
        sets, figures = others[: len(_SETS)], []
        names = self._names[2 + len(_SETS) : -2]
        for name, read, cells in zip(names, self._readers, others[len(_SETS) :], strict=True):
            figures.append(np.array([*map(read, cells)], np.float64))
            self._unread[name] += compress(rows, np.isnan(figures[-1]).tolist())
        stopped = map(
            any, zip(map(UNFINISHED.search, score), map(CUT_SHORT.fullmatch, comment), strict=True)
        )
        games = np.array([*map(self._games, score, *sets)], np.intp)
        return {
            "surfaces": np.nan_to_num(figures[0], nan=ANY_SURFACE).astype(np.intp),
            "finished": ~np.fromiter(stopped, np.bool_),
            "games": games[:, :2],
            "long_sets": games[:, 2:],
            "odds": self._read_odds(rows, [*winners, *losers]),
            "facts": np.nan_to_num(figures[1:]).reshape(-1, 2, len(rows)).T,
        }

    def _read_odds(self, rows: Sequence[int], columns: Sequence[Column]) -> Array:
        if not columns:
            return np.zeros((len(rows), 2))
        found = [*map(self._odds, *columns)]
        for row, (_, senseless, differ) in zip(rows, found, strict=True):
            for name in senseless:
                self._unread[name].append(row)
            if differ:
                self.two_odds.append(row)
        return np.array([odds.pair for odds in found], np.float64)


def read_bookmaker(text: str) -> str:
    """The start of his columns' names, from that or from his own name. It may be empty."""
    spellings = {
        each.casefold(): code for code, name in BOOKMAKERS.items() for each in (code, name)
    }
    if text and text.casefold() not in spellings:
        raise InputError("“{text}” is not one of: {list}.", text=text, list=", ".join(BOOKMAKERS))
    return text and spellings[text.casefold()]


def surface_in(cell: str) -> int | None:
    """None if it cannot be read."""
    try:
        return ANY_SURFACE if is_empty(cell) else read_surface(cell)
    except InputError:
        return None


def _surface(cell: str) -> float:
    return nan if (surface := surface_in(cell)) is None else surface


def _named(side: Sequence[str], figures: Sequence[str]) -> list[str]:
    return [f"{prefix}_{figure}" for figure in figures for prefix in side]


def _first_filled(columns: Sequence[Column], length: int) -> Column:
    if len(columns) < 2:
        return columns[0] if columns else [""] * length
    filled = (
        [cell for cell in cells if not is_empty(cell)] for cells in zip(*columns, strict=True)
    )
    return [cells[0] if cells else "" for cells in filled]


def _games(read: Callable[[str], float], score: str, *sets: str) -> Games:
    """From the score, or else from the two columns of each set."""
    if (games := read_games(score)).won:
        return games
    figures = [*map(read, sets)]
    if isnan(sum(figures)):
        return Games()
    pairs = zip(map(int, figures[::2]), map(int, figures[1::2]), strict=True)
    return games_of(filter(any, pairs))


def _odds(sheet: Sheet, columns: Sequence[str], of_winner: int, *cells: str) -> _Odds:
    """The first `of_winner` cells are the winner's. Each side shows how the other is written."""
    read = partial(_figure, partial(sheet.odds, long_shots=True), 1, _LONGEST_ODDS)
    quotes = [*map(read, with_lost_pluses(cells))]
    sides = quotes[:of_winner], quotes[of_winner:]
    if senseless := [name for name, side in zip(columns, sides, strict=True) if isnan(sum(side))]:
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


def _figure(read: Callable[[str], float], least: float, most: float, cell: str) -> float:
    """0 stands for a figure that is not known, in a file as here, and NaN for a senseless one."""
    try:
        figure = 0 if is_empty(cell) or cell.upper() == "NR" else read(cell)
    except InputError:
        return nan
    return figure if not figure or least <= figure <= most else nan
