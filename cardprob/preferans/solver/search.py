"""The search: can declarer take so many more tricks? Each answer is a proof about a whole box."""

from collections.abc import Sequence
from itertools import islice

from cardprob.preferans.solver.bounds import TrickBounds
from cardprob.preferans.solver.boxes import (
    LEADER_BITS,
    LEADERS,
    NEED_BITS,
    NEEDS,
    NO,
    ONLY,
    OTHER_NEEDS,
    SIDE,
    VERDICT,
    YES,
    Proof,
    widened,
)
from cardprob.preferans.solver.misere_bounds import MisereBounds
from cardprob.preferans.solver.order import MisereOrder, TrickOrder
from cardprob.preferans.solver.owners import DECLARER, LEFT, RIGHT
from cardprob.preferans.solver.states import State
from cardprob.preferans.solver.turns import Turn, Turns

_DEFENCE_LEADS = 1 << 48  # In a key, above the 48 bits of suit lengths.


class Search:
    """One game of one hand. What it has proved serves every discard, seat and lead."""

    def __init__(self, trump: int | None, *, misere: bool) -> None:
        self._misere = misere
        self._bounds = MisereBounds() if misere else TrickBounds(trump)
        self._turns = Turns(trump, MisereOrder() if misere else TrickOrder(trump), misere=misere)
        self._position: list[State] = []
        # Tuples of integers, which the garbage collector learns to pass over.
        self._proofs: dict[int, tuple[Proof, ...]] = {}
        self.size = 0

    def forget(self) -> None:
        """Drop the older half of the table."""
        self._proofs = dict(islice(self._proofs.items(), len(self._proofs) // 2 + 1, None))
        self.size = sum(map(len, self._proofs.values()))

    def prove(
        self, position: Sequence[State], leader: int, need: int, lead: tuple[int, int] | None = None
    ) -> Proof:
        """Does declarer take `need` tricks or more? `lead` is a fixed lead's suit and place."""
        self._position = list(position)
        if lead is None:
            return self._takes(leader, need)
        holders = [state.holders for state in position]
        return self._play(self._turns.imposed(leader, holders, *lead), leader, need) | ONLY[leader]

    def _takes(self, leader: int, need: int) -> Proof:
        """Between tricks: recall a proof that covers this position, or make one."""
        if need <= 0:
            return YES | SIDE[leader]
        a, b, c, d = position = self._position
        key = a.key | b.key | c.key | d.key | (leader and _DEFENCE_LEADS)
        known = self._proofs.get(key, ())
        if known:
            here = a.bit | b.bit | c.bit | d.bit | LEADER_BITS[leader] | NEED_BITS[need]
            for proof in known:
                if not proof & here:
                    return proof

        left = a.lengths[0] + b.lengths[0] + c.lengths[0] + d.lengths[0]
        if need > left:
            return NO | SIDE[leader]
        proof = self._bounds.settle(position, leader, need, left) or self._trick(leader, need)
        if self._misere and leader and proof & (LEADERS | VERDICT) == ONLY[leader] | NO:
            # A declarer who ducks does not care which defender wins the trick. Proving that now
            # spares the boxes above from telling the defenders' cards apart.
            other = self._trick(LEFT + RIGHT - leader, need)
            if not other & VERDICT:
                proof = (proof | other) & ~LEADERS | SIDE[leader]
        proof = widened(proof & ~NEEDS | OTHER_NEEDS[proof & VERDICT][need], known)
        self._proofs[key] = (proof, *known)
        self.size += 1
        return proof

    def _trick(self, leader: int, need: int) -> Proof:
        a, b, c, d = self._position
        turn = self._turns.opening(leader, a.holders, b.holders, c.holders, d.holders)
        return self._play(turn, leader, need) | ONLY[leader]

    def _play(self, turn: Turn, winner: int, need: int) -> Proof:
        """Try one player's cards until one works, and carry the proof back over that card."""
        wants, menus, then = turn
        position = self._position
        if len(menus) == 1:
            suit, menu = menus[0]
            options = menu[position[suit]]
        else:
            options = []
            for suit, menu in menus:
                options += menu[position[suit]]
            options.sort()

        refuted = 0  # The outcomes of his cards that are known not to work.
        elsewhere = 0  # What those refutations ask of the suits that they were not played in.
        for _, suit, after, bit, takes_trick, step in options:
            if refuted & bit:
                continue
            if takes_trick is not None:
                winner = takes_trick
            before = position[suit]
            position[suit] = after
            if next_turn := then[suit]:
                proof = self._play(next_turn, winner, need)
            else:
                proof = self._takes(winner, need - (winner == DECLARER))
            position[suit] = before

            ruled_out = proof & step.mask
            proof ^= ruled_out
            proved = step.mask ^ ruled_out
            if step.spread:
                leaders = proof & LEADERS
                proof ^= leaders
                proved *= step.spread[leaders]
            if proof & VERDICT == wants:
                return proof | step.some[proved]
            refuted |= proved
            elsewhere |= proof

        for suit, menu in menus:
            step = menu[position[suit]][0][-1]
            elsewhere |= step.every[refuted & step.targets]
        return elsewhere
