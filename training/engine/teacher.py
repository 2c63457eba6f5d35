"""Has lessons solved in another process while the network plays, and hands out the latest ones."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, Future

import numpy as np

from cardprob.preferans.engine.network.menu import Floats
from training.engine.lessons import Lessons, solved_lessons

_KEPT, _BATCH = 600_000, 1280  # Positions. Solving one costs more than learning it several times.
_LARGEST_SHARE = 0.015  # Of those kept, in one batch. A few would otherwise be learned by heart.


class Teacher:
    def __init__(self, process: Executor, seed: int) -> None:
        self._process, self._rng = process, np.random.default_rng(seed)
        self._coming: Future[Lessons | None] | None = None
        self._kept: Lessons | None = None

    def prepare(self, weights: Mapping[str, Floats], seed: Sequence[int]) -> None:
        """Takes in the lessons that are ready, and orders more. The learner never waits."""
        if self._coming and not self._coming.done():
            return
        if self._coming and (lots := [*filter(None, [self._coming.result(), self._kept])]):
            self._kept = Lessons.joined(lots).only(slice(_KEPT))
        self._coming = self._process.submit(solved_lessons, weights, [*seed, 1])

    def lessons(self) -> Lessons | None:
        count = len(self._kept.worths) if self._kept else 0
        if not self._kept or (size := min(int(count * _LARGEST_SHARE), _BATCH)) < _BATCH / 4:
            return None
        return self._kept.only(self._rng.integers(count, size=size))
