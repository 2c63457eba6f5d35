"""The trained network, on numpy."""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from cardprob.core.matrices import product
from cardprob.preferans.engine.network.layers import Layers, forward
from cardprob.preferans.engine.network.menu import NO_TRUMP_SLOTS, SLOTS, SUIT_SLOTS, Floats
from cardprob.preferans.engine.network.observation import Observation

_AT_ONCE = 256  # Tables. Larger batches fall out of the processor's cache.


class Opinion(NamedTuple):
    """The network's outputs, by table. The first two are in stakes, and the others are logits."""

    worths: Floats  # By slot, up to a constant.
    value: Floats
    homes: Floats  # By suit: for left, right and out of play, each of the cards still out.
    tricks: Floats  # Declarer's in the whole deal, or his own in an all-pass.


class Network:
    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._arrays = {name: array.astype(np.float32) for name, array in arrays.items()}
        blocks = sum(name.startswith("up") for name in arrays)
        self._layers = Layers(self._linear, self._arrays["table.weight"].__getitem__, _relu, blocks)

    def __call__(self, seen: Observation) -> Opinion:
        starts = range(0, len(seen.whole), _AT_ONCE)
        lots = (self._outputs(seen, slice(n, n + _AT_ONCE)) for n in starts)
        suits, whole = map(np.concatenate, zip(*lots, strict=True))
        words, value, tricks = np.split(whole, np.arange(2) + SLOTS - NO_TRUMP_SLOTS, axis=1)
        worths = np.hstack([suits[..., :SUIT_SLOTS].reshape(len(whole), -1), words])
        return Opinion(worths, value[:, 0], suits[..., SUIT_SLOTS:], tricks)

    def _outputs(self, seen: Observation, rows: slice) -> tuple[Floats, Floats]:
        suits, whole = seen.suits[rows].astype(np.float32), seen.whole[rows].astype(np.float32)
        suits, whole = forward(self._layers, suits, seen.patterns[rows], whole)
        return self._linear("suit_head", suits), self._linear("whole_head", whole)

    def _linear(self, name: str, inputs: Floats) -> Floats:
        outputs = product(inputs.reshape(-1, inputs.shape[-1]), self._arrays[f"{name}.weight"])
        if (biases := self._arrays.get(f"{name}.bias")) is not None:
            outputs += biases
        return outputs.reshape(*inputs.shape[:-1], -1)


def _relu(values: Floats) -> Floats:
    return np.maximum(values, np.float32(0))


@cache
def engine_version() -> str:
    """Eight hexadecimal digits, which change whenever the weights do."""
    return f"{zlib.crc32((files(__package__) / 'weights.npz').read_bytes()):08x}"


@cache
def trained() -> Network:
    with (files(__package__) / "weights.npz").open("rb") as file:
        return Network(np.load(file))
