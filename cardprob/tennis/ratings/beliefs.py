"""Figures that are learned a week at a time, each with its precision."""

import numpy as np

from cardprob.tennis.outlook import Array
from cardprob.tennis.surfaces import ANY_SURFACE

Places = Array | tuple[Array, Array]


class Beliefs:
    """Normal beliefs that start at 0 ± `deviation`, and are updated as in plain Glicko."""

    def __init__(self, shape: int | tuple[int, int], deviation: float) -> None:
        self.mean, self.precision = np.zeros(shape), np.full(shape, deviation**-2)
        self._most_variance = deviation**2

    @classmethod
    def by_surface(cls, players: int, deviation: float) -> "Beliefs":
        """The column for a surface that is not given stays at 0."""
        beliefs = cls((players, ANY_SURFACE + 1), deviation)
        beliefs.precision[:, ANY_SURFACE] = np.inf
        return beliefs

    def learn(self, places: Places, surprise: Array, information: Array) -> None:
        """From each result's slope and curvature of the log-likelihood. Places may repeat."""
        np.add.at(self.precision, places, information)
        np.add.at(self.mean, places, surprise / self.precision[places])

    def blur(self, places: Array, variance: Array | float) -> None:
        widened = 1 / self.precision[places] + variance
        self.precision[places] = 1 / np.minimum(widened, self._most_variance)
