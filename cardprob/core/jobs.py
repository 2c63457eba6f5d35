"""Long work as a series of ever better answers.

A game writes its work as a generator of rounds. A round asks for independent parts and is sent
their results, so the same generator runs here, on an executor, or on a browser's workers. What is
asked never depends on who ran what, so the answer is the same on any number of workers.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Generic, TypeVar

from cardprob.core.errors import InputError
from cardprob.core.workers import Part, Steps, perform

Answer = TypeVar("Answer")
Other = TypeVar("Other")


@dataclass(frozen=True)
class Round(Generic[Answer]):
    """The best answer so far, if there is one, and the parts that will improve it."""

    answer: Answer | None
    parts: Sequence[Part[Any]] = ()


Rounds = Generator[Round[Answer], list[Any], None]
Work = Generator[Round[Any], list[Any], Other]  # A stage of a job, and what it finds.


class Job(Generic[Answer]):
    """Work that starts only when asked for an answer. To stop it, do not ask for the next."""

    def __init__(self, rounds: Callable[[], Rounds[Answer]]) -> None:
        self._rounds = rounds

    def answers(self, executor: Executor | None = None) -> Iterator[Answer]:
        """Ever better answers; the last is final."""
        if executor and not hasattr(executor, "map"):
            raise InputError("A job runs on an executor, not on {text}.", text=repr(executor)[:30])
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


def single(part: Part[Answer]) -> Job[Answer]:
    """A job of one part."""

    def rounds() -> Rounds[Answer]:
        (answer,) = yield Round(None, [part])
        yield Round(answer)

    return Job(rounds)


def converted(job: Job[Answer], convert: Callable[[Answer], Other]) -> Job[Other]:
    """The same work, with each of its answers passed through `convert`."""

    def rounds() -> Rounds[Other]:
        yield Round(convert((yield from relay(job, convert))))

    return Job(rounds)


def relay(
    job: Job[Answer], convert: Callable[[Answer], object], so_far: object = None
) -> Work[Answer]:
    """A job as a stage of another. Shows its early answers converted, and returns the last.

    `so_far` is what an earlier stage found. It is shown until this job has an answer.
    """
    running = start(job)
    current = next(running)
    while current.parts:
        answer = so_far if current.answer is None else convert(current.answer)
        current = running.send((yield Round(answer, current.parts)))
    assert current.answer is not None
    return current.answer


def inline(job: Job[Answer]) -> Steps[Answer]:
    """A whole job within one part, whose worker runs the job's own parts in turn."""
    running = start(job)
    current = next(running)
    while current.parts:
        results = []
        for part in current.parts:
            results.append((yield from part.steps()))  # noqa: PERF401  (No yield in a comprehension.)
        current = running.send(results)
    assert current.answer is not None
    return current.answer


def showing(answer: object, work: Work[Other]) -> Work[Other]:
    """The work, with an answer to show from its first round on."""
    return showing_each(iter([answer]), work)


def showing_each(answers: Iterator[object], work: Work[Other]) -> Work[Other]:
    """The work, with an answer for each of its rounds while they last."""
    try:
        current = next(work)
        while True:
            current = work.send((yield replace(current, answer=next(answers, current.answer))))
    except StopIteration as end:
        found: Other = end.value
        return found


def shared_out(
    part: Callable[[Sequence[Any]], Part[list[Other]]], items: Sequence[Any], parts: int = 8
) -> Work[list[Other]]:
    """One round, in which parts take stretches of the items and give a result for each item."""
    cuts = pairwise(len(items) * n // parts for n in range(parts + 1))
    asked = [part(items[start:stop]) for start, stop in cuts if start < stop]
    results = (yield Round(None, asked)) if asked else []
    return [found for result in results for found in result]
