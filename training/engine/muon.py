"""Muon, an optimiser that makes each matrix's step orthogonal before it is taken.

PyTorch has its own, but that one works in bfloat16, which doubles the time of training on a
processor without it.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

from training.engine.models import FLOAT

_MOMENTUM = 0.95
_ITERATIONS, _POLYNOMIAL = 5, (3.4445, -4.775, 2.0315)  # Of Newton and Schulz, as in Muon.
_LIKE_ADAM = 0.2  # Scales a step to the size of Adam's, so that the two take similar rates.


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for matrix in (each for each in group["params"] if each.grad is not None):
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            mean.lerp_(matrix.grad, 1 - _MOMENTUM)
            size = group["lr"] * _LIKE_ADAM * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(_orthogonal(matrix.grad.lerp(mean, _MOMENTUM)), alpha=size)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Roughly the nearest matrix whose singular values are all 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    a, b, c = _POLYNOMIAL
    matrix = (matrix / matrix.norm().clamp(min=1e-7)).to(FLOAT)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
