"""Sampling evenly along a list in which neighbours are alike."""

from math import hypot

import numpy as np
from numpy.typing import NDArray

from cardprob.core.estimates import UNSEEN, Z95, Estimate

Table = NDArray[np.float64]  # By batch and stratum.


def stratified_sample(
    length: int, strata: int, batches: int, rng: np.random.Generator
) -> NDArray[np.int32]:
    """Places in the list, by batch and stratum. The strata are its equal stretches."""
    spots = (np.arange(strata) + rng.random((batches, strata))) * length / strata
    return np.minimum(spots.astype(np.int32), length - 1)


def stratified_mean(
    values: Table,
    limits: tuple[float, float],
    *,
    step: float,
    control: tuple[Table, Estimate] | None = None,
) -> Estimate:
    """From two batches or more. A value that the sample has missed may lie `step` away.

    `control` is another quantity in the same cases, with its mean as that is known from
    elsewhere. Whatever goes with its error is taken out.
    """
    mean, errors = float(values.mean()), values - values.mean(axis=0)
    borrowed = 0.0  # The margin that comes with the control's mean.
    if control:
        others, truth = control
        theirs = others - others.mean(axis=0)
        slope = float((errors * theirs).sum() / (np.square(theirs).sum() + step**2))
        mean, errors = mean - slope * float(others.mean() - truth.value), errors - slope * theirs
        borrowed = slope * truth.margin
    squares = np.square(errors).sum() * len(values) / (len(values) - 1)
    margin = hypot(Z95 * float(np.sqrt(squares + UNSEEN * step**2)) / values.size, borrowed)
    value = min(max(mean, limits[0]), limits[1])
    return Estimate(value, max(value - margin, limits[0]), min(value + margin, limits[1]))
