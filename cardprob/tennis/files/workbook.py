"""A workbook's table as CSV text."""

import csv
import io
import re
import zlib
from collections.abc import Sequence
from functools import reduce
from zipfile import BadZipFile, ZipFile

from cardprob.core.errors import InputError

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # Of .xlsx and .ods, and of .xls.

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^>/]*>(?!</c>)')
_MOST_BYTES_OF_A_CELL = 64  # In the XML of an .xlsx.


def workbook_text(file: bytes, most_cells: int) -> str:
    """Its longest sheet, with any others that have the same first row, such as other years."""
    import python_calamine as calamine  # The page fetches it only when a workbook is opened.

    try:
        if file.startswith(SIGNATURES[0]):
            _check_archive(file, most_cells)
        book, sheets = calamine.load_workbook(io.BytesIO(file)), []
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            _check_area(last_row + 1, last_column + 1, most_cells)
            sheets.append(sheet.to_python(skip_empty_area=False))
    except (calamine.CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            "The workbook cannot be read. It may be damaged, have a password, or be an archive "
            "that must be unpacked first."
        ) from error
    text, heading = io.StringIO(), max(sheets, key=len, default=[])[:1]
    for rows in sheets:
        if rows[:1] == heading:
            csv.writer(text).writerows(map(_as_shown, rows))
    return text.getvalue()


def _check_archive(file: bytes, most_cells: int) -> None:
    """Calamine lays out a sheet's whole rectangle, and ends the process if it does not fit."""
    with ZipFile(io.BytesIO(file)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > most_cells * _MOST_BYTES_OF_A_CELL:
            raise InputError("The workbook is too large. Save it as CSV.")
        for part in parts:
            last_row, columns = 0, set()
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                last_row = max(last_row, int(cell[2]))
                columns.add(cell[1])
            _check_area(last_row, max(map(_column_number, columns), default=0), most_cells)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)


def _check_area(rows: int, columns: int, most_cells: int) -> None:
    if rows * columns > most_cells:
        raise InputError(
            "A sheet reaches row {rows} and column {columns}, which is more than {n} cells. "
            "Delete any stray cells far from the table.",
            rows=rows,
            columns=columns,
            n=most_cells,
        )


def _as_shown(cells: Sequence[object]) -> list[object]:
    """A spreadsheet shows 15 digits of a number, and no point in a whole one."""
    return [f"{cell:.15g}" if isinstance(cell, float) else cell for cell in cells]
