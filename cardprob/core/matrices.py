"""The product of two matrices, in the way that is quickest on this platform."""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray


def product(rows: NDArray[Any], others: NDArray[Any]) -> NDArray[Any]:
    """Each row of one matrix times each row of the other. Axes before those two are stacks.

    Pyodide's numpy has no BLAS, and there `einsum` is about four times quicker than `@`. Anywhere
    else it is about eight times slower.

    >>> product(np.array([[1.0, 2.0]]), np.array([[3.0, 4.0], [5.0, 6.0]]))
    array([[11., 17.]])
    """
    if sys.platform == "emscripten":
        return np.asarray(np.einsum("...ij,...kj->...ik", rows, others))
    return np.asarray(rows @ others.swapaxes(-1, -2))
