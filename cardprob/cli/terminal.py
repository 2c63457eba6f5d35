"""Running a job with a progress bar, and laying out what it found."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from shutil import get_terminal_size
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from cardprob.wording.language import Language, Table

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from cardprob.core.jobs import Job

_BAR_WIDTH = 20
_CLEAR_LINE = "\r\033[K"


class HasProgress(Protocol):
    @property
    def progress(self) -> float: ...


Answer = TypeVar("Answer", bound=HasProgress)


def run(job: "Job[Answer]", jobs: int, caption: Callable[[Answer], str]) -> Answer:
    """The final answer. Meanwhile a terminal is shown the progress and the answer so far."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    try:
        with workers(jobs) as executor:
            for answer in job.answers(executor):
                if on_terminal:
                    bar = ("█" * round(_BAR_WIDTH * answer.progress)).ljust(_BAR_WIDTH, "·")
                    line = f"{bar} {caption(answer)}"[: get_terminal_size().columns - 1]
                    print(_CLEAR_LINE + line, end="", file=sys.stderr, flush=True)
    finally:
        if on_terminal:
            print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)
    return answer


class Report(NamedTuple):
    """An answer both ways: for --json, and for a reader."""

    facts: Mapping[str, object]
    text: str


def report(facts: Mapping[str, object], *paragraphs: Sequence[str]) -> Report:
    return Report(facts, "\n\n".join("\n".join(lines) for lines in paragraphs if lines))


def laid_out(words: Language, rows: Table) -> list[str]:
    """A table with names in its first column, as a paragraph; none if it has only a heading."""
    return [table(words.cells(rows), left=1)] if rows[1:] else []


def table(rows: Sequence[Sequence[str]], left: int = 0) -> str:
    """Columns two spaces apart: the first `left` of them flush left, the rest flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


def workers(jobs: int) -> AbstractContextManager["Executor | None"]:
    if jobs == 1:
        return nullcontext()
    from cardprob.cli.pool import WorkerPool  # multiprocessing is slow to import.

    return WorkerPool(jobs)
