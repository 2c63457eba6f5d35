"""The least .xlsx that holds some tables, with numbers and dates as a spreadsheet keeps them."""

import io
import re
from contextlib import suppress
from datetime import date, datetime
from html import escape
from zipfile import ZipFile

_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STYLES = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'


def _cell(text):
    with suppress(ValueError):
        day = datetime.strptime(text, "%d/%m/%Y").date()
        return f'<c s="1"><v>{(day - date(1899, 12, 30)).days}</v></c>'
    if re.fullmatch(r"[\d.]+", text):
        return f"<c><v>{float(text):.17g}</v></c>"
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else "<c/>"


def _related(*targets):
    each = (
        f'<Relationship Id="r{n}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for n, (kind, path) in enumerate(targets)
    )
    return f"<Relationships>{''.join(each)}</Relationships>"


def workbook(*tables, last_row=""):
    """A sheet for each CSV text. The last row is given as XML."""
    file, numbers = io.BytesIO(), range(len(tables))
    sheets = "".join(f'<sheet name="S{n}" sheetId="{n + 1}" r:id="r{n}"/>' for n in numbers)
    with ZipFile(file, "w") as book:
        book.writestr("_rels/.rels", _related(("officeDocument", "xl/workbook.xml")))
        book.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns:r="{_RELATIONS}"><sheets>{sheets}</sheets></workbook>',
        )
        book.writestr(
            "xl/_rels/workbook.xml.rels",
            _related(*(("worksheet", f"worksheets/{n}.xml") for n in numbers)),
        )
        book.writestr("xl/styles.xml", _STYLES)
        for n, table in enumerate(tables):
            rows = "".join(
                f"<row>{''.join(map(_cell, row.split(',')))}</row>" for row in table.splitlines()
            )
            sheet = f"<worksheet><sheetData>{rows}{last_row}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{n}.xml", sheet)
    return file.getvalue()
