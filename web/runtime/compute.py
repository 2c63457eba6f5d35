"""The Python half of a compute worker."""

import pickle
from time import monotonic

import cardprob.preferans  # noqa: F401  (Imported while the page is still loading.)
from web.runtime.workers import JsBytes

_SPELL = 0.02  # Seconds between chances to be cancelled.


class Task:
    def __init__(self, part: JsBytes) -> None:
        self._steps = pickle.loads(part.to_bytes()).steps()

    def advance(self) -> bytes | None:
        """Work for a spell. Returns the pickled result once there is one."""
        until = monotonic() + _SPELL
        try:
            while monotonic() < until:
                next(self._steps)
        except StopIteration as end:
            return pickle.dumps(end.value)
        return None
