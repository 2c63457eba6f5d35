"""A file's bytes as text, in whatever encoding an editor or a spreadsheet saved them."""

import re
from contextlib import suppress

from cardprob.core.errors import InputError

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252"]
# chardet judges by the first 16 kB, and there English headers and figures would outvote a few
# Russian or accented names. So it is shown the file without its stretches of plain ASCII words,
# and with Latin letters in lower case, which its models know best.
_NO_LETTER = rb"[\t-@\[-`{-~]"
_ASCII_WORDS = re.compile(rb"%s[\t-~]{4,}%s" % (_NO_LETTER, _NO_LETTER))
_LEAST_CONFIDENCE = 0.0005  # Under this the text is like no language, as when two files are joined.


def decode(file: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, Windows-1251 or Windows-1252.

    >>> {decode("Кубок".encode(code)) for code in ("utf-8-sig", "utf-16", "cp1251")}
    {'Кубок'}
    """
    import chardet  # Most runs open no file, and need not load it.

    sample = _ASCII_WORDS.sub(b" ", file).lower()
    found = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)
    if (encoding := found["encoding"]) and found["confidence"] >= _LEAST_CONFIDENCE:
        with suppress(UnicodeDecodeError):
            return file.decode(encoding)
    raise InputError("The file is not text in one known encoding. Save all of it as UTF-8.")
