"""From each act's worth to its chance: players make small mistakes often, and large ones rarely."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.network.menu import Floats, Numbers

# A manner of play is a mix of moods, each a share of the time and a temperature. An act that loses
# one temperature is e times less likely. Temperatures are in stakes, that is, about in tricks.
Manner = Sequence[tuple[float, float]]

CAREFUL: Manner = ((1, 0.02),)
HUMAN: Manner = ((0.84, 0.025), (0.14, 0.15), (0.02, 1.0))


def chances(worths: Floats, priors: Floats, manner: Manner) -> Floats:
    """All three arrays run by table and slot."""
    worths = np.where(priors > 0, worths, np.float32(-1e4))
    losses = worths.max(axis=1, keepdims=True) - worths
    mixed = np.zeros_like(worths)
    for share, temperature in manner:
        appeal = priors * np.exp(np.maximum(losses * np.float32(-1 / temperature), -30))
        mixed += appeal * (share / appeal.sum(axis=1, keepdims=True))
    return mixed


def drawn(chances: NDArray[np.floating[Any]], lots: NDArray[np.floating[Any]]) -> Numbers:
    """A slot for each table, by its lot from 0 to 1."""
    ends = chances.cumsum(axis=1)
    return np.asarray((ends > (lots * 0.999999 * ends[:, -1])[:, None]).argmax(axis=1))


def softmax(logits: Floats) -> Floats:
    """Along the last axis."""
    appeal = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(appeal / appeal.sum(axis=-1, keepdims=True))
