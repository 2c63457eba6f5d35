"""Spellings, as regular expressions, and what they stand for."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Generic, TypeVar

from cardprob.core.text import word

Key = TypeVar("Key")
Reader = TypeVar("Reader")
Meaning = TypeVar("Meaning")
Match = re.Match[str]


class Phrasebook(Generic[Reader]):
    """Patterns with their readers. Compiling them is slow, so it waits for the first text."""

    def __init__(self, readers: Mapping[str, Reader]) -> None:
        self._readers = readers

    def longest(
        self, text: str, at: int, read: Callable[[Reader, Match], Meaning | None]
    ) -> tuple[Match, Reader, Meaning] | None:
        """The longest phrase that has a meaning, and among equals the first in the book."""
        found = [(m, reader) for p, reader in self._compiled if (m := p.match(text, at))]
        for match, reader in sorted(found, key=lambda pair: -pair[0].end()):
            if (meaning := read(reader, match)) is not None:
                return match, reader, meaning
        return None

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Reader]]:
        return [(re.compile(p, re.IGNORECASE), reader) for p, reader in self._readers.items()]


def named(text: str, spellings: Mapping[Key, str]) -> Key:
    """What a whole text stands for. It must be one of the spellings."""
    return next(key for key, spelt in spellings.items() if re.fullmatch(spelt, text, re.IGNORECASE))


def mentioned(text: str, spellings: Mapping[Key, str]) -> list[Key]:
    """What the words of a text stand for."""
    return [
        key
        for key, spelt in spellings.items()
        if re.search(rf"(?<![^\W\d]){word(spelt)}", text, re.IGNORECASE)
    ]
