"""The network's shape, written once for numpy and for the training on PyTorch.

Each suit has a vector of its own, and all four pass through the same weights. One more vector
stands for the whole deal. In each block the suits read it, and then add to it.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

Array = Any  # Of numpy or of PyTorch.


class Layers(NamedTuple):
    """How one library applies the weights of a given name."""

    linear: Callable[[str, Array], Array]
    embedding: Callable[[Array], Array]
    relu: Callable[[Array], Array]
    blocks: int


def forward(layers: Layers, suits: Array, patterns: Array, whole: Array) -> tuple[Array, Array]:
    """The last vector of each suit and of the whole deal, from which the outputs are read."""
    linear, embedding, relu, blocks = layers
    whole = linear("whole", whole)
    suits = linear("suits", suits) + linear("patterns", embedding(patterns))
    for block in range(blocks):
        read = relu(linear(f"suit_in{block}", suits) + linear(f"down{block}", relu(whole))[:, None])
        suits = suits + linear(f"suit_out{block}", read)
        mixed = relu(linear(f"whole_in{block}", whole) + linear(f"up{block}", read.sum(1)))
        whole = whole + linear(f"whole_out{block}", mixed)
    return relu(suits + linear("down", relu(whole))[:, None]), relu(whole)
