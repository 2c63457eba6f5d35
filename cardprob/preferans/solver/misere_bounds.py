"""Verdicts in misère that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence

from cardprob.preferans.solver.boxes import EITHER_DEFENDER, NO, ONLY, YES, Proof
from cardprob.preferans.solver.one_suit import is_caught, is_safe
from cardprob.preferans.solver.owners import DECLARER, LEFT, LETTERS, RIGHT, Owners
from cardprob.preferans.solver.states import State


class MisereBounds:
    def settle(self, position: Sequence[State], leader: int, need: int, _left: int) -> Proof | None:
        """Can declarer be made to take `need` tricks? None if only a search can tell."""
        if leader == DECLARER:
            return None
        unsafe = [state for state in position if not is_safe(state.owners)]
        if not unsafe:
            return _clean(position)
        if need == 1:
            return _caught(unsafe, leader)
        return _one_hole(position, unsafe[0]) if len(unsafe) == 1 else None


def _clean(suits: Sequence[State]) -> Proof:
    """Declarer plays under every lead, and so never has to lead himself."""
    proof = NO | EITHER_DEFENDER
    for state in suits:
        proof |= state.family.failing(is_safe)
    return proof


def _caught(unsafe: list[State], leader: int) -> Proof | None:
    """The defence gives declarer a trick in one suit, before he can discard anything."""
    for state in unsafe:
        if is_caught(state.owners, LETTERS[leader]):
            return YES | ONLY[leader] | state.family.failing(is_caught, LETTERS[leader])
    return None


def _one_hole(position: Sequence[State], hole: State) -> Proof | None:
    """With a holding like K 8 7, declarer takes the first round and gets off lead with a low card.

    That needs a defender with two cards of the suit left after all the discards that he can make
    first: on his partner's leads of the other suits, for as long as declarer follows to them.
    """
    if not _is_one_card_over_lowest(hole.owners):
        return None
    others = [state for state in position if state is not hole]
    for defender, partner in ((LEFT, RIGHT), (RIGHT, LEFT)):
        discards = sum(
            max(0, min(state.lengths[DECLARER], state.lengths[partner]) - state.lengths[defender])
            for state in others
        )
        if hole.lengths[defender] - discards >= 2:
            return _clean(others) | hole.family.failing(_is_one_card_over_lowest)
    return None


def _is_one_card_over_lowest(owners: Owners) -> bool:
    return owners.count("D") > 1 and "D" not in owners.replace("D", "", 1).rstrip("D")
