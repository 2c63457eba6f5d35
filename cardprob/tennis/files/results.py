"""A file of results, and the ratings made from it."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.numbers import read_whole
from cardprob.tennis.files.dates import read_days
from cardprob.tennis.files.sheet import Sheet, in_row, is_empty, person
from cardprob.tennis.ratings.fitting import Ratings, fit, name_key
from cardprob.tennis.ratings.season import Results

MOST_MATCHES = 1_000_000
SIMPLE_FORM = ("date", "winner", "loser", "w_served", "w_won", "l_served", "l_won")
TOUR_FORM = (
    *("tourney_date", "winner_name", "loser_name"),
    *("w_svpt", "w_1stWon", "w_2ndWon", "l_svpt", "l_1stWon", "l_2ndWon"),
)
_UNFINISHED = re.compile(r"ret|w[/.]?o|def|отказ|снят", re.IGNORECASE)
_MOST_POINTS, _ROWS_A_STEP = 2000, 500


class RatedFile(NamedTuple):
    ratings: Ratings
    matches: int
    skipped: list[int]  # Rows without serve statistics.
    repeated: int  # Rows left out because another has the same date, players and points.
    dates: tuple[date, date]
    progress: float = 1


def rate(file: bytes | str, *, day_first: bool | None = None) -> Job[RatedFile]:
    """`day_first` settles dates such as 01/02/2024, where the file does not."""
    return Job(partial(_rounds, _Reading(file, day_first)))


def _rounds(part: "_Reading") -> Rounds[RatedFile]:
    (found,) = yield Round(None, [part])
    yield Round(found)


@dataclass(frozen=True)
class _Reading:
    file: bytes | str
    day_first: bool | None

    def steps(self) -> Generator[None, None, RatedFile]:
        results, skipped, repeated = yield from self._read()
        first, last = (date.fromordinal(results.days[end]) for end in (0, -1))
        ratings = yield from fit(results)
        return RatedFile(ratings, len(results.days), skipped, repeated, (first, last))

    def _read(self) -> Generator[None, None, tuple[Results, list[int], int]]:
        sheet = Sheet(self.file, [SIMPLE_FORM, TOUR_FORM, ("date", *TOUR_FORM[1:])], MOST_MATCHES)
        numbers: dict[str, tuple[int, str]] = {}
        dates, spelt, table, skipped = dict[str, int](), [], [], []
        count = cache(
            lambda cell: None if is_empty(cell) or _UNFINISHED.match(cell) else read_whole(cell)
        )

        @cache
        def player(cell: str) -> int:
            if is_empty(name := person(cell)):
                raise InputError("A player's name is missing.")
            return numbers.setdefault(name_key(name), (len(numbers), name))[0]

        for row, (day, winner, loser, *cells, best_of) in sheet.rows([*sheet.form, "best_of"]):
            with in_row(row):
                if not (points := _points([*map(count, cells)])):
                    skipped.append(row)
                    continue
                if player(winner) == player(loser):
                    raise InputError("“{name}” cannot play himself.", name=person(winner))
                table.append(
                    (player(winner), player(loser), *points, 5 if count(best_of) == 5 else 3)
                )
            dates.setdefault(day, row)
            spelt.append(day)
            if row % _ROWS_A_STEP == 0:
                yield
        if not table:
            raise InputError("The file has no match with serve statistics.")
        days = read_days(dates, day_first=self.day_first)
        distinct = dict.fromkeys(
            (days[day], *match) for day, match in zip(spelt, table, strict=True)
        )
        return (
            _results([name for _, name in numbers.values()], [*distinct]),
            skipped,
            len(table) - len(distinct),
        )


def _results(names: list[str], rows: list[tuple[int, ...]]) -> Results:
    """A row is the day, the two players, what each served and won, and the sets."""
    table = np.array(sorted(rows, key=itemgetter(0)), dtype=np.intp)
    served, won = (table[:, first:7:2].astype(np.float64) for first in (3, 4))
    return Results(names, table[:, 0], table[:, 1:3], served, won, table[:, 7])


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
