"""A record that the player has pasted."""

from dataclasses import dataclass, field
from typing import Self

from cardprob.bridge import read_boards
from cardprob.bridge.records import Boards
from cardprob.core.errors import InputError


@dataclass(frozen=True, eq=False)
class Pasted:
    """It is read once, and compared by identity, since it may hold thousands of boards."""

    text: str = ""
    boards: Boards = field(default_factory=Boards)
    fault: InputError | None = None

    @classmethod
    def read(cls, text: str) -> Self:
        try:
            return cls(text, read_boards(text) if text.strip() else Boards())
        except InputError as error:
            return cls(text, fault=error)
