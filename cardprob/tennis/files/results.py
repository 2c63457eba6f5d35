"""Files of results, and the ratings made from them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, single
from cardprob.tennis.files.extras import read_bookmaker
from cardprob.tennis.files.faults import WithBadRows
from cardprob.tennis.files.joining import join
from cardprob.tennis.files.sheet import File
from cardprob.tennis.files.source import MOST_MATCHES, FileNotes, Source, read_source
from cardprob.tennis.ratings.fitting import fit
from cardprob.tennis.ratings.forecast import Ratings


class _RatedFile(NamedTuple):
    ratings: Ratings
    matches: int
    skipped: list[int]  # Rows of matches that were not played, and impossible ones, file by file.
    repeated: int  # Rows left out because another row, in any file, is of the same match.
    dates: tuple[date, date]
    progress: float = 1


class RatedFile(_RatedFile, WithBadRows):
    files: Sequence[FileNotes] = ()
    shared = 0  # Of the repeated rows, those whose match is in another file.
    results_only = 0  # Matches without serve figures.


@checked
def rate(
    file: File | Sequence[File], *, day_first: bool | None = None, bookmaker: str = ""
) -> Job[RatedFile]:
    """It takes one file or a list. A match that is in several of them counts once.

    `day_first` settles dates such as 01/02/2024, where a file does not. `bookmaker` chooses among
    the odds of a file that has several bookmakers', as in "PS" or "Pinnacle".
    """
    files = [file] if isinstance(file, File) else file
    if not files:
        raise InputError("The file has no match that was played.")
    return single(_Rating(files, day_first, read_bookmaker(bookmaker)))


@dataclass(frozen=True)
class _Rating:
    files: Sequence[File]
    day_first: bool | None
    bookmaker: str

    def steps(self) -> Generator[None, None, RatedFile]:
        sources = yield from self._read()
        notes = [source.notes for source in sources]
        if self.bookmaker and not any(each.bookmaker for each in notes):
            missing = f"{self.bookmaker}W, {self.bookmaker}L"
            raise InputError("No header was found with these columns: {list}.", list=missing)
        history, names, shared = yield from join(sources)
        del sources  # A million rows take much memory, which the fit can use.
        found = RatedFile(
            (yield from fit(history, names)),
            len(history),
            [row for each in notes for row in each.skipped],
            shared + sum(each.repeated for each in notes),
            (date.fromordinal(history.days[0]), date.fromordinal(history.days[-1])),
        ).noting(bad for each in notes for bad in each.impossible)
        found.files, found.shared, found.results_only = notes, shared, int((~history.counted).sum())
        return found

    def _read(self) -> Generator[None, None, list[Source]]:
        sources = []
        for n, file in enumerate(self.files, start=1):
            try:
                sources.append((yield from read_source(file, self.day_first, self.bookmaker)))
            except InputError as problem:
                if len(self.files) == 1:
                    raise
                raise InputError("File {n}: {problem}", n=n, problem=problem) from problem
            if sum(len(source.matches) for source in sources) > MOST_MATCHES:
                raise InputError("The files have more than {n} matches.", n=MOST_MATCHES)
        return sources
