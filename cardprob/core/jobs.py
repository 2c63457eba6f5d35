"""Long work as a series of ever better answers.

A game writes its work as a generator of rounds. A round asks for independent parts and is sent
their results, so the same generator runs here, on an executor, or on a browser's workers. What is
asked never depends on who ran what, so the answer is the same on any number of workers.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

Answer = TypeVar("Answer")
Result_co = TypeVar("Result_co", covariant=True)


class Part(Protocol[Result_co]):
    """A piece of work that can be pickled and sent to a worker."""

    def steps(self) -> Generator[None, None, Result_co]:
        """Do the work, pausing often enough for a worker to notice that it was cancelled."""


@dataclass(frozen=True)
class Round(Generic[Answer]):
    """The best answer so far, if there is one, and the parts that will improve it."""

    answer: Answer | None
    parts: Sequence[Part[Any]] = ()


Rounds = Generator[Round[Answer], list[Any], None]


def perform(part: Part[Result_co]) -> Result_co:
    """Run a part to its end."""
    steps = part.steps()
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Result_co = end.value
        return result


class Job(Generic[Answer]):
    """Work that starts only when asked for an answer. To stop it, do not ask for the next."""

    def __init__(self, rounds: Callable[[], Rounds[Answer]]) -> None:
        self._rounds = rounds

    def answers(self, executor: Executor | None = None) -> Iterator[Answer]:
        """Ever better answers; the last is final."""
        spread = executor.map if executor else map
        rounds = start(self)
        current = next(rounds)
        while True:
            if current.answer is not None:
                yield current.answer
            if not current.parts:
                return
            current = rounds.send(list(spread(perform, current.parts)))

    def result(self, executor: Executor | None = None) -> Answer:
        """The final answer."""
        return deque(self.answers(executor), maxlen=1).pop()


def start(job: Job[Answer]) -> Rounds[Answer]:
    """A job's rounds, for a caller with workers of its own. The last round has no parts."""
    return job._rounds()
