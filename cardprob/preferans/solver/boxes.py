"""A proof is one integer: a verdict, and the box of positions for which it holds.

    bit 0        the verdict: declarer takes the tricks in question
    bits 1 to 3  a bit for each player on lead
    bits 4 up    a bit for each state of each suit, the four suits taking turns

Apart from the verdict, a set bit means *not proved for this*. So a proof that leans on nothing is
tiny, two proofs are intersected by `|`, and a proof covers a position if they share no bit.
A box speaks only of positions in which every hand has the same suit lengths.
"""

from cardprob.preferans.solver.owners import DECLARER, LEFT, PLAYERS, RIGHT

Proof = int

NO, YES = 0, 1
VERDICT = 1
LEADER_BITS = tuple(2 << player for player in PLAYERS)
LEADERS = sum(LEADER_BITS)

# For a proof that needs this player on lead, and for one that only needs his side there.
ONLY = tuple(LEADERS ^ bit for bit in LEADER_BITS)
EITHER_DEFENDER = ONLY[LEFT] & ONLY[RIGHT]
SIDE = (ONLY[DECLARER], EITHER_DEFENDER, EITHER_DEFENDER)

STRIDE = 4


def state_bit(suit: int, number: int) -> int:
    return 1 << (4 + STRIDE * number + suit)


class Backup(dict[int, int]):
    """Carries a proof back over a card: from the states proved after to those ruled out before.

    `reach` pairs the bit of each state before the card with the bits of all that it can become.
    """

    __slots__ = ("reach",)

    def __init__(self, reach: list[tuple[int, int]]) -> None:
        self.reach = reach


class SomeCard(Backup):
    """The player found a card that works. So he does in any state with some card into the box."""

    def __missing__(self, proved: int) -> int:
        ruled_out = self[proved] = sum(bit for bit, after in self.reach if not after & proved)
        return ruled_out


class EveryCard(Backup):
    """None of his cards works. Nor does any in a state whose every card leads into the boxes."""

    def __missing__(self, proved: int) -> int:
        unproved = ~proved
        ruled_out = self[proved] = sum(bit for bit, after in self.reach if after & unproved)
        return ruled_out
