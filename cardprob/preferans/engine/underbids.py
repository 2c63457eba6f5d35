"""A contract below one that cannot fail.

It gains only if a defender whists it and is fined. The network does that more often than people
do, so playouts would advise a nine on ten top tricks. Such a trap is given no credit.
"""

from collections.abc import Sequence
from math import inf

from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.rules.acts import Act, Declaration
from cardprob.preferans.rules.contracts import MISERE
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator import guess
from cardprob.preferans.solver.lines import Line

_SURE = 0.99  # A chance, by the estimator.


def ceiling(info: InfoSet, equals: Sequence[Act]) -> float:
    """The most that a playout after these acts may be worth: what sound defenders would allow."""
    act = equals[-1] if equals else None
    if not (isinstance(act, Declaration) and act.contract and act.contract != MISERE):
        return inf
    (weights,) = guess([Line(info.hand, act.discard, act.contract.game, info.seat)])
    is_underbid = weights[act.contract.level + 1 :].sum() > _SURE * weights.sum()
    return float(max(payoff(info.state.rules, act.contract))) if is_underbid else inf
