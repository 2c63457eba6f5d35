"""A workbook's table as CSV text."""

import csv
import io
from collections.abc import Sequence

from cardprob.core.errors import InputError

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # Of .xlsx and .ods, and of .xls.


def workbook_text(file: bytes) -> str:
    """Its longest sheet, with any others that have the same first row, such as other years."""
    import python_calamine as calamine  # The page fetches it only when a workbook is opened.

    try:
        book = calamine.load_workbook(io.BytesIO(file))
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        ]
    except calamine.CalamineError as error:
        raise InputError(
            "The workbook cannot be read. It may be damaged, have a password, or be an archive "
            "that must be unpacked first."
        ) from error
    text, heading = io.StringIO(), max(sheets, key=len, default=[])[:1]
    for rows in sheets:
        if rows[:1] == heading:
            csv.writer(text).writerows(map(_as_shown, rows))
    return text.getvalue()


def _as_shown(cells: Sequence[object]) -> list[object]:
    """A spreadsheet shows 15 digits of a number, and no point in a whole one."""
    return [f"{cell:.15g}" if isinstance(cell, float) else cell for cell in cells]
