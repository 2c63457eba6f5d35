"""One file of results: its matches, and the rows that give none."""

from bisect import bisect_left
from collections.abc import Generator, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.numbers import read_whole
from cardprob.tennis.files.dates import check_date, read_days
from cardprob.tennis.files.extras import Extras, Unread
from cardprob.tennis.files.faults import BadRow, refuse_if_many
from cardprob.tennis.files.scores import UNFINISHED
from cardprob.tennis.files.sheet import File, Sheet, is_empty, read_name
from cardprob.tennis.files.strays import stray_places
from cardprob.tennis.names import parse_name
from cardprob.tennis.notation import odds_agree
from cardprob.tennis.outlook import Array
from cardprob.tennis.ratings.history import History

MOST_MATCHES = 1_000_000
_FORMS = [
    (date, *players)
    for players in (("winner_name", "loser_name"), ("winner", "loser"))
    for date in ("tourney_date", "date")
]
SERVE_COLUMNS = (
    ("w_served", "w_won", "l_served", "l_won"),
    ("w_svpt", "w_1stWon", "w_2ndWon", "l_svpt", "l_1stWon", "l_2ndWon"),
)
_NO_POINTS = (0, 0, 0, 0)
_MOST_POINTS, _ROWS_PER_STEP = 2000, 500


class FileNotes(NamedTuple):
    """What was not used of a file, by its rows, and whose odds were."""

    impossible: Sequence[BadRow]
    unplayed: Sequence[int]  # Walkovers, and retirements that have no serve figures.
    repeated: int
    unread: Sequence[Unread]  # Cells that were passed over, in rows that still count.
    two_odds: Sequence[int]  # Odds that were given twice and differently.
    bookmaker: str  # Empty if the odds are in `w_odds` and `l_odds`, or there are none.
    bookmakers: Sequence[str]  # All that it has.

    @property
    def skipped(self) -> list[int]:
        return sorted([*self.unplayed, *(bad.row for bad in self.impossible)])


class Source(NamedTuple):
    matches: History
    names: list[str]
    by_tournament: bool  # A match has the date of its tournament's start.
    notes: FileNotes


def read_source(
    file: File, day_first: bool | None, bookmaker: str
) -> Generator[None, None, Source]:
    sheet = Sheet(file, _FORMS, MOST_MATCHES)
    table, extras = _Table(), Extras(sheet, bookmaker)
    columns, stretches = [*sheet.form, "best_of", *_serve_columns(sheet)], []
    lines = sheet.rows(columns, table.impossible, extras.places)
    while stretch := [*islice(lines, _ROWS_PER_STEP)]:
        if sound := [
            (row, cells) for row, cells in stretch if table.add(row, cells[: len(columns)])
        ]:
            numbers, cells = zip(*sound, strict=True)
            stretches.append(
                extras.read(numbers, islice(zip(*cells, strict=True), len(columns), None))
            )
        yield
    refuse_if_many(table.impossible, len(table.rows))
    if not stretches:
        raise InputError("The file has no match that was played.")
    matches, rows = table.history(stretches, day_first), np.array(table.rows)
    stopped = np.array(table.stopped) | ~matches.finished
    played = matches.counted | ~stopped
    unplayed, matches, rows = rows[~played].tolist(), matches[played], rows[played]
    if not len(matches):
        raise InputError("The file has no match that was played.")

    strays = stray_places(matches.days.tolist())
    impossible = sorted(
        [*table.impossible, *map(table.misdated, rows[strays].tolist())], key=attrgetter("row")
    )
    kept = np.delete(np.arange(len(rows)), strays)
    matches, disputed = _distinct(matches[kept])
    two_odds = sorted({*extras.two_odds, *rows[kept][disputed].tolist()})
    left_out = impossible, unplayed, len(kept) - len(matches), extras.unread, two_odds
    notes = FileNotes(*left_out, extras.bookmaker, extras.bookmakers)
    return Source(matches, table.names, "tourney_date" in sheet.form, notes)


def _serve_columns(sheet: Sheet) -> Sequence[str]:
    """A file may have none. If it has only some, a heading is likely to be misspelt."""
    nearest = max(
        SERVE_COLUMNS, key=lambda names: sum(name in sheet for name in names) / len(names)
    )
    missing = [name for name in nearest if name not in sheet]
    if 0 < len(missing) < len(nearest):
        raise InputError("No header was found with these columns: {list}.", list=", ".join(missing))
    return () if missing else nearest


