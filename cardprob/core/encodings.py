"""A file's bytes as text, in whatever encoding an editor or a spreadsheet saved them."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress

_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z])[\xc0-\xff]{2,}(?![A-Za-z])")


def decode(file: bytes) -> str:
    """
    >>> {decode("Кубок".encode(code)) for code in ("utf-8-sig", "utf-16", "cp1251")}
    {'Кубок'}
    """
    if file.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return file.decode("utf-16", errors="replace")
    if b"\0" in file[:4]:
        return file.decode("utf-16-le" if file[0] else "utf-16-be", errors="replace")
    with suppress(UnicodeDecodeError):
        return file.decode("utf-8-sig")
    # Line by line, since files get joined. A Cyrillic word is all high bytes; a Western one is not.
    lines = file.splitlines(keepends=True)
    others = [line for line in lines if _utf8(line) is None]
    legacy = "cp1251" if any(map(_CYRILLIC_WORD.search, others)) else "cp1252"
    return "".join(_utf8(line) or line.decode(legacy, errors="replace") for line in lines)


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return None
