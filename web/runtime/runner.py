"""Runs a tool's job on the browser's compute workers."""

import asyncio
import logging
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from time import monotonic
from typing import Generic, Protocol

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer, Job, Round, start


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Pool(Protocol):
    """The class in pool.js."""

    def run(self, parts: list[bytes]) -> Awaitable[Iterable[JsBytes]]: ...

    def cancel(self) -> None: ...


class JobRunner(Generic[Answer]):
    """Holds the latest answer of one job. `changed` is called at each answer, and at the end."""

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
        try:
            async for answer in _answers(job, self._pool):
                if (early := not_before - monotonic()) > 0:
                    await asyncio.sleep(early)
                self.answer = answer
                self._changed()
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


async def _answers(job: Job[Answer], pool: Pool) -> AsyncIterator[Answer]:
    rounds = start(job)
    current = next(rounds)
    if current.answer is not None:
        yield current.answer  # The player is waiting for this one, so it gets the cores first.
        current = Round(None, current.parts)
    while current.parts:
        # The workers start on the next round while the page draws this answer.
        results = pool.run([pickle.dumps(part) for part in current.parts])
        if current.answer is not None:
            yield current.answer
        current = rounds.send([_unpickled(result) for result in await results])
    if current.answer is not None:
        yield current.answer


def _unpickled(result: JsBytes) -> object:
    if isinstance(found := pickle.loads(result.to_bytes()), Exception):
        raise found
    return found
