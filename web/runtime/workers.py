"""Runs a job on the browser's compute workers."""

import pickle
from collections.abc import AsyncIterator, Awaitable, Iterable
from typing import Protocol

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
        current = rounds.send([pickle.loads(result.to_bytes()) for result in await results])
    if current.answer is not None:
        yield current.answer
