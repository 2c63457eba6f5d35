"""Spellings, as regular expressions, and what they stand for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Generic, TypeVar

from cardprob.core.text import word

Key = TypeVar("Key")
Reader = TypeVar("Reader")
Meaning = TypeVar("Meaning")
Match = re.Match[str]


class Phrasebook(Generic[Reader]):
    """Patterns with their readers.

    Compiling them is slow, so each waits for the first text that it could match. `keywords` are
    pieces of patterns: a pattern that has one as a part cannot match a text without it.
    """

    def __init__(self, readers: Mapping[str, Reader], keywords: Sequence[str] = ()) -> None:
        self._readers, self._keywords = readers, keywords

    def longest(
        self, text: str, at: int, read: Callable[[Reader, Match], Meaning | None]
    ) -> tuple[Match, Reader, Meaning] | None:
        """The longest phrase that has a meaning, and among equals the first in the book."""
        found = [(m, reader) for p, reader in self._patterns_for(text) if (m := p.match(text, at))]
        for match, reader in sorted(found, key=lambda pair: -pair[0].end()):
            if (meaning := read(reader, match)) is not None:
                return match, reader, meaning
        return None

    def _patterns_for(self, text: str) -> Iterator[tuple[re.Pattern[str], Reader]]:
        absent = [each for each in self._keywords if not _compiled(each).search(text)]
        for pattern, reader in self._readers.items():
            if not any(keyword in pattern for keyword in absent):
                yield _compiled(pattern), reader


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def stumbling_block(rest: str) -> str:
    """What to quote of a text that no phrase starts. A number is quoted with what it counts.

    >>> stumbling_block("4 heartz and"), stumbling_block("heartz and")
    ('4 heartz', 'heartz')
    """
    counted = re.match(r"\s*([0-9][-+0-9]* [^\W\d]+)", rest)
    return counted[1] if counted else rest.split()[0]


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
