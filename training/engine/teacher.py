"""Has lessons solved in another process while the network plays, and hands out the latest ones."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, Future

import numpy as np

from cardprob.preferans.engine.network.menu import Floats
from training.engine.lessons import Lessons, solved_lessons

_KEPT, _BATCH = 400_000, 1536  # Positions. Solving one costs more than learning it several times.
_FEWEST = 10_000  # Fewer would be learned by heart.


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
        if not self._kept or (count := len(self._kept.worths)) < _FEWEST:
            return None
        return self._kept.only(self._rng.integers(count, size=_BATCH))
