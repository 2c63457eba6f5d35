"""Cases that are not equally likely."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cardprob.core.estimates import UNSEEN, Z95, Estimate, exactly, sampled_share

Weights = NDArray[np.float64]

_DIGITS = 12  # A mean is rounded, so that what is certain or equal comes out so.


@dataclass(frozen=True)
class Weighed:
    """The weights of all the cases if `exact`, else of a random sample."""

    weights: Weights
    exact: bool

    @cached_property
    def shares(self) -> Weights:
        return np.asarray(self.weights / self.weights.sum())

    @cached_property
    def size(self) -> float:
        return effective_size(self.weights)

    def mean(self, values: ArrayLike, step: float) -> Estimate:
        """A value that the sample has missed may lie `step` away."""
        mean = round(float(self.shares @ np.asarray(values)), _DIGITS) + 0.0
        if self.exact:
            return exactly(mean)
        squares = np.square(self.shares * (np.asarray(values) - mean)).sum()
        squares *= self.size / max(self.size - 1, 1)
        margin = Z95 * float(np.sqrt(squares + UNSEEN * (step / self.size) ** 2))
        return Estimate(mean, mean - margin, mean + margin)

    def chance(self, truths: ArrayLike) -> Estimate:
        if self.exact:
            return exact_share(self.weights, np.asarray(truths), _DIGITS)
        return sampled_share(self.mean(truths, 0).value * self.size, self.size)


class Supposed(Weighed):
    """All the cases, with weights that rest on a guess: any of them may be twice as heavy.

    A figure's interval is the range that this allows. It is exact only where all cases agree.

    >>> Supposed(np.ones(3), exact=False).chance([True, False, False]).high
    0.5
    """

    def mean(self, values: ArrayLike, step: float) -> Estimate:  # noqa: ARG002
        order = np.argsort(values := np.asarray(values, dtype=np.float64))
        ends = [self._leaning(values, cases) for cases in (order, order[::-1])]
        figures = self.shares @ values, ends[0].min(), ends[1].max()
        if values.min() == values.max():
            return exactly(float(values[0]) + 0.0)
        return Estimate(*(round(float(figure), _DIGITS) + 0.0 for figure in figures))

    def chance(self, truths: ArrayLike) -> Estimate:
        return self.mean(truths, 0)

    def _leaning(self, values: Weights, order: NDArray[np.intp]) -> Weights:
        """The mean with the first case doubled, then with the first two, and so on."""
        shares = self.shares[order]
        doubled = self.shares @ values + np.cumsum(shares * values[order])
        return np.asarray(doubled / (1 + np.cumsum(shares)))


def exact_share(weights: Weights, shares: NDArray[np.float64], digits: int) -> Estimate:
    """The mean of the cases' shares. It is 0 or 1 only if all agree, however light some are."""
    mean, possible = round(float(weights @ shares / weights.sum()), digits), shares[weights > 0]
    doubt = 10**-digits if possible.min() < possible.max() else 0
    return exactly(min(max(mean, doubt), 1 - doubt))


def thinned(
    weights: Weights, size: int, rng: np.random.Generator
) -> tuple[NDArray[np.intp], Weights]:
    """About `size` of the cases, and their new weights. Any weighted sum keeps its expectation.

    A light case is kept by chance, and then stands for those dropped.
    """
    bar = weights.sum() / size
    passed = np.floor(np.cumsum(np.minimum(weights / bar, 1)) + rng.random())
    kept = np.flatnonzero(np.diff(passed, prepend=0))
    return kept, np.maximum(weights[kept], bar)


def effective_size(weights: Weights) -> float:
    """The size of an even sample that tells as much as one with these weights."""
    return 1 / float(np.square(weights / weights.sum()).sum()) if len(weights) else 0


def resampled(weights: Weights, size: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """So many cases in a random order, each drawn about as often as its weight asks."""
    ends = np.cumsum(weights)
    marks = (np.arange(size) + rng.random()) * (ends[-1] / size)
    return rng.permutation(np.minimum(np.searchsorted(ends, marks, side="right"), len(ends) - 1))
