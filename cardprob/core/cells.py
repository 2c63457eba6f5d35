"""A person's own text in a CSV cell, kept from becoming a formula, a number or a date."""

import re

MONTHS = (
    *("jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн"),
    *("jul|июл", "aug|авг", "sep|сен", "oct|окт", "nov|ноя", "dec|дек"),
)
_VALUE_IN_WORDS = re.compile(
    rf"true|false|истина|ложь|({'|'.join(MONTHS)})[^\W\d]*\W*\d[\d\W]*", re.IGNORECASE
)


def escaped(text: str) -> str:
    """With an apostrophe in front, unless every spreadsheet would take it for text anyway.

    >>> print(*map(escaped, ["Ли", "1-2", "=A1", "May 5", "'t Hart"]))
    Ли '1-2 '=A1 'May 5 ''t Hart
    """
    return (
        f"'{text}" if text and (not text[0].isalpha() or _VALUE_IN_WORDS.fullmatch(text)) else text
    )


def unescaped(cell: str) -> str:
    """
    >>> print(*map(unescaped, ["'1-2", "''t Hart", "'t Hart"]))
    1-2 't Hart 't Hart
    """
    return cell[1:] if escaped(cell[1:]) == cell else cell
