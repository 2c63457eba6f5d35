"""A worker runs the parts of jobs, and owns what they change as they run, such as a solver."""

import gc
import threading
from collections.abc import Callable, Generator, Hashable
from time import monotonic
from typing import Any, NamedTuple, Protocol, TypeVar

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)
Key = TypeVar("Key", bound=Hashable)

_TIME_TO_GROW = 1  # Seconds. A younger loan is too small to be worth a collection.


class Loan(NamedTuple):
    make: Callable[[Any, bool], object]
    key: Hashable


Steps = Generator[Loan | None, Any, Result]


class Part(Protocol[Result_co]):
    """A piece of work that can be pickled and sent to a worker."""

    def steps(self) -> Steps[Result_co]:
        """Do the work, pausing often enough for a worker to notice that it was cancelled."""


def borrow(make: Callable[[Key, bool], Result], key: Key) -> Steps[Result]:
    """Within a part: the worker's own `make(key, frugal)`. It is kept until the key changes."""
    lent: Result = yield Loan(make, key)
    return lent


class _Kept(NamedTuple):
    key: Hashable
    thing: object
    since: float


class Worker:
    """One thread's. A `frugal` worker is short of memory: it answers the same, more slowly."""

    def __init__(self, *, frugal: bool = False) -> None:
        self.frugal = frugal
        self._kept: dict[object, _Kept] = {}

    def run(self, part: Part[Result]) -> Generator[None, None, Result]:
        """Pauses where the part does, and may be dropped at any pause."""
        steps, lent = part.steps(), None
        while True:
            try:
                loan = steps.send(lent)
            except StopIteration as end:
                result: Result = end.value
                return result
            except BaseException:
                self._kept.clear()  # An interruption may have left it half changed.
                raise
            lent = None if loan is None else self._lend(loan)
            if loan is None:
                yield

    def _lend(self, loan: Loan) -> object:
        kept = self._kept.get(loan.make)
        if kept and kept.key == loan.key:
            return kept.thing
        is_large = kept and (self.frugal or monotonic() - kept.since > _TIME_TO_GROW)
        del kept
        self._kept.pop(loan.make, None)
        if is_large:
            gc.collect()  # The old one may hold cycles, and the new one can use its room.
        thing = loan.make(loan.key, self.frugal)
        self._kept[loan.make] = _Kept(loan.key, thing, monotonic())
        return thing


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.worker = Worker()


_this_thread = _PerThread()


def perform(part: Part[Result]) -> Result:
    """Run a part to its end, on the calling thread's worker."""
    steps = _this_thread.worker.run(part)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result = end.value
        return result
