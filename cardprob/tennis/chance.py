"""Chances and their logits, as numbers or as arrays."""

from typing import Any

import numpy as np

Chance = Any  # A float or an array.

_NEAREST = 1e-15  # To a certainty, whose logit is infinite.


def logistic(logit: Chance) -> Chance:
    return (1 + np.tanh(logit / 2)) / 2


def logit(chance: Chance) -> Chance:
    chance = np.minimum(np.maximum(chance, _NEAREST), 1 - _NEAREST)  # Quicker than `clip`.
    return np.log(chance / (1 - chance))
