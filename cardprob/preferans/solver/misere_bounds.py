"""Verdicts in misère that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence

from cardprob.preferans.solver.boxes import EITHER_DEFENDER, NO, ONLY, YES, Proof
from cardprob.preferans.solver.one_suit import is_caught, is_safe
from cardprob.preferans.solver.owners import DECLARER, LEFT, LETTERS, RIGHT, Owners
from cardprob.preferans.solver.states import State, anywhere


class MisereBounds:
    def settle(self, position: Sequence[State], leader: int, need: int, _left: int) -> Proof | None:
        """Can declarer be made to take `need` tricks? None if only a search can tell."""
        if leader == DECLARER:
            return None
        unsafe = [suit for suit, state in enumerate(position) if not is_safe(state.owners)]
        if not unsafe:
            return _clean(position)
        if need == 1:
            return _caught(position, unsafe, leader)
        return _one_hole(position, unsafe[0]) if len(unsafe) == 1 else None


def _clean(position: Sequence[State]) -> Proof:
    """Declarer plays under every lead, and so never has to lead himself."""
    return [*[state.family.passing(is_safe) for state in position], EITHER_DEFENDER, NO]


def _caught(position: Sequence[State], unsafe: list[int], leader: int) -> Proof | None:
    """The defence gives declarer a trick in one suit, before he can discard anything."""
    for suit in unsafe:
        if is_caught(position[suit].owners, LETTERS[leader]):
            proof = anywhere(position, ONLY[leader], YES)
            proof[suit] = position[suit].family.passing(is_caught, LETTERS[leader])
            return proof
    return None


def _one_hole(position: Sequence[State], suit: int) -> Proof | None:
    """With a holding like K 8 7, declarer takes the first round and gets off lead with a low card.

    That needs a defender with two cards of the suit left after all the discards that he can make
    first: on his partner's leads of the other suits, for as long as declarer follows to them.
    """
    hole = position[suit]
    if not _is_one_card_over_lowest(hole.owners):
        return None
    others = [*position[:suit], *position[suit + 1 :]]
    for defender, partner in ((LEFT, RIGHT), (RIGHT, LEFT)):
        discards = sum(
            max(0, min(state.lengths[DECLARER], state.lengths[partner]) - state.lengths[defender])
            for state in others
        )
        if hole.lengths[defender] - discards >= 2:
            proof = _clean(position)
            proof[suit] = hole.family.passing(_is_one_card_over_lowest)
            return proof
    return None


def _is_one_card_over_lowest(owners: Owners) -> bool:
    return owners.count("D") > 1 and "D" not in owners.replace("D", "", 1).rstrip("D")
