"""What an all-pass is worth. docs/all-pass.md sets the rules out."""

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.engine.all_pass.tables import SEATS, Small
from cardprob.preferans.rules.scoring import WHISTS_A_POINT
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.house import convention_of

Whists = NDArray[np.float64]

_WHISTS_A_TRICK = {"rostov": 5}  # The other conventions write tricks in the mountain.


def players_of(rules: Rules) -> int:
    """Those who take part. The dealer of four does if his talon is turned."""
    return rules.players if convention_of(rules).talon_sets_suit else SEATS


def net_whists(rules: Rules, tricks: Small) -> Whists:
    """Both arrays run by seat and then the dealer, and by deal.

    >>> net_whists(Rules(), np.array([[0], [4], [6], [0]])).round(1).ravel().tolist()
    [40.0, -10.0, -30.0, 0.0]
    """
    convention, playing = convention_of(rules), players_of(rules)
    taken = tricks[:playing].astype(np.float64)
    debts, net = np.zeros((rules.players, tricks.shape[1])), np.zeros(tricks.shape)
    debts[:playing] -= convention.scale * (taken == 0)  # The pool.
    if whists := _WHISTS_A_TRICK.get(rules.convention):
        fewest = taken == taken.min(axis=0)
        paid = whists * taken * ~fewest
        net[:playing] = fewest * paid.sum(axis=0) / fewest.sum(axis=0) - paid
    else:
        debts[:playing] += taken
    net[: rules.players] += WHISTS_A_POINT * (debts.mean(axis=0) - debts)
    return convention.trick_price * net
