"""Files named on the command line."""

import errno
import sys
from pathlib import Path

from cardprob.core.errors import InputError
from cardprob.wording.language import Language, Table
from cardprob.wording.spreadsheet import as_csv

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


def read_file(name: str, most_bytes: int) -> bytes:
    """Reads one byte past the limit, so that the caller can tell that the file is too long."""
    if name == "-" and sys.stdin is None:
        raise InputError("Standard input is closed, so “-” cannot be read. Name a file.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise InputError("The file {path} cannot be read.", path=name) from error


def write_csv(name: str, rows: Table, words: Language) -> None:
    try:
        Path(name).write_text(as_csv([rows], words), "utf-8", newline="")
    except OSError as error:
        if error.errno in DISK_FULL:
            raise InputError(
                "The file {path} cannot be written: the disk is full.", path=name
            ) from error
        raise InputError("The file {path} cannot be written.", path=name) from error
