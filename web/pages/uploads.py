"""A file that the player has opened."""

from base64 import b64decode
from typing import NamedTuple, Self


class Upload(NamedTuple):
    name: str
    content: bytes | None  # None if it was too large to be sent.

    @classmethod
    def sent(cls, message: str) -> Self:
        """As block.js sends it."""
        name, _, content = message.rpartition("\n")
        return cls(name, None if content == "!" else b64decode(content))

    @classmethod
    def several(cls, message: str) -> list[Self]:
        return [*map(cls.sent, message.split("\0"))]
