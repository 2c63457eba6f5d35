"""How far the network's estimates are from the deep analysis.

`python build.py bench --engine-errors` measures these, and must be run again for new weights.
"""

from typing import NamedTuple

from cardprob.preferans.rules.acts import Kind


class Errors(NamedTuple):
    """95% of the estimates are this near. The first two are in stakes."""

    loss: float  # For an act that seems nearly as good as the best.
    whists: float


ERRORS = {
    Kind.CALL: Errors(0.2, 0.3),
    Kind.DECLARATION: Errors(0.2, 0.4),
    Kind.WHIST: Errors(0.3, 0.4),
    Kind.OPENING: Errors(0.2, 0.4),
    Kind.CARD: Errors(0.2, 0.5),
}
SHARE_OF_A_LOSS = 0.6  # The error grows by this share of the loss that is estimated.
CHANCE, TRICKS = 0.15, 0.4  # Of any chance, and of a mean of tricks.


def loss_error(kind: Kind, stake: float, loss: float) -> float:
    return ERRORS[kind].loss * stake + SHARE_OF_A_LOSS * abs(loss)
