"""Rows that cannot be used. A few are left out and named; many mean that the file is misread."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import NamedTuple, Self

from cardprob.core.errors import InputError


class BadRow(NamedTuple):
    row: int
    cause: InputError

    @property
    def error(self) -> InputError:
        return InputError("Row {row}: {problem}", row=self.row, problem=self.cause)


class WithBadRows:
    """For a result that is a named tuple. Programs unpack it, so it cannot gain a field."""

    impossible: tuple[BadRow, ...] = ()

    def noting(self, bad_rows: Iterable[BadRow]) -> Self:
        self.impossible = tuple(sorted(bad_rows, key=attrgetter("row")))
        return self


@contextmanager
def in_row(row: int, bad_rows: list[BadRow] | None = None) -> Iterator[None]:
    """An error inside is noted in `bad_rows`, or without that list raised with the row's number."""
    try:
        yield
    except InputError as cause:
        if bad_rows is None:
            raise BadRow(row, cause).error from cause
        bad_rows.append(BadRow(row, cause.with_traceback(None)))  # It would keep frames alive.


def refuse_if_many(bad_rows: Sequence[BadRow], good: int) -> None:
    """From a third of the rows, a column is likely to be wrong, and the other rows with it."""
    if not bad_rows or 2 * len(bad_rows) < good:
        return
    if len(bad_rows) == 1:
        raise bad_rows[0].error
    raise InputError(
        "Too many rows are impossible: {n} of {total}. {problem}",
        n=len(bad_rows),
        total=len(bad_rows) + good,
        problem=bad_rows[0].error,
    )
