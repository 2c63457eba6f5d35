"""Verdicts in a trick game that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from cardprob.preferans.solver.boxes import NO, SIDE, YES, Proof
from cardprob.preferans.solver.one_suit import cashes, endplays
from cardprob.preferans.solver.owners import DECLARER, Owners
from cardprob.preferans.solver.states import State

_NO_TRUMPS = (0, 0, 0)
_MOST_CONCESSIONS = 3  # No suit of eight cards gains by a fourth.


class TrickBounds:
    def __init__(self, trump: int | None) -> None:
        self._trump = trump
        self._side_suits = [suit for suit in range(4) if suit != trump]

    def settle(self, position: Sequence[State], leader: int, need: int, left: int) -> Proof | None:
        """Does declarer take `need` of the `left` tricks? None if only a search can tell."""
        trumps = None if self._trump is None else position[self._trump]
        own, lefts, rights = trumps.lengths if trumps else _NO_TRUMPS
        # A defender's trump beats at most one of declarer's; and the trumps by which a defender
        # outlasts him all win tricks for the defence.
        if own - lefts - rights >= need:
            return YES | SIDE[leader]
        if max(lefts, rights) - own > left - need:
            return NO | SIDE[leader]

        sides = [position[suit] for suit in self._side_suits]
        if sum([cashes(state.owners) for state in sides]) + own >= need:
            return _sure_winners(trumps, sides, leader, need - own)
        return _sure_losers(sides, leader, need - own)


def _sure_winners(trumps: State | None, sides: list[State], leader: int, need: int) -> Proof | None:
    """Declarer draws trumps without loss, and then takes `need` tricks in the side suits.

    Each time he gives up the lead to set a suit up, it may cost him a trump to get it back. So he
    can afford as many concessions as he has trumps to spare.
    """
    own, lefts, rights = trumps.lengths if trumps else _NO_TRUMPS
    rounds = max(lefts, rights)
    spare = own - rounds - (leader != DECLARER)
    if spare < 0:
        return None
    proof = YES | SIDE[leader]
    if trumps and rounds:
        if leader != DECLARER or cashes(trumps.owners, 0) < own:
            return None
        proof |= trumps.family.failing(_cashes_at_least, 0, own)
    plan = _share_concessions(tuple([_prospects(state.owners) for state in sides]), spare, need)
    if plan is None:
        return None
    for state, (concessions, tricks) in zip(sides, plan, strict=True):
        if tricks > 0:
            proof |= state.family.failing(_cashes_at_least, concessions, tricks)
    return proof


def _sure_losers(sides: list[State], leader: int, need: int) -> Proof | None:
    """The side suits cannot give `need` tricks, even if every lead in them suits declarer.

    There is no dummy, so there is no squeeze: a defender who keeps declarer's length in each suit
    always has another card to spare. And a loser can be discarded, but never ruffed.
    """
    most = [endplays(state.owners) for state in sides]
    spare = need - 1 - sum(most)
    if spare < 0:
        return None
    proof = NO | SIDE[leader]
    for state, tricks in zip(sides, most, strict=True):
        # Granting tricks that make no difference widens the box.
        granted = min(spare, state.lengths[DECLARER] - tricks)
        spare -= granted
        proof |= state.family.failing(_endplays_at_most, tricks + granted)
    return proof


@cache
def _prospects(owners: Owners) -> tuple[int, ...]:
    return tuple(cashes(owners, concessions) for concessions in range(_MOST_CONCESSIONS + 1))


@cache
def _share_concessions(
    prospects: tuple[tuple[int, ...], ...], spare: int, need: int
) -> list[tuple[int, int]] | None:
    """The concessions and tricks of each suit in the cheapest plan that takes `need` tricks."""
    useful = [[tricks.index(count) for count in sorted(set(tricks))] for tricks in prospects]
    for concessions in sorted(product(*useful), key=sum):
        tricks = [suit[count] for suit, count in zip(prospects, concessions, strict=True)]
        if sum(concessions) <= spare and sum(tricks) >= need:
            asked = [min(count, need - sum(tricks[:suit])) for suit, count in enumerate(tricks)]
            return list(zip(concessions, asked, strict=True))
    return None


def _cashes_at_least(owners: Owners, concessions: int, tricks: int) -> bool:
    return cashes(owners, concessions) >= tricks


def _endplays_at_most(owners: Owners, tricks: int) -> bool:
    return endplays(owners) <= tricks
