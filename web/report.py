"""An answer in the forms that leave the page: text for a chat, and a file for a spreadsheet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardprob.wording.language import Table
from cardprob.wording.spreadsheet import as_csv
from web.words import PageWords


class Report(NamedTuple):
    lines: Sequence[str]
    tables: Sequence[Table] = ()
    long_tables: Callable[[], Sequence[Table]] = tuple  # Too long for a chat, or to make in vain.

    def text(self, words: PageWords, address: str) -> str:
        tables = ("\n".join(map(" | ".join, words.cells(table))) for table in self.tables)
        return "\n\n".join(["\n".join(self.lines), *tables, address])

    def csv(self, words: PageWords) -> str:
        tables = [[[line] for line in self.lines], *self.tables, *self.long_tables()]
        return as_csv(tables, words, margins=True)
