"""The reader's record in the endless series. It stays on his device."""

import json
from contextlib import suppress
from typing import NamedTuple

from web.memory import Memory

_FILE = "problems"


class Tally(NamedTuple):
    solved: int = 0
    lost: float = 0  # Whists, in all.
    last: int = 0  # The number of the last problem answered.


def tally_of(memory: Memory, series: str) -> Tally:
    with suppress(ValueError, TypeError, LookupError, OverflowError, RecursionError):
        solved, lost, last = json.loads(memory.files[f"{_FILE}.{series}"])
        return Tally(int(solved), float(lost), int(last))
    return Tally()


def count_answer(memory: Memory, series: str, number: int, loss: float) -> None:
    """A problem that he has seen before does not count again."""
    if number > (old := tally_of(memory, series)).last:
        new = Tally(old.solved + 1, round(old.lost + loss, 2), number)
        memory.files[f"{_FILE}.{series}"] = json.dumps(new)
