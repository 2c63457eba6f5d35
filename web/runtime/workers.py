"""Runs a job on the browser's compute workers."""

import asyncio
import logging
import pickle
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import Generic, Protocol

from cardprob.core.errors import InputError
from cardprob.core.jobs import Answer, Job, start


class JsBytes(Protocol):
    def to_bytes(self) -> bytes: ...


class Pool(Protocol):
    """The class in pool.js."""

    def run(self, parts: list[bytes]) -> Awaitable[Iterable[JsBytes]]: ...

    def cancel(self) -> None: ...


async def answers(job: Job[Answer], pool: Pool) -> AsyncIterator[Answer]:
    rounds = start(job)
    current = next(rounds)
    while current.parts:
        # The workers start on the next round while the page draws this answer.
        results = pool.run([pickle.dumps(part) for part in current.parts])
        if current.answer is not None:
            yield current.answer
        current = rounds.send([_unpickled(result) for result in await results])
    if current.answer is not None:
        yield current.answer


def _unpickled(result: JsBytes) -> object:
    if isinstance(found := pickle.loads(result.to_bytes()), InputError):
        raise found
    return found


async def result(job: Job[Answer], pool: Pool) -> Answer:
    return [answer async for answer in answers(job, pool)][-1]


class Errand:
    """The one piece of work that a tool has under way. `ended` is called unless it is stopped."""

    def __init__(self, pool: Pool, ended: Callable[[], None]) -> None:
        self._pool, self._ended = pool, ended
        self._task: asyncio.Task[None] | None = None
        self.failed = False

    @property
    def state(self) -> str | None:
        return "error" if self.failed else "working" if self._task else None

    @property
    def idle(self) -> bool:
        return self.state is None

    def start(self, work: Coroutine[None, None, None]) -> None:
        self._task = asyncio.ensure_future(work)
        self._task.add_done_callback(self._finished)

    def stop(self) -> None:
        self.failed = False
        if self._task:
            self._task.cancel()
            self._task = None
            self._pool.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        if task is not self._task:
            return
        self._task = None
        if error := task.exception():
            logging.getLogger(__name__).error("The search failed.", exc_info=error)
            self.failed = True
        self._ended()


class Follower(Generic[Answer]):
    """Holds the latest answer of the job for the latest question, and of no other."""

    def __init__(self, pool: Pool, changed: Callable[[], None]) -> None:
        self._pool, self._changed = pool, changed
        self._errand = Errand(pool, changed)
        self._question: object = None
        self.answer: Answer | None = None
        self.refusal: InputError | None = None  # Bad input, found at once or on the way.

    @property
    def state(self) -> str | None:
        return self._errand.state

    def follow(self, question: object, make_job: Callable[[], Job[Answer] | None]) -> None:
        """`make_job` is called only for a new question. It has no job while that is unfinished."""
        if question != self._question:
            self._forget()
            self._question = question
            try:
                if job := make_job():
                    self._errand.start(self._work(job))
            except InputError as error:
                self.refusal = error

    def pause(self) -> None:
        """A job that was cut short starts anew when it is next followed."""
        if not self._errand.idle:
            self._forget()

    def _forget(self) -> None:
        self._errand.stop()
        self._question = self.answer = self.refusal = None

    async def _work(self, job: Job[Answer]) -> None:
        try:
            async for answer in answers(job, self._pool):
                self.answer = answer
                self._changed()
        except InputError as error:
            self.refusal = error
