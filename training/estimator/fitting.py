"""The estimator's kind of network in floating point, and gradient descent on it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.pack import SUITS
from cardprob.preferans.solver.estimator.network import (
    OUTCOMES,
    OUTPUTS,
    SUIT_LAYERS,
    relative_places,
)
from cardprob.preferans.solver.estimator.suits import Integers
from training.estimator.inputs import Inputs
from training.estimator.plans import Floats

Layer = tuple[Floats, Floats]  # Weights and biases.

_BATCH, _TOP_RATE, _WARM_UP = 1024, 5e-3, 200


class Layers(ABC):
    """A case is the four rows of `facts` that its suits have."""

    def __init__(
        self, facts: NDArray[np.float64], widths: Sequence[int], rng: np.random.Generator
    ) -> None:
        self._mean, self._spread = facts.mean(axis=0), facts.std(axis=0).clip(0.5)
        self._facts = ((facts - self._mean) / self._spread).astype(np.float32)
        self._rng = rng
        self._layers: list[Layer] = [
            (rng.normal(0, fan**-0.5, (fan, width)).astype(np.float32), np.zeros(width, np.float32))
            for fan, width in pairwise([len(self._mean), *widths])
        ]

    def fit(self, cases: Integers, wanted: Floats, steps: int, decay: float) -> Self:
        """By AdamW, at a rate that falls to nothing."""
        arrays = [array for layer in self._layers for array in layer]
        means, squares = ([np.zeros_like(array) for array in arrays] for _ in range(2))
        for step in range(steps):
            batch = self._rng.integers(len(cases), size=_BATCH)
            gradients = self._gradients(cases[batch], wanted[batch])
            rate = _TOP_RATE * min((step + 1) / _WARM_UP, 1 - step / steps)
            for array, slope, mean, square in zip(arrays, gradients, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                array -= rate * (mean / (np.sqrt(square) + 1e-8) + decay * array)
        return self

    def on_raw_facts(self) -> list[Layer]:
        (weights, biases), *rest = self._layers
        scaled = weights / self._spread[:, None]
        return [(scaled, biases - self._mean @ scaled), *rest]

    @abstractmethod
    def _error(self, outputs: Floats, cases: Integers, wanted: Floats, /) -> Floats:
        """The slope of each case's loss by its outputs."""

    def _hidden(self, facts: Floats) -> Floats:
        weights, biases = self._layers[0]
        return np.maximum(facts @ weights + biases, 0)

    def _from_the_sum(self, output: Floats) -> list[Floats]:
        """Each later layer's input, and then the outputs."""
        inputs = []
        for weights, biases in self._layers[SUIT_LAYERS:]:
            inputs.append(np.maximum(output, 0))
            output = inputs[-1] @ weights + biases
        return [*inputs, output]

    def _gradients(self, cases: Integers, wanted: Floats) -> list[Floats]:
        facts = self._facts[cases.T.ravel()]
        hidden = self._hidden(facts).reshape(len(SUITS), len(cases), -1)
        # The second layer is linear, so it can be applied once, to the sum.
        summed: Floats = hidden.sum(axis=0)
        weights, biases = self._layers[1]
        *later, outputs = self._from_the_sum(summed @ weights + len(SUITS) * biases)

        error: Floats = self._error(outputs, cases, wanted) / np.float32(len(cases))
        gradients: list[Floats] = []
        for values, (into, _) in zip(later[::-1], self._layers[::-1], strict=False):
            gradients[:0] = values.T @ error, error.sum(axis=0)
            error = (error @ into.T) * (values > 0)
        gradients[:0] = summed.T @ error, len(SUITS) * error.sum(axis=0)
        error = ((error @ weights.T) * (hidden > 0)).reshape(len(facts), -1)
        return [facts.T @ error, error.sum(axis=0), *gradients]


class Network(Layers):
    """Gives the chances of 0 to 10 tricks. Its loss is the cross-entropy."""

    def __init__(self, inputs: Inputs, widths: Sequence[int], rng: np.random.Generator) -> None:
        super().__init__(inputs.facts, [*widths, OUTPUTS], rng)
        self._counts = inputs.counts

    def chances(self, cases: Integers) -> Floats:
        """Once it is fitted."""
        summed = np.asarray(sum(self._vectors[suit] for suit in cases.T))
        return _chances(self._from_the_sum(summed)[-1], self._places(cases))

    def _error(self, outputs: Floats, cases: Integers, wanted: Floats) -> Floats:
        places, error = self._places(cases), np.zeros_like(outputs)
        error[:, :OUTCOMES] = _chances(outputs, places) - wanted
        np.put_along_axis(error, places, error[:, :OUTCOMES].copy(), axis=1)
        return error

    @cached_property
    def _vectors(self) -> Floats:
        weights, biases = self._layers[1]
        return self._hidden(self._facts) @ weights + biases

    def _places(self, cases: Integers) -> Integers:
        return relative_places(self._counts[cases].sum(axis=1))


def _chances(outputs: Floats, places: Integers) -> Floats:
    logits = outputs[:, :OUTCOMES] + np.take_along_axis(outputs, places, axis=1)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def certainties(tricks: NDArray[np.int8]) -> Floats:
    """Solved deals as chances to fit to."""
    return np.eye(OUTCOMES, dtype=np.float32)[tricks]
