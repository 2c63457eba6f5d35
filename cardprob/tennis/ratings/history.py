"""A file's matches as arrays, and its weeks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from cardprob.tennis.outlook import Array

PERIOD = 7  # Days, from a Monday.


@dataclass(frozen=True, eq=False)
class History:
    """In order of date. Of two columns the winner's is first. A figure that is not known is 0."""

    days: Array  # As `date.toordinal` counts them.
    players: Array
    served: Array
    won: Array
    best_of: Array
    surfaces: Array
    finished: Array  # False for a retirement, whose points count but whose result does not.
    games: Array
    long_sets: Array  # How many ended 7-6, and how many 7-5.
    odds: Array
    facts: Array  # Of each of the two: rank, ranking points and age.

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, rows: slice | Array) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: Self) -> Self:
        columns = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*map(np.concatenate, columns))

    @property
    def weeks(self) -> Array:
        return np.asarray((self.days - 1) // PERIOD)

    @property
    def counted(self) -> Array:
        """Which matches have their points."""
        return np.asarray(self.served[:, 0] > 0)

    def by_week(self) -> Iterator[tuple[int, slice]]:
        weeks = self.weeks
        for start, end in pairwise([*np.flatnonzero(np.diff(weeks, prepend=-1)), len(weeks)]):
            yield int(weeks[start]), slice(start, end)

    def cut(self, share: float) -> int:
        """The first row of the week by which that share of the matches was played."""
        weeks = self.weeks
        week = weeks[min(round(share * len(weeks)), len(weeks) - 1)]
        return int(np.searchsorted(weeks, week))
