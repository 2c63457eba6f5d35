"""A proof is one integer: a verdict, and the box of positions for which it holds.

    bit 0         the verdict: declarer takes the tricks in question
    bits 1 to 3   a bit for each player on lead
    bits 4 to 15  a bit for each number of tricks that may be in question
    bits 16 up    a bit for each state of each suit, the four suits taking turns

Apart from the verdict, a set bit means *not proved for this*. So a proof that leans on nothing is
tiny, two proofs are intersected by `|`, and a proof covers a position if they share no bit.
A box speaks only of positions in which every hand has the same suit lengths.
"""

from collections.abc import Iterable

from cardprob.preferans.solver.owners import DECLARER, LEFT, PLAYERS, RIGHT

Proof = int

NO, YES = 0, 1
VERDICT = 1
LEADER_BITS = tuple(2 << player for player in PLAYERS)
LEADERS = sum(LEADER_BITS)
NEED_BITS = tuple(16 << need for need in range(12))
NEEDS = sum(NEED_BITS)

# For a proof that needs this player on lead, and for one that only needs his side there.
ONLY = tuple(LEADERS ^ bit for bit in LEADER_BITS)
EITHER_DEFENDER = ONLY[LEFT] & ONLY[RIGHT]
SIDE = (ONLY[DECLARER], EITHER_DEFENDER, EITHER_DEFENDER)

# By verdict and need. Who cannot take five tricks cannot take six, and who can also takes four.
OTHER_NEEDS = (
    [sum(NEED_BITS[:need]) for need in range(len(NEED_BITS))],
    [sum(NEED_BITS[need + 1 :]) for need in range(len(NEED_BITS))],
)

STRIDE = 4
_MOST_STATES = 560  # Between tricks: eight cards, shared 3-3-2.


def state_bit(suit: int, number: int) -> int:
    return 1 << (16 + STRIDE * number + suit)


# For each bit of a proof, all the bits along the same edge of the box.
_SUITS = [sum(state_bit(suit, number) for number in range(_MOST_STATES)) for suit in range(STRIDE)]
_EDGES = [VERDICT, *[LEADERS] * len(LEADER_BITS), *[NEEDS] * len(NEED_BITS), *_SUITS * _MOST_STATES]


def widened(proof: Proof, known: Iterable[Proof]) -> Proof:
    """Join to a box each known one of the same verdict that is as wide on all edges but one."""
    for other in known:
        if not (other ^ proof) & VERDICT:
            narrower = other & ~proof
            edge = _EDGES[narrower.bit_length() - 1]
            if narrower & edge == narrower:
                proof ^= proof & ~other & edge
    return proof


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
