"""How far the network's estimates are from the deep analysis.

`python build.py bench --engine-errors` measures these, and must be run again for new weights.
"""

from math import sqrt
from typing import NamedTuple

from cardprob.core.estimates import Z95
from cardprob.preferans.rules.acts import Kind


class Errors(NamedTuple):
    """95% of the estimates are this near. Both are in stakes."""

    loss: float  # For an act that seems nearly as good as the best.
    whists: float


ERRORS = {
    Kind.CALL: Errors(0.1, 0.3),
    Kind.DECLARATION: Errors(0.25, 1.15),
    Kind.WHIST: Errors(0.35, 0.45),
    Kind.OPENING: Errors(0.3, 0.7),
    Kind.CARD: Errors(0.95, 1.45),
}
SHARE_OF_A_LOSS = 0.6  # The error grows by this share of the loss that is estimated.
STANDARD = 0.26  # Stakes: the root mean square error for an act that seems nearly the best.
RESULT, PLACE = 1.05, 0.75  # In spreads: of a result's chance, and of a card's place.
TRICKS = 1.0  # Of a mean of tricks.
_LEAST_SPREAD = 0.01


def spread(chance: float) -> float:
    """A chance's error grows with this, which is least for a chance near 0 or 1."""
    return sqrt(chance * (1 - chance)) + _LEAST_SPREAD


def standard_error(stake: float, loss: float) -> float:
    """Of a loss, for weighing it against a sample. A few large errors make `loss_error` wider."""
    return STANDARD * stake + SHARE_OF_A_LOSS / Z95 * abs(loss)


def loss_error(kind: Kind, stake: float, loss: float) -> float:
    """The ± of a loss."""
    return ERRORS[kind].loss * stake + SHARE_OF_A_LOSS * abs(loss)
