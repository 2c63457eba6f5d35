"""Worker processes that each keep to their own stretch of the work."""

import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from typing import Any, TypeVar

Result = TypeVar("Result")


class WorkerPool(Executor):
    """Neighbouring parts share proofs, so each worker takes those nearest to a place of his own.

    A plain pool hands each part to whoever is free, and every worker ends up proving everything.
    """

    def __init__(self, size: int) -> None:
        # Ctrl-C is for this process to handle, or each worker would print a traceback.
        deaf = signal.SIGINT, signal.SIG_IGN
        self._workers = [ProcessPoolExecutor(1, None, signal.signal, deaf) for _ in range(size)]

    def map(
        self, fn: Callable[..., Result], *parts: Iterable[Any], **_options: object
    ) -> Iterator[Result]:
        waiting = dict(enumerate(zip(*parts, strict=True)))
        stretch = len(waiting) / (len(self._workers) - 1)
        idle = list(reversed(range(len(self._workers))))
        busy: dict[Future[Result], int] = {}
        results: dict[int, Future[Result]] = {}
        while waiting:
            if not idle:
                idle = [busy.pop(done) for done in wait(busy, return_when=FIRST_COMPLETED).done]
            worker = idle.pop()
            _, index = min((abs(index - worker * stretch), index) for index in waiting)
            results[index] = self._workers[worker].submit(fn, *waiting.pop(index))
            busy[results[index]] = worker
        return (results[index].result() for index in sorted(results))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for worker in self._workers:
            worker.shutdown(wait, cancel_futures=cancel_futures)
