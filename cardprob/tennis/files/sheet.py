"""A file's table, from its header on. It may be CSV, gzipped CSV or a workbook."""

import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from operator import itemgetter

from cardprob.core.encodings import decode
from cardprob.core.errors import InputError
from cardprob.core.numbers import read_number, read_odds
from cardprob.tennis.files.faults import BadRow, in_row
from cardprob.tennis.files.workbook import SIGNATURES, workbook_text

MOST_BYTES = 256_000_000
_BYTES_OF_A_CELL = 16  # What a workbook's cell, filled or not, counts for against that limit.
File = bytes | bytearray | str
_TITLE_LINES = 50
_NOTHING = frozenset(("", "-", "–", "—", "na", "n/a", "#n/a", "#н/д", "nan", "null", "none", "\\n"))
_OTHER_KEYS = {
    "date": "дата",
    "winner": "победитель",
    "loser": "проигравший",
    "score": "счет",
    "surface": "покрытие",
    "playera": "player1 игрок1 игрокa игрока",
    "playerb": "player2 игрок2 игрокb игрокб игрокв",
    "bet": "ставка",
    "odds": "коэффициент коэф кэф кф",
}
_USUAL_KEYS = {other: key for key, others in _OTHER_KEYS.items() for other in others.split()}


class Sheet:
    """The header must have all the columns of one of the `forms`, in any case and spacing."""

    def __init__(self, file: File, forms: Sequence[Sequence[str]], most_rows: int) -> None:
        self._lines = io.StringIO(text_of(file).lstrip("\ufeff"), newline=None)
        self._most_rows, nearest = most_rows, list(forms[-1])
        for number, line in enumerate(islice(self._lines, _TITLE_LINES), start=1):
            for separator, form in product(",;\t|", forms):
                self._header_row, self._separator, self.form = number, separator, form
                self.header = _cells(line[:10_000], separator)
                self._keys = [*map(column_key, self.header)]
                if not (missing := [name for name in form if name not in self]):
                    return
                if len(missing) < min(len(nearest), len(form)):
                    nearest = missing
        raise InputError("No header was found with these columns: {list}.", list=", ".join(nearest))

    def __contains__(self, name: str) -> bool:
        return column_key(name) in self._keys

    def places(self, *names: str) -> list[int]:
        """Where the columns of these names stand. Joined files may repeat one."""
        return [n for name in names for n, key in enumerate(self._keys) if key == column_key(name)]

    def rows(
        self,
        names: Collection[str],
        bad_rows: list[BadRow] | None = None,
        extras: Collection[int] = (),
    ) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and its cells in those columns; empty where it has none.

        The cells at the places in `extras` follow. Columns of one name must agree.
        """
        width = len(self._keys)
        places = [self.places(name) or [width] for name in names]
        twins = [(name, each) for name, each in zip(names, places, strict=True) if each[1:]]
        chosen = itemgetter(*(first for first, *_ in places), *extras)
        reader = csv.reader(
            self._lines, delimiter=self._separator, skipinitialspace=True, strict=True
        )
        row = self._header_row
        try:
            for row, cells in enumerate(reader, start=self._header_row + 1):
                if row - self._header_row > self._most_rows:
                    raise InputError("The file has more than {n} rows.", n=self._most_rows)
                if len(cells) > width and "".join(cells[width:]).strip():
                    with in_row(row, bad_rows):
                        raise InputError("It has more cells than the header.")
                elif cells != self.header and "".join(cells).strip():
                    cells[width:] = [""] * (width + 1 - min(len(cells), width))
                    if not twins or self._settle(row, cells, twins, bad_rows):
                        yield row, [*map(str.strip, chosen(cells))]
        except csv.Error as error:
            raise InputError("Row {row} has a stray or unclosed quote.", row=row + 1) from error

    def _settle(
        self,
        row: int,
        cells: list[str],
        twins: Sequence[tuple[str, list[int]]],
        bad_rows: list[BadRow] | None,
    ) -> bool:
        """Whether columns of one name agree. What they have is put into the first of them."""
        with in_row(row, bad_rows):
            for name, places in twins:
                filled = [cell for n in places if not is_empty(cell := cells[n].strip())]
                if len(values := {*map(self._value, filled)}) > 1:
                    raise InputError(
                        "The column “{name}” appears twice, with different values: {list}.",
                        name=name,
                        list=", ".join(cell[:30] for cell in filled),
                    )
                cells[places[0]] = filled[0] if values else ""
            return True
        return False

    def _value(self, cell: str) -> float | str:
        try:
            return self.number(cell)
        except InputError:
            return cell.casefold()

    def number(self, cell: str) -> float:
        return read_number(self._with_point(cell))

    def odds(self, cell: str, *, long_shots: bool = False) -> float:
        """As decimal odds. In American ones a comma marks thousands, whatever the separator."""
        plain = self._with_point(cell) if cell[:1].isdigit() else cell
        return read_odds(plain, long_shots=long_shots)

    def _with_point(self, cell: str) -> str:
        """If the separator is not a comma, a comma marks decimals."""
        plain = self._separator != "," and re.fullmatch(r"-?[0-9],[0-9]+", cell)
        return cell.replace(",", ".") if plain else cell

    def count(self, cell: str) -> float:
        """A count has no decimals, so 2.400 is 2400. But 2.000 may be 2, with three shown."""
        if not re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", cell):
            return self.number(cell)
        if cell.endswith("000"):
            raise InputError("In “{text}” the sign may mark thousands or decimals.", text=cell)
        return int(re.sub("[.,]", "", cell))


def is_empty(cell: str) -> bool:
    return cell.lower() in _NOTHING


def column_key(name: str) -> str:
    key = re.sub(r"[\W_]", "", name.casefold().replace("ё", "е"))
    return _USUAL_KEYS.get(key, key)


def read_name(cell: str) -> str:
    """A name on one line, without the apostrophe that keeps a spreadsheet from running it."""
    return one_line(cell[1:] if cell[:2] in ("'=", "'+", "'-", "'@") else cell)


def one_line(name: str) -> str:
    words = unicodedata.normalize("NFKC", name).split()
    return "".join(filter(str.isprintable, " ".join(words)))[:100]


def _cells(line: str, separator: str) -> list[str]:
    return next(
        csv.reader(
            [line.rstrip("\n").replace("\0", "")], delimiter=separator, skipinitialspace=True
        ),
        [],
    )


def text_of(file: File, most_bytes: int = MOST_BYTES) -> str:
    """The limit holds for a packed file both before it is unpacked and after."""
    if len(file) > most_bytes:
        raise InputError("The file is larger than {n} MB.", n=most_bytes // 10**6)
    if isinstance(file, str):
        return file
    content = _unzipped(file, most_bytes) if file.startswith(b"\x1f\x8b") else bytes(file)
    if content.startswith(SIGNATURES):
        text = workbook_text(content, most_bytes // _BYTES_OF_A_CELL)
    else:
        text = decode(content)
    _check_unpacked(len(text), most_bytes)
    return text


def _unzipped(file: bytes | bytearray, most_bytes: int) -> bytes:
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(file)).read(most_bytes + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("The packed file is damaged or cut short. Download it again.") from error
    _check_unpacked(len(content), most_bytes)
    return content


def _check_unpacked(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise InputError("Unpacked, the file is larger than {n} MB.", n=most_bytes // 10**6)
