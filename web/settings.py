"""Settings, as the texts that a link and the browser's storage hold."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from cardprob.core.errors import InputError


class Setting(NamedTuple):
    """A text's usual value, and how to read it."""

    default: str
    read: Callable[[str], Any]

    def fault(self, text: str) -> InputError | None:
        return fault_of(self.read, text)


def fault_of(read: Callable[[str], object], text: str) -> InputError | None:
    try:
        read(text)
    except InputError as fault:
        return fault
    return None


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise InputError(
                "“{text}” is not one of: {list}.", text=text, list=", ".join(filter(None, choices))
            )
        return text

    return read


def read_switch(text: str) -> bool | None:
    if text not in ("", "0", "1"):
        raise InputError("“{text}” is neither 0 nor 1.", text=text)
    return text == "1" if text else None


def read_count(text: str) -> int | None:
    if text and not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError("“{text}” is not a whole number.", text=text)
    return int(text) if text else None
