"""Worker processes that each keep to their own stretch of the work, and end with the command."""

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import wait
from typing import Any, NoReturn, Self, TypeVar

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as _PipeEnd
else:
    from multiprocessing.connection import Connection as _PipeEnd

Result = TypeVar("Result")


class WorkerPool(Executor):
    """Neighbouring parts share proofs, so each worker takes those nearest to a place of its own.

    The standard pool hands a part to whichever worker is free, so that each ends up proving
    everything; and it cannot stop a busy worker. If a worker dies, `map` raises ChildProcessError.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[tuple[Process, _PipeEnd]] = []
        self._old_handler: Any = None

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            # By default SIGTERM ends Python at once, and `shutdown` would not run.
            self._old_handler = signal.signal(signal.SIGTERM, _exit_on_signal)
        return self

    def map(
        self, fn: Callable[..., Result], *parts: Iterable[Any], **_options: object
    ) -> Iterator[Result]:
        waiting = dict(enumerate(zip(*parts, strict=True)))
        while len(self._workers) < min(self._size, len(waiting)):
            self._workers.append(_start_worker())
        try:
            outcomes = self._run(fn, waiting)
        except (EOFError, OSError) as error:
            raise ChildProcessError from error
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome
        return iter(outcomes)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:  # noqa: ARG002
        """A worker holds nothing that needs saving, so even a busy one is simply killed."""
        for process, _ in self._workers:
            process.kill()
        for process, pipe in self._workers:
            process.join()
            pipe.close()
        self._workers.clear()
        if self._old_handler is not None:
            signal.signal(signal.SIGTERM, self._old_handler)

    def _run(self, fn: Callable[..., object], waiting: dict[int, tuple[Any, ...]]) -> list[Any]:
        stretch = len(waiting) / max(self._size - 1, 1)
        places = {pipe: n * stretch for n, (_, pipe) in enumerate(self._workers)}
        outcomes: list[Any] = [None] * len(waiting)
        busy: dict[Any, int] = {}
        while waiting or busy:
            for pipe, place in places.items():
                if waiting and pipe not in busy:
                    _, busy[pipe] = min((abs(index - place), index) for index in waiting)
                    pipe.send((fn, waiting.pop(busy[pipe])))
            ready = wait(busy)
            for pipe in (pipe for pipe in places if pipe in ready):
                outcomes[busy.pop(pipe)] = pipe.recv()
        return outcomes


def _exit_on_signal(number: int, _frame: object) -> NoReturn:
    sys.exit(128 + number)  # As a shell reports a process that the signal killed.


def _start_worker() -> tuple[Process, _PipeEnd]:
    ours, theirs = Pipe()
    process = Process(target=_serve, args=(theirs,), daemon=True)
    process.start()
    theirs.close()  # Or the worker's death would not close the pipe.
    return process, ours


def _serve(pipe: _PipeEnd) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome(*pipe.recv()))
    except (EOFError, OSError):
        return  # The command has gone.


def _outcome(fn: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return fn(*arguments)
    except Exception as error:
        error.add_note(traceback.format_exc())  # A traceback is not pickled.
        return error


def _end_with_parent() -> None:
    """After SIGKILL the command cannot stop its workers, so each watches for that itself."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
