"""Standard output and error, which may be closed, full, or unable to show a suit sign."""

import codecs
import errno
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from typing import TextIO

_PLAIN_SIGNS = dict(zip("♠♣♦♥−–—“”«»∶·×≈█è№\u00a0", 'scdh---"""":.x~#eN ', strict=True))
_PLAIN_SIGNS |= {"±": "+/-", "→": "->", "≥": ">=", "≤": "<=", "…": "..."}


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8, as Windows' own encodings lack ♠. A terminal keeps its own."""
    codecs.register_error("plain_signs", _plain_sign)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="plain_signs")


def can_show(text: str, stream: TextIO | None) -> bool:
    try:
        text.encode(getattr(stream, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def show(text: str, end: str = "\n") -> None:
    """Print to standard output, or raise OSError."""
    if sys.stdout is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    try:
        print(text, end=end, flush=True)
    except OSError:
        _discard(sys.stdout)
        raise


def warn(message: str) -> None:
    """One line on standard error. If that fails too, there is nobody left to tell."""
    if sys.stderr is not None:
        try:
            print("cardprob:", *message.split(), file=sys.stderr, flush=True)
        except OSError:
            _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Or Python would flush the stream again as it exits, and print that error itself."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _plain_sign(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return _PLAIN_SIGNS.get(error.object[error.start], "?"), error.start + 1
