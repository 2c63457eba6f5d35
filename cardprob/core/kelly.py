"""How much of a bankroll to stake."""

from math import inf, log1p

from cardprob.core.arguments import checked
from cardprob.core.errors import InputError


@checked
def kelly(chance: float, odds: float) -> float:
    """The share of the bankroll with the fastest growth, for a bet that wins `odds` to 1.

    >>> round(kelly(0.4, 2), 9), kelly(0.3, 2)
    (0.1, 0)
    """
    if not (0 <= chance <= 1 and 0 < odds < inf):
        raise InputError("A bet needs a chance from 0 to 100%, and a payout above 0.")
    return max(chance - (1 - chance) / odds, 0)


def growth(chance: float, odds: float, stake: float) -> float:
    """The mean logarithm of what one bet multiplies the bankroll by."""
    if chance < 1 <= stake:
        return -inf
    return chance * log1p(odds * stake) + ((1 - chance) * log1p(-stake) if chance < 1 else 0)