class _Table:
    """The cells that a match cannot do without: its date, its players, and any points."""

    def __init__(self) -> None:
        self.rows: list[int] = []
        self.stopped: list[bool] = []  # A word such as RET stands in place of the points.
        self.impossible: list[BadRow] = []
        self._dates: list[str] = []
        self._figures: list[int] = []  # Of each match: its players, their points, and the sets.
        self._players: dict[str, tuple[int, str]] = {}  # By key: the number and the name.
        self._first_rows: dict[str, int] = {}  # By date.
        self._count, self._player = cache(_count), cache(self._enter)  # Most cells are repeats.

    @property
    def names(self) -> list[str]:
        return [name for _, name in self._players.values()]

    def add(self, row: int, cells: Sequence[str]) -> bool:
        """Whether the row is possible."""
        day, winner, loser, best_of, *counts = cells
        try:
            points = _points([*map(self._count, counts)])
            sets = 5 if self._count(best_of) == 5 else 3
            if (first := self._player(winner)) == (second := self._player(loser)):
                raise InputError("“{name}” cannot play himself.", name=read_name(winner))
            if day not in self._first_rows:
                check_date(day)
                self._first_rows[day] = row
        except InputError as cause:
            self.impossible.append(BadRow(row, cause.with_traceback(None)))
            return False
        self.rows.append(row)
        self.stopped.append(not points[0] and any(map(UNFINISHED.match, counts)))
        self._dates.append(day)
        self._figures += first, second, *points, sets
        return True

    def history(self, extras: Sequence[dict[str, Array]], day_first: bool | None) -> History:
        """In the file's order."""
        day_of = read_days(self._first_rows, day_first=day_first)
        days = np.array([*map(day_of.get, self._dates)], np.intp)
        table = np.array(self._figures, np.intp).reshape(len(days), -1)
        served, won = (table[:, first:6:2].astype(np.float64) for first in (2, 3))
        others = {name: np.concatenate([each[name] for each in extras]) for name in extras[0]}
        return History(days, table[:, :2], served, won, table[:, 6], **others)

    def misdated(self, row: int) -> BadRow:
        text = self._dates[bisect_left(self.rows, row)]
        cause = InputError("“{text}” is far from the dates around it. Check its year.", text=text)
        return BadRow(row, cause)

    def _enter(self, cell: str) -> int:
        if is_empty(name := read_name(cell)):
            raise InputError("A player's name is missing.")
        return self._players.setdefault(parse_name(name).key, (len(self._players), name))[0]


def _distinct(matches: History) -> tuple[History, Array]:
    """Without repeats; and the places of those whose odds differ, which are then not used.

    A row with no serve figures may repeat one that has them.
    """
    counted = matches.counted
    meetings = _first_equal(matches.days, *matches.players.T)
    with_points = np.full(len(matches), -1)
    with_points[meetings[counted][::-1]] = np.flatnonzero(counted)[::-1]
    figures = np.where(counted[:, None], matches.won, matches.games)
    first = _first_equal(meetings, *matches.served.T, *figures.T)
    first = np.where(counted | (with_points[meetings] < 0), first, with_points[meetings])

    odds, priced = matches.odds, matches.odds[:, 0] > 0
    lacking = priced & ~priced[first]
    odds[first[lacking]] = odds[lacking]
    disputed = priced & ~odds_agree(odds, odds[first]).all(axis=1)
    odds[first[disputed]] = 0
    return matches[first == np.arange(len(first))], np.flatnonzero(disputed)


def _first_equal(*columns: Array) -> Array:
    """For each row, the place of the first that is equal to it in all the columns."""
    order = np.lexsort(columns)
    is_new = np.diff(np.array(columns)[:, order], prepend=-1).any(axis=0)
    first = np.empty_like(order)
    first[order] = order[is_new][np.cumsum(is_new) - 1]
    return first


def _count(cell: str) -> int | None:
    return None if is_empty(cell) or UNFINISHED.match(cell) else read_whole(cell)


def _points(counts: list[int | None]) -> tuple[int, ...]:
    """Served and won, by the winner and by the loser. All are 0 if either has no figures."""
    known, half = [n for n in counts if n is not None], len(counts) // 2
    if not known or len(known) < len(counts) or not (known[0] and known[half]):
        return _NO_POINTS
    points = known[0], sum(known[1:half]), known[half], sum(known[half + 1 :])
    if (
        min(known) < 0
        or max(known) > _MOST_POINTS
        or points[1] > points[0]
        or points[3] > points[2]
    ):
        raise InputError(
            "Points won must be from 0 to the points served, and those at most {n}.", n=_MOST_POINTS
        )
    return points
