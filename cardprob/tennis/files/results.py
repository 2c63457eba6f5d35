"""A file of results, and the ratings made from it."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.numbers import read_whole
from cardprob.tennis.files.dates import check_date, read_days
from cardprob.tennis.files.faults import BadRow, WithBadRows, in_row, refuse_if_many
from cardprob.tennis.files.sheet import File, Sheet, is_empty, read_name
from cardprob.tennis.ratings.fitting import Ratings, fit, name_key
from cardprob.tennis.ratings.season import Results

MOST_MATCHES = 1_000_000
SIMPLE_FORM = ("date", "winner", "loser", "w_served", "w_won", "l_served", "l_won")
TOUR_FORM = (
    *("tourney_date", "winner_name", "loser_name"),
    *("w_svpt", "w_1stWon", "w_2ndWon", "l_svpt", "l_1stWon", "l_2ndWon"),
)
_UNFINISHED = re.compile(r"ret|w[/.]?o|def|отказ|снят", re.IGNORECASE)
_MOST_POINTS, _ROWS_PER_STEP = 2000, 500


class _RatedFile(NamedTuple):
    ratings: Ratings
    matches: int
    skipped: list[int]  # Rows without serve statistics, and the impossible ones.
    repeated: int  # Rows left out because another has the same date, players and points.
    dates: tuple[date, date]
    progress: float = 1


class RatedFile(_RatedFile, WithBadRows):
    pass


class _Player(NamedTuple):
    key: str
    name: str


@checked
def rate(file: File, *, day_first: bool | None = None) -> Job[RatedFile]:
    """`day_first` settles dates such as 01/02/2024, where the file does not."""
    return Job(partial(_rounds, _Reading(file, day_first)))


def _rounds(part: "_Reading") -> Rounds[RatedFile]:
    (found,) = yield Round(None, [part])
    yield Round(found)


@dataclass(frozen=True)
class _Reading:
    file: File
    day_first: bool | None

    def steps(self) -> Generator[None, None, RatedFile]:
        table = _Table()
        yield from table.read(self.file)
        results = table.results(day_first=self.day_first)
        skipped = sorted([*table.without_statistics, *(bad.row for bad in table.impossible)])
        matches, impossible = len(results.days), table.impossible
        repeated = len(table.matches) - matches
        del table  # A million rows take much memory, which the fit can use.
        first, last = (date.fromordinal(results.days[end]) for end in (0, -1))
        ratings = yield from fit(results)
        return RatedFile(ratings, matches, skipped, repeated, (first, last)).noting(impossible)


class _Table:
    """The rows of a file of results, sorted into matches and those that give none."""

    def __init__(self) -> None:
        self.matches: list[tuple[str, tuple[int, ...]]] = []  # The date as written, and the rest.
        self.without_statistics: list[int] = []
        self.impossible: list[BadRow] = []
        self._players: dict[str, tuple[int, str]] = {}  # By key: the number and the name.
        self._first_rows: dict[str, int] = {}  # By date.

    def read(self, file: File) -> Generator[None, None, None]:
        sheet = Sheet(file, [SIMPLE_FORM, TOUR_FORM, ("date", *TOUR_FORM[1:])], MOST_MATCHES)
        count, player = cache(_count), cache(_player)  # Most cells have been seen before.
        rows = sheet.rows([*sheet.form, "best_of"], self.impossible)
        for row, (day, winner, loser, *cells, best_of) in rows:
            with in_row(row, self.impossible):
                if points := _points([*map(count, cells)]):
                    sets = 5 if count(best_of) == 5 else 3
                    self._add(row, day, player(winner), player(loser), (*points, sets))
                else:
                    self.without_statistics.append(row)
            if row % _ROWS_PER_STEP == 0:
                yield

    def _add(
        self, row: int, day: str, winner: _Player, loser: _Player, figures: tuple[int, ...]
    ) -> None:
        """Checks first, so that a row which is left out adds no player."""
        if winner.key == loser.key:
            raise InputError("“{name}” cannot play himself.", name=winner.name)
        if day not in self._first_rows:
            check_date(day)
            self._first_rows[day] = row
        self.matches.append((day, (self._number(winner), self._number(loser), *figures)))

    def _number(self, player: _Player) -> int:
        return self._players.setdefault(player.key, (len(self._players), player.name))[0]

    def results(self, *, day_first: bool | None) -> Results:
        """In order of date, and without repeats."""
        refuse_if_many(self.impossible, len(self.matches))
        if not self.matches:
            raise InputError("The file has no match with serve statistics.")
        days = read_days(self._first_rows, day_first=day_first)
        distinct = dict.fromkeys((days[day], *match) for day, match in self.matches)
        # The columns: the day, the two players, what each served and won, and the sets.
        table = np.array(sorted(distinct, key=itemgetter(0)), dtype=np.intp)
        served, won = (table[:, first:7:2].astype(np.float64) for first in (3, 4))
        names = [name for _, name in self._players.values()]
        return Results(names, table[:, 0], table[:, 1:3], served, won, table[:, 7])


def _player(cell: str) -> _Player:
    if is_empty(name := read_name(cell)):
        raise InputError("A player's name is missing.")
    return _Player(name_key(name), name)


def _count(cell: str) -> int | None:
    return None if is_empty(cell) or _UNFINISHED.match(cell) else read_whole(cell)


def _points(counts: list[int | None]) -> tuple[int, ...]:
    """Served and won, by the winner and by the loser; nothing if either has no statistics."""
    known, half = [n for n in counts if n is not None], len(counts) // 2
    if len(known) < len(counts) or not (known[0] and known[half]):
        return ()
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
