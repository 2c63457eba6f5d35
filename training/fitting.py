"""The estimator's network in floating point, and gradient descent on it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.contracts import Seat
from cardprob.preferans.estimator.network import SUIT_LAYERS
from cardprob.preferans.estimator.suits import ROWS, Integers, features
from cardprob.preferans.pack import SUITS, TRICKS

Floats = NDArray[np.float32]
Layer = tuple[Floats, Floats]  # Weights and biases.

_RAW = np.vstack([features(seat) for seat in Seat]).astype(np.float32)
_SPREAD = np.maximum(_RAW.std(axis=0), 0.5)
_INPUTS = _RAW / _SPREAD

_BATCH, _TOP_RATE, _WARM_UP, _DECAY = 2048, 5e-3, 200, 0.1


class Labels(NamedTuple):
    """For each plan: its four rows, its seat, and the tricks that it took in a few layouts."""

    rows: Integers
    seats: Integers
    tricks: NDArray[np.int8]


def joined(parts: Sequence[Labels]) -> Labels:
    return Labels(*map(np.concatenate, zip(*parts, strict=True)))


class Network:
    def __init__(self, widths: Sequence[int], rng: np.random.Generator) -> None:
        self.layers: list[Layer] = [
            (
                rng.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32),
                np.zeros(outputs, dtype=np.float32),
            )
            for inputs, outputs in pairwise([_INPUTS.shape[1], *widths, TRICKS + 1])
        ]

    def on_raw_features(self) -> list[Layer]:
        (weights, biases), *rest = self.layers
        return [(weights / _SPREAD[:, None], biases), *rest]

    def chances(self, rows: Integers, seats: Integers) -> Floats:
        used, places = _distinct(rows, seats)
        return self._forward(used, places)[-1]

    def gradients(self, batch: Labels) -> list[Layer]:
        """Of the cross-entropy."""
        used, places = _distinct(batch.rows, batch.seats)
        *inputs, chances = self._forward(used, places)
        seen = (batch.tricks[..., None] == np.arange(TRICKS + 1)).mean(axis=1, dtype=np.float32)
        error = (chances - seen) / len(chances)
        gradients = []
        for depth in reversed(range(len(self.layers))):
            gradients.append((inputs[depth].T @ error, error.sum(axis=0)))
            if depth:
                error = (error @ self.layers[depth][0].T) * (inputs[depth] > 0)
            if depth == SUIT_LAYERS:
                error = _summed_by_row(error, places)
        return gradients[::-1]

    def _forward(self, used: Integers, places: Integers) -> list[Floats]:
        """Each layer's input, and then the chances."""
        values = [_INPUTS[used]]
        for depth, (weights, biases) in enumerate(self.layers, 1):
            output = values[-1] @ weights + biases
            if depth == SUIT_LAYERS:
                output = sum(output[suit] for suit in places.T)
            values.append(np.maximum(output, 0))
        odds = np.exp(output - output.max(axis=1, keepdims=True))
        return [*values[:-1], odds / odds.sum(axis=1, keepdims=True)]


def fit(labels: Labels, widths: Sequence[int], steps: int, seed: int) -> Network:
    """By AdamW, at a rate that falls to nothing."""
    rng = np.random.default_rng(seed)
    network = Network(widths, rng)
    arrays = [array for layer in network.layers for array in layer]
    means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
    for step in range(steps):
        picked = rng.integers(len(labels.rows), size=_BATCH)
        layers = network.gradients(Labels(*(column[picked] for column in labels)))  # type: ignore[arg-type]
        gradients = [gradient for layer in layers for gradient in layer]
        rate = _TOP_RATE * min((step + 1) / _WARM_UP, 1 - step / steps)
        for array, gradient, mean, square in zip(arrays, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            array -= rate * (mean / (np.sqrt(square) + 1e-8) + _DECAY * array)
    return network


def _distinct(rows: Integers, seats: Integers) -> tuple[Integers, Integers]:
    """The inputs that occur, and where each of a plan's suits stands among them."""
    used, places = np.unique((seats[:, None] - 1) * ROWS + rows, return_inverse=True)
    return used, places.reshape(rows.shape).astype(np.int32)


def _summed_by_row(error: Floats, places: Integers) -> Floats:
    width = error.shape[1]
    cells = places[..., None] * width + np.arange(width)
    sums = np.bincount(cells.ravel(), np.repeat(error, len(SUITS), axis=0).ravel())
    return sums.reshape(-1, width).astype(np.float32)
