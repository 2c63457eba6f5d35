"""The reader's record in the endless series. It stays on his device."""

import json
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from web.memory import Memory

_FILE = "problems"


class Tally(NamedTuple):
    """He has answered every problem up to number `last`, and also those `ahead` of it."""

    solved: int = 0
    lost: float = 0  # Whists, in all.
    last: int = 0
    ahead: tuple[int, ...] = ()  # Such as those that friends have shared.

    def first_unanswered(self) -> int:
        return next(n for n in count(self.last + 1) if n not in self.ahead)


def tally_of(memory: Memory, series: str) -> Tally:
    with suppress(ValueError, TypeError, LookupError, OverflowError, RecursionError):
        solved, lost, last, *rest = json.loads(memory.files[f"{_FILE}.{series}"])
        solved, last = int(solved), int(last)
        if not rest and 0 < solved < last:
            # Without the fourth value, `last` is only the highest number that he has answered.
            return Tally(solved, float(lost), solved - 1, (last,))
        return Tally(solved, float(lost), last, tuple(map(int, rest[0])) if rest else ())
    return Tally()


def count_answer(memory: Memory, series: str, number: int, loss: float) -> None:
    """A problem that he has seen before does not count again."""
    old = tally_of(memory, series)
    if number > old.last and number not in old.ahead:
        last = old._replace(ahead=(*old.ahead, number)).first_unanswered() - 1
        ahead = tuple(sorted(n for n in (*old.ahead, number) if n > last))
        new = Tally(old.solved + 1, round(old.lost + loss, 2), last, ahead)
        memory.files[f"{_FILE}.{series}"] = json.dumps(new)
