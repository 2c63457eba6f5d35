"""Files named on the command line."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardprob.core.errors import InputError
from cardprob.wording.language import Language, Table
from cardprob.wording.spreadsheet import as_csv

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


def read_file(name: str, most_bytes: int) -> bytes:
    """Reads one byte past the limit, so that the caller can tell that the file is too long."""
    with _opened(name) as file:
        return file.read(most_bytes + 1)


def input_lines(most_bytes: int) -> Iterator[bytes]:
    """The lines of standard input, each as soon as it comes. A longer line comes in pieces."""
    with _opened("-") as file:
        while line := file.readline(most_bytes):
            yield line


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    if name == "-" and sys.stdin is None:
        raise InputError("Standard input is closed, so “-” cannot be read. Name a file.")
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        raise InputError("The file {path} cannot be read.", path=name) from error


def check_not_input(output: str | None, *inputs: str | None) -> None:
    """Refuses to save over a file that the command reads, by whatever name or link."""
    for name in filter(None, inputs):
        if output and _is_same(Path(output), _STANDARD_INPUT if name == "-" else name):
            raise InputError(
                "The command reads {path}, so saving the table there would destroy it. "
                "Give --csv another name.",
                path=output,
            )


def write_csv(name: str, rows: Table, words: Language) -> None:
    path, content = Path(name), as_csv([rows], words).encode()
    try:
        if (path.exists() and not path.is_file()) or _is_same(path, _STANDARD_OUTPUT):
            path.write_bytes(content)  # A pipe, a device or our own output cannot be replaced.
        else:
            _replace(Path(os.path.realpath(path)), content)
    except OSError as error:
        if error.errno in DISK_FULL:
            raise InputError(
                "The file {path} cannot be written: the disk is full.", path=name
            ) from error
        raise InputError("The file {path} cannot be written.", path=name) from error


def _is_same(path: Path, other: str | int) -> bool:
    """Is this a regular file, and the one that a name or a descriptor stands for?"""
    with suppress(OSError):
        return path.is_file() and os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116
    return False


def _replace(path: Path, content: bytes) -> None:
    """The old file stays as it was until all of the new one is on the disk."""
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(path)
    draft = path.with_name(f".cardprob-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
