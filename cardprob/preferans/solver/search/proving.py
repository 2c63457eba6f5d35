"""The search: can declarer take so many more tricks? Each answer is a proof about a whole box."""

from collections.abc import Hashable, Sequence

from cardprob.preferans.solver.search.bounds import TrickBounds
from cardprob.preferans.solver.search.boxes import (
    LEADERS,
    NO,
    ONLY,
    SIDE,
    VERDICT,
    YES,
    Box,
    Proof,
    with_box,
)
from cardprob.preferans.solver.search.misere_bounds import MisereBounds
from cardprob.preferans.solver.search.owners import DECLARER
from cardprob.preferans.solver.search.sorting import SHUFFLES, SUIT_BITS, WIDTH, suit_marks
from cardprob.preferans.solver.search.states import State, anywhere
from cardprob.preferans.solver.search.turns import Laid, Turns


class Proofs:
    """The boxes that a search has proved, the latest first."""

    def __init__(self) -> None:
        # Tuples of integers, which the garbage collector learns to pass over.
        self._proofs: dict[Hashable, tuple[Box, ...]] = {}
        self.size = 0
        self.made = 0  # It counts those too that were swallowed or forgotten.

    def _keep(self, key: Hashable, known: tuple[Box, ...], box: Box) -> Box:
        """Store a box beside those `known` under its key, and return what it has grown into."""
        boxes = self._proofs[key] = with_box(known, box) if known else (box,)
        self.size += len(boxes) - len(known)
        self.made += 1
        return boxes[0]

    def forget(self) -> None:
        """Drop the older half of the proofs under each key, and the keys that are left empty."""
        self._proofs = {
            key: known[: len(known) // 2] for key, known in self._proofs.items() if len(known) > 1
        }
        self.size = sum(map(len, self._proofs.values()))


class Search(Proofs):
    """One game of one hand. What it has proved serves every discard, seat and lead."""

    def __init__(self, trump: int | None, *, misere: bool) -> None:
        super().__init__()
        self._position: list[State] = []
        self._bounds = MisereBounds() if misere else TrickBounds(trump)
        self._turns = Turns(trump, self._position, self._after_trick, misere=misere)
        self._misere = misere
        self._marks = suit_marks(trump)

    def prove(
        self, position: Sequence[State], leader: int, need: int, trick: Sequence[Laid] = ()
    ) -> Proof:
        """Does declarer take `need` tricks or more? The position still holds the `trick`."""
        self._position[:] = position
        if not trick:
            # As if the leader had just won a trick, which does not count.
            return self._after_trick(leader, need + (leader == DECLARER))
        holders = [state.holders for state in position]
        proof = self._turns.imposed(leader, holders, trick)(leader, need)
        proof[LEADERS] = ONLY[leader]
        return proof

    def _after_trick(self, leader: int, need: int) -> Proof:
        """The leader has won a trick. Recall a proof that covers the position, or make one."""
        position = self._position
        if leader == DECLARER:
            need -= 1
        if need <= 0:
            return anywhere(position, SIDE[leader], YES)
        a, b, c, d = position
        i, j, k, m = self._marks  # `sorting` explains these lines, which are here for speed.
        w, x, y, z = sorted((a.key + i, b.key + j, c.key + k, d.key + m))
        shape = ((z << WIDTH | y) << WIDTH | x) << WIDTH | w
        order = shape & SUIT_BITS
        sort, pack, unpack = SHUFFLES[order]

        key = (shape ^ order) << 5 | need << 1 | (leader != DECLARER)
        known = self._proofs.get(key, ())
        if known:
            w, x, y, z = sort((a.bit, b.bit, c.bit, d.bit))
            lead = ONLY[leader]
            for box in known:
                if box[3] & z and box[2] & y and box[1] & x and box[0] & w and box[LEADERS] & lead:
                    return [*unpack(box)]

        if self._misere and need > 1:
            fewer = range(key - 2, key - 2 * need, -2)
            if escape := self._escape(fewer, sort((a.bit, b.bit, c.bit, d.bit)), ONLY[leader]):
                return [*unpack(escape)]

        left = a.lengths[0] + b.lengths[0] + c.lengths[0] + d.lengths[0]
        if need > left:
            return anywhere(position, SIDE[leader], NO)
        proof = self._bounds.settle(position, leader, need, left)
        if not proof:
            turn = self._turns.opening(leader, a.holders, b.holders, c.holders, d.holders)
            proof = turn(leader, need)
            proof[LEADERS] = ONLY[leader]
        box = self._keep(key, known, pack(proof))
        return [*unpack(box)] if known else proof

    def _escape(self, keys: range, bits: Sequence[int], lead: int) -> Box | None:
        """A proof that he takes even fewer. Most defences of a misère fall far short."""
        w, x, y, z = bits
        for key in keys:
            for box in self._proofs.get(key, ()):
                if box[3] & z and box[2] & y and box[1] & x and box[0] & w:  # noqa: SIM102
                    if box[LEADERS] & lead and box[VERDICT] == NO:
                        return box
        return None
