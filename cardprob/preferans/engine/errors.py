"""How far the network's estimates are from the deep analysis.

`python build.py bench --engine-errors` measures these, and must be run again for new weights.
"""

from typing import NamedTuple

from cardprob.core.estimates import Z95
from cardprob.preferans.rules.acts import Kind


class Errors(NamedTuple):
    """95% of the estimates are this near. The first two are in stakes."""

    loss: float  # For an act that seems nearly as good as the best.
    whists: float


ERRORS = {
    Kind.CALL: Errors(0.15, 0.3),
    Kind.DECLARATION: Errors(0.25, 0.55),
    Kind.WHIST: Errors(0.25, 0.55),
    Kind.OPENING: Errors(0.1, 0.3),
    Kind.CARD: Errors(0.8, 1.3),
}
SHARE_OF_A_LOSS = 0.6  # The error grows by this share of the loss that is estimated.
STANDARD = 0.14  # Stakes: the root mean square error for an act that seems nearly the best.
CHANCE, TRICKS = 0.15, 0.4  # Of any chance, and of a mean of tricks.


def standard_error(stake: float, loss: float) -> float:
    """Of a loss, for weighing it against a sample. A few large errors make `loss_error` wider."""
    return STANDARD * stake + SHARE_OF_A_LOSS / Z95 * abs(loss)


def loss_error(kind: Kind, stake: float, loss: float) -> float:
    """The ± of a loss."""
    return ERRORS[kind].loss * stake + SHARE_OF_A_LOSS * abs(loss)
