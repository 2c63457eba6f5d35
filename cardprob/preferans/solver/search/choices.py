"""A player's turn: try his cards until one works, and carry the proof back over that card.

A turn is a function of who is winning the trick and of the tricks that declarer needs. It plays on
the search's one position, and leaves that as it was. Turns are closures because this is the
innermost work of the search, and a closure's variables are the quickest to read.
"""

from collections.abc import Callable, Sequence
from typing import Any

from cardprob.preferans.solver.search.boxes import LEADERS, VERDICT, Proof
from cardprob.preferans.solver.search.states import Move, Place, Role, State

Turn = Callable[[int, Any], Proof]
Promise = Callable[[State, Move], int]

_VOID = 1 << 20  # The rank of a suit in which the player has no card.


class Menu(dict[State, tuple[Any, ...]]):
    """For each state of a suit: its rank among suits, its step, and its moves, the best first."""

    def __init__(self, player: int, role: Role, promise: Promise, place: Place = None) -> None:
        self.player, self.role, self.promise, self.place = player, role, promise, place

    def __missing__(self, state: State) -> tuple[Any, ...]:
        if not state.lengths[self.player]:
            self[state] = (_VOID,)
            return self[state]
        step = state.family.step(self.player, self.role, self.place)
        moves = step.moves(state)
        # The lower card goes first of two that promise the same.
        ranked = sorted([(-self.promise(state, Move(*m)), -m[0], m) for m in moves])
        if len(moves) > 1:  # A lone move shares the step's tuple, which saves memory.
            moves = tuple([move for _, _, move in ranked])
        entry = self[state] = 4 * ranked[0][0], step, moves
        return entry


def card_of(suit: int, menu: Menu, wants: int, then: Turn, position: list[State]) -> Turn:
    """The turn of a player who plays this suit, and `wants` that verdict."""

    def turn(winner: int, need: int) -> Proof:
        before = position[suit]
        _, step, moves = menu[before]
        refuted = 0  # The outcomes of his cards that are known not to work.
        refutations = None  # All that those proofs ask of the other suits.
        for _, after, taker, bit in moves:
            if refuted & bit:
                continue
            position[suit] = after
            proof = then(winner if taker is None else taker, need)
            proved = proof[suit] * step.spread[proof[LEADERS]]
            if proof[VERDICT] == wants:
                position[suit] = before
                proof[suit] = step.some[proved]
                return proof
            if refutations:
                narrow(proof, refutations)
            refuted |= proved
            refutations = proof
        position[suit] = before
        proof[suit] = step.every[refuted]
        return proof

    return turn


def any_suit(
    turns: Sequence[Turn], menus: Sequence[Menu], wants: int, position: list[State]
) -> Turn:
    """The turn of a player who leads or discards: there is a turn and a menu for each suit."""
    first, second, third, fourth = menus

    def turn(winner: int, need: int) -> Proof:
        a, b, c, d = position
        # A rank is a multiple of four, which leaves room for the suit.
        ranks: list[int] = [first[a][0], second[b][0] + 1, third[c][0] + 2, fourth[d][0] + 3]
        ranks.sort()
        refutations = None
        for rank in ranks:
            if rank >= _VOID:
                break
            proof = turns[rank & 3](winner, need)
            if proof[VERDICT] == wants:
                return proof
            if refutations:
                narrow(proof, refutations)
            refutations = proof
        return proof

    return turn


def narrow(proof: Proof, other: Proof) -> None:
    """Confine a proof to the box of another."""
    a, b, c, d, leaders, _ = other
    proof[0] &= a
    proof[1] &= b
    proof[2] &= c
    proof[3] &= d
    proof[LEADERS] &= leaders
