"""A file of results, and the ratings made from it."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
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
from cardprob.tennis.files.extras import UNFINISHED, Extras, Unread
from cardprob.tennis.files.faults import BadRow, WithBadRows, in_row, refuse_if_many
from cardprob.tennis.files.sheet import File, Sheet, is_empty, read_name
from cardprob.tennis.files.strays import stray_places
from cardprob.tennis.ratings.fitting import fit
from cardprob.tennis.ratings.forecast import Ratings, name_key
from cardprob.tennis.ratings.history import History

MOST_MATCHES = 1_000_000
SIMPLE_FORM = ("date", "winner", "loser", "w_served", "w_won", "l_served", "l_won")
TOUR_FORM = (
    *("tourney_date", "winner_name", "loser_name"),
    *("w_svpt", "w_1stWon", "w_2ndWon", "l_svpt", "l_1stWon", "l_2ndWon"),
)
_NO_POINTS = (0, 0, 0, 0)
_MOST_POINTS, _ROWS_PER_STEP = 2000, 500


class _RatedFile(NamedTuple):
    ratings: Ratings
    matches: int
    skipped: list[int]  # Rows without serve statistics, and the impossible ones.
    repeated: int  # Rows left out because another has the same date, players and points.
    dates: tuple[date, date]
    progress: float = 1


class RatedFile(_RatedFile, WithBadRows):
    unread: Sequence[Unread] = ()  # Cells that were passed over, in rows that still count.
    two_odds: Sequence[int] = ()  # Rows whose odds were given twice and differently.
    results_only = 0  # Matches without statistics, of which only the result counts.


class _Player(NamedTuple):
    key: str
    name: str


class _Row(NamedTuple):
    number: int
    date: str  # As written.
    match: tuple[int, ...]  # The two players, what each served and won, and the sets.
    extras: tuple[float, ...]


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
        history, names = table.history(day_first=self.day_first), table.names
        skipped = sorted({*table.without_statistics, *(bad.row for bad in table.impossible)})
        days, impossible, unread = history.days[history.counted], table.impossible, table.unread
        repeated, two_odds = table.counted - len(days), sorted({*table.two_odds})
        del table  # A million rows take much memory, which the fit can use.
        dates = date.fromordinal(days[0]), date.fromordinal(days[-1])
        ratings = yield from fit(history, names)
        found = RatedFile(ratings, len(days), skipped, repeated, dates).noting(impossible)
        found.unread, found.results_only = unread, len(history) - len(days)
        found.two_odds = two_odds
        return found


class _Table:
    """The rows of a file of results, sorted into matches and those that give none."""

    def __init__(self) -> None:
        self.counted = 0  # Matches with statistics.
        self.without_statistics: list[int] = []
        self.impossible: list[BadRow] = []
        self.unread: list[Unread] = []
        self.two_odds: list[int] = []
        self._matches: list[_Row] = []
        self._players: dict[str, tuple[int, str]] = {}  # By key: the number and the name.
        self._first_rows: dict[str, int] = {}  # By date.

    @property
    def names(self) -> list[str]:
        return [name for _, name in self._players.values()]

    def read(self, file: File) -> Generator[None, None, None]:
        sheet = Sheet(file, [SIMPLE_FORM, TOUR_FORM, ("date", *TOUR_FORM[1:])], MOST_MATCHES)
        count, player = cache(_count), cache(_player)  # Most cells have been seen before.
        extras, width = Extras(sheet), len(sheet.form)

        def add(row: int, cells: list[str], points: tuple[int, ...]) -> None:
            day, winner, loser = cells[:3]
            figures = *points, 5 if count(cells[width]) == 5 else 3
            match = self._match(row, day, player(winner), player(loser), figures)
            self._matches.append(_Row(row, day, match, extras.read(row, cells[width + 1 :])))

        for row, cells in sheet.rows([*sheet.form, "best_of"], self.impossible, extras.places):
            with in_row(row, self.impossible):
                if points := _points([*map(count, cells[3:width])]):
                    add(row, cells, points)
                    self.counted += 1
                else:
                    self.without_statistics.append(row)
                    if not any(map(UNFINISHED.search, [*cells[3:width], cells[width + 1]])):
                        with suppress(InputError):  # The row is already named as skipped.
                            add(row, cells, _NO_POINTS)
            if row % _ROWS_PER_STEP == 0:
                yield
        self.unread, self.two_odds = extras.unread, extras.two_odds

    def _match(
        self, row: int, day: str, winner: _Player, loser: _Player, figures: tuple[int, ...]
    ) -> tuple[int, ...]:
        """Checks first, so that a row which is left out adds no player."""
        if winner.key == loser.key:
            raise InputError("“{name}” cannot play himself.", name=winner.name)
        if day not in self._first_rows:
            check_date(day)
            self._first_rows[day] = row
        return self._number(winner), self._number(loser), *figures

    def _number(self, player: _Player) -> int:
        return self._players.setdefault(player.key, (len(self._players), player.name))[0]

    def history(self, *, day_first: bool | None) -> History:
        """In order of date, and without repeats. A bare result may repeat a row with statistics."""
        refuse_if_many(self.impossible, self.counted)
        if self.counted:
            days = read_days(self._first_rows, day_first=day_first)
            self._drop_strays(days)
        if not self.counted:
            raise InputError("The file has no match with serve statistics.")
        distinct = self._distinct(days)
        self._matches.clear()
        counted = {match[:3] for match in distinct if match[3]}
        kept = (match for match in distinct if match[3] or match[:3] not in counted)
        matches = sorted(kept, key=itemgetter(0))
        table, others = np.array(matches, np.intp), np.array([*map(distinct.get, matches)], float)
        served, won = (table[:, first:7:2].astype(np.float64) for first in (3, 4))
        return History(table[:, 0], table[:, 1:3], served, won, table[:, 7], *Extras.split(others))

    def _drop_strays(self, days: Mapping[str, int]) -> None:
        for place in reversed(stray_places([days[row.date] for row in self._matches])):
            row = self._matches.pop(place)
            self.counted -= bool(row.match[2])
            cause = InputError(
                "“{text}” is far from the file's other dates. Check its year.", text=row.date
            )
            self.impossible.append(BadRow(row.number, cause))

    def _distinct(self, days: Mapping[str, int]) -> dict[tuple[int, ...], tuple[float, ...]]:
        """Each match's extras, from its first row. Odds that its rows dispute are left out."""
        distinct: dict[tuple[int, ...], tuple[float, ...]] = {}
        disputed = set()
        for row, day, match, extras in self._matches:
            first = distinct.setdefault(key := (days[day], *match), extras)
            if first is not extras and Extras.odds_differ(first, extras):
                self.two_odds.append(row)
                disputed.add(key)
        distinct.update({key: Extras.without_odds(distinct[key]) for key in disputed})
        return distinct


def _player(cell: str) -> _Player:
    if is_empty(name := read_name(cell)):
        raise InputError("A player's name is missing.")
    return _Player(name_key(name), name)


def _count(cell: str) -> int | None:
    return None if is_empty(cell) or UNFINISHED.match(cell) else read_whole(cell)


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
