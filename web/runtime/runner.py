"""Runs a tool's job on the browser's compute workers."""

import asyncio
import logging
import pickle
from collections.abc import Awaitable, Callable, Iterable
from time import monotonic
from typing import Generic, Protocol

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer, Job, start

_GLANCE = 0.25  # Seconds for which an answer stands before a better one, unless that is the last.


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Pool(Protocol):
    """The class in pool.js."""

    def run(self, parts: list[bytes]) -> Awaitable[Iterable[JsBytes]]: ...

    def cancel(self) -> None: ...


class JobRunner(Generic[Answer]):
    """Holds the latest answer of one job. `changed` is called as it improves, and at the end."""

    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self._pool, self._changed = pool, changed
        self._task: asyncio.Task[None] | None = None
        self.answer: Answer | None = None
        self.fault: InputError | None = None  # Bad input that the job found.
        self.failed = False  # The job broke down.
        self.out_of_memory = False  # If it did, whether that was the cause.

    @property
    def working(self) -> bool:
        return self._task is not None

    def start(self, job: Job[Answer], delay: float = 0) -> None:
        """The last answer stands until this job has one, and for at least `delay` seconds."""
        self.stop()
        self._task = asyncio.ensure_future(self._run(job, monotonic() + delay))
        self._task.add_done_callback(self._finished)

    def stop(self) -> None:
        self.fault, self.failed = None, False
        if self._task:
            self._task.cancel()
            self._task = None
            self._pool.cancel()

    def reset(self) -> None:
        self.stop()
        self.answer = None

    async def _run(self, job: Job[Answer], not_before: float) -> None:
        async def take(answer: Answer) -> None:
            if (early := not_before - monotonic()) > 0:
                await asyncio.sleep(early)
            self.answer = answer

        async def show(answer: Answer) -> None:
            await take(answer)
            self._changed()

        try:
            if (last := await _follow(job, self._pool, show)) is not None:
                await take(last)  # It is shown together with the end of the work.
        except InputError as fault:
            self.fault = fault

    def _finished(self, task: asyncio.Task[None]) -> None:
        if task is not self._task:
            return
        self._task = None
        if error := task.exception():
            self._fail(error)
            return
        try:
            self._changed()
        except Exception as unshown:  # The event loop would swallow it, and the page wait for ever.
            self._fail(unshown)

    def _fail(self, error: BaseException) -> None:
        logging.getLogger(__name__).error("The job failed.", exc_info=error)
        self.stop()
        self.failed = True
        # An error of pool.js has a name, as in JavaScript.
        named = getattr(error, "name", "") == "MemoryError"
        self.out_of_memory = named or isinstance(error, MemoryError)
        self._changed()


async def _follow(
    job: Job[Answer], pool: Pool, show: Callable[[Answer], Awaitable[None]]
) -> Answer | None:
    """Shows a job's answers as they come, and returns the last if that is still to be shown.

    Drawing an answer holds up the next round, so one that is overtaken at once is left out.
    """
    rounds = start(job)
    current = next(rounds)
    unshown, due = None, 0.0
    if current.answer is not None:
        await show(current.answer)  # The player waits for this one, so it gets the cores first.
        due = monotonic() + _GLANCE
    while current.parts:
        # The workers start on the next round while the page draws this answer.
        results = asyncio.ensure_future(pool.run([pickle.dumps(part) for part in current.parts]))
        if unshown is not None and not await _is_done_by(results, due):
            await show(unshown)
            unshown, due = None, monotonic() + _GLANCE
        current = rounds.send([_unpickled(result) for result in await results])
        unshown = unshown if current.answer is None else current.answer
    return unshown


async def _is_done_by(work: "asyncio.Future[Iterable[JsBytes]]", moment: float) -> bool:
    if (left := moment - monotonic()) <= 0:
        return False
    await asyncio.wait([work], timeout=left)
    return work.done()


def _unpickled(result: JsBytes) -> object:
    if isinstance(found := pickle.loads(result.to_bytes()), Exception):
        raise found
    return found
