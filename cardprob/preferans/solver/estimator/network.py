"""The trained network, in whole numbers, so that every machine makes the very same guesses.

They are held as floats, which multiply faster. Every sum stays far below 2**53 and so is exact,
in whatever order it is added up.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.pack import TRICKS
from cardprob.preferans.solver.estimator.suits import Integers, with_role_and_seat

Wholes = NDArray[np.float64]

WEIGHTS_FILE = "weights.npz"
ONE = 1024  # Weights and activations are counted in 1,024ths.
SUIT_LAYERS = 2  # These read one suit. The rest read the sum of the four.
OUTCOMES = TRICKS + 1
OUTPUTS = OUTCOMES + 2 * TRICKS + 1  # By tricks, and then by tricks less the suits' own counts.

_BATCH = 512  # Plans at a time. All of a hand's at once would take 60 MB.

# The exponential, as a table: numpy's own differs between machines in its last digit.
_STEPS_A_UNIT = 64
_FALLING = np.round(2**20 * np.exp(-np.arange(16 * _STEPS_A_UNIT) / _STEPS_A_UNIT))


class Suits:
    """The first half of the network, worked out once for each of the `rows` that occur."""

    def __init__(self, network: "Network", seat: Seat, rows: Integers) -> None:
        used = np.flatnonzero(np.bincount(rows.ravel()))
        self._network = network
        self._places = np.zeros(used[-1] + 1, dtype=np.int32)
        self._places[used] = np.arange(len(used))
        facts = with_role_and_seat(network.facts, seat)[used]
        hidden = np.maximum(network.layer(0, facts * ONE), 0)
        self._vectors = network.layer(1, hidden)
        self._promise: Wholes = hidden @ network.promise

    def promise(self, rows: Integers) -> Wholes:
        """A much cheaper guess, suit by suit. It only compares discards of one hand and game."""
        return sum((self._promise[self._places[suit]] for suit in rows.T), np.zeros(())).T

    def weights(self, rows: Integers) -> Wholes:
        """For each plan, numbers in proportion to the chances of 0 to 10 tricks."""
        batches = np.array_split(rows, len(rows) // _BATCH + 1)
        return np.concatenate([self._weights(batch) for batch in batches])

    def _weights(self, rows: Integers) -> Wholes:
        values = sum((self._vectors[self._places[suit]] for suit in rows.T), np.zeros(()))
        for depth in range(SUIT_LAYERS, self._network.depth):
            values = self._network.layer(depth, np.maximum(values, 0))
        places = relative_places(self._network.counts[rows].sum(axis=1))
        values = values[:, :OUTCOMES] + np.take_along_axis(values, places, axis=1)
        steps = np.floor((values.max(axis=1, keepdims=True) - values) * (_STEPS_A_UNIT / ONE))
        weights: Wholes = _FALLING[np.minimum(steps, len(_FALLING) - 1).astype(np.int32)]
        return weights


class Network:
    def __init__(self, arrays: Mapping[str, NDArray[np.int16]]) -> None:
        self._arrays = {name: array.astype(np.float64) for name, array in arrays.items()}
        self.facts, self.promise = self._arrays["facts"] / ONE, self._arrays["promise"]
        self.counts = arrays["counts"]
        self.depth = sum(name.startswith("weights") for name in arrays)

    def layer(self, depth: int, inputs: Wholes) -> Wholes:
        sums = inputs @ self._arrays[f"weights{depth}"]
        outputs: Wholes = np.floor(sums / ONE) + self._arrays[f"biases{depth}"]
        return outputs


def relative_places(counts: Integers) -> Integers:
    """The outputs that stand for 0 to 10 tricks, where the suits alone would give `counts`.

    "One trick more than the suits give" means much the same for a six and for a nine.
    """
    first = OUTCOMES + TRICKS - np.minimum(counts, TRICKS)
    return np.asarray(first[:, None] + np.arange(OUTCOMES))


@cache
def trained() -> Network:
    with (files(__package__) / WEIGHTS_FILE).open("rb") as file:
        return Network(np.load(file))
