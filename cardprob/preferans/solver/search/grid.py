"""The layouts of one division, as the bits of an integer: one state from each suit."""

from math import prod

from cardprob.preferans.solver.search.boxes import Proof
from cardprob.preferans.solver.search.states import State


class Grid:
    """Layouts are numbered as by an odometer, on which the last suit turns fastest."""

    def __init__(self, axes: list[list[State]]) -> None:
        self.size = prod(map(len, axes))
        self._axes = [(axis, prod(map(len, axes[suit + 1 :]))) for suit, axis in enumerate(axes)]

    def position(self, number: int) -> list[State]:
        return [axis[number // stride % len(axis)] for axis, stride in self._axes]

    def box(self, proof: Proof) -> int:
        """The layouts for which a proof holds."""
        box = 1
        for suit in reversed(range(len(self._axes))):
            (axis, stride), states = self._axes[suit], proof[suit]
            box = sum([box << stride * i for i, state in enumerate(axis) if state.bit & states])
        return box
