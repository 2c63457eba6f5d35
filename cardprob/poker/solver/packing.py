"""Strategies in about a quarter of the room, since each round's answer is copied several times."""

from collections.abc import Iterator, Mapping

import numpy as np

from cardprob.poker.pack import Numbers
from cardprob.poker.solver.tree import Line

_STEPS = 2**15


class Packed(Mapping[Line, Numbers]):
    """On a street of many boards a chance is a whole number of steps, and a turn's last is implied.

    What is read back adds up to exactly 1, and it is that strategy which is measured and shown.
    """

    def __init__(self) -> None:
        self._stored = dict[Line, Numbers]()

    def add(self, key: Line, chances: Numbers, *, in_short: bool) -> None:
        if in_short:
            chances = np.rint(chances[:, :-1].cumsum(axis=1) * _STEPS).astype(np.uint16)
        self._stored[key] = chances

    def __getitem__(self, key: Line) -> Numbers:
        if (stored := self._stored[key]).dtype != np.uint16:
            return stored
        chances = np.full((len(stored), stored.shape[1] + 1, stored.shape[2]), _STEPS, np.float32)
        chances[:, :-1] = stored
        chances[:, 1:] -= stored
        chances /= _STEPS
        return chances

    def __iter__(self) -> Iterator[Line]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)
