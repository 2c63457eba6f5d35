"""How the candidates fared in the same deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.core.weights import Supposed, Weighed, Weights
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.rules.masks import Masks
from cardprob.preferans.rules.tables import Small


class Outcomes(NamedTuple):
    """One candidate's results, by deal. A candidate that is dropped has only the first deals."""

    whists: NDArray[np.float64]
    tricks: Small  # By player, and then the dealer. The solver does not part the defenders'.
    declarers: Small
    kept: Masks  # The ten cards with which declarer began the play.
    usual: NDArray[np.bool_]  # He would name his contract with those cards.
    hands: Masks  # By player: what he holds before the act.
    basis: Basis
    is_sure: bool  # These are all the cases that there are, and they agree.
    weights: Weights | None = None  # For the guesses of a misère. Otherwise the deals weigh alike.

    @classmethod
    def joined(cls, lots: Sequence["Outcomes"]) -> "Outcomes":
        arrays = (np.concatenate(each) for each in zip(*(lot[:6] for lot in lots), strict=True))
        return cls._make([*arrays, *lots[0][6:]])

    @property
    def deals(self) -> int:
        return len(self.whists)

    def weighed(self, other: "Outcomes | None" = None) -> Weighed:
        """For its own figures, or for those that compare it with another in their common deals."""
        other = other or self
        if self.weights is not None:
            return Supposed(self.weights, exact=False)
        return Weighed(np.ones(min(self.deals, other.deals)), self.is_sure and other.is_sure)
