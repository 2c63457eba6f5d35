"""A proof is a verdict, and the box of positions for which it holds.

    [spades, clubs, diamonds, hearts, leaders, verdict]

The first five are sets, as bits: the states of each suit, and the players on lead. The verdict
holds for any combination of their members. A box speaks only of positions in which every hand has
the same suit lengths.

A proof is a plain list, changed in place as it is carried back: the search makes millions.
"""

from cardprob.preferans.solver.search.owners import DECLARER, LEFT, PLAYERS, RIGHT

Proof = list[int]
Box = tuple[int, ...]  # A proof as it is stored.

LEADERS, VERDICT = 4, 5  # Places in a proof.
NO, YES = 0, 1  # Does declarer take the tricks in question?

# For a proof that needs this player on lead, and for one that only needs his side there.
ONLY = tuple(1 << player for player in PLAYERS)
EITHER_DEFENDER = ONLY[LEFT] | ONLY[RIGHT]
SIDE = (ONLY[DECLARER], EITHER_DEFENDER, EITHER_DEFENDER)

_NEIGHBOURS = 6  # A new box is compared with the latest few; older ones seldom fit.


def with_box(known: tuple[Box, ...], box: Box) -> tuple[Box, ...]:
    """The boxes with a new one in front, which first grows and swallows those that it can.

    It is joined to each of the latest with its verdict that is as wide on all edges but one.
    """
    a, b, c, d, leaders, verdict = box
    kept = []
    for other in known[:_NEIGHBOURS]:
        p, q, r, s, on_lead, says = other
        if says == verdict:
            lacks = a & p != a, b & q != b, c & r != c, d & s != d, leaders & on_lead != leaders
            if lacks.count(True) == 1:
                edge = lacks.index(True)
                box = (*box[:edge], box[edge] | other[edge], *box[edge + 1 :])
                a, b, c, d, leaders, _ = box
            if d & s == s and c & r == r and b & q == q and a & p == p and not on_lead & ~leaders:
                continue
        kept.append(other)
    return (box, *kept, *known[_NEIGHBOURS:])


class Backup(dict[int, int]):
    """Carries a proof back over a card: from the outcomes proved after it to the states before.

    `before` has the bit of each state before the card, and `reach` those of all that it can become.
    """

    __slots__ = ("before", "reach")

    def __init__(self, before: list[int], reach: list[int]) -> None:
        self.before, self.reach = before, reach


class SomeCard(Backup):
    """The player found a card that works. So he does in any state with some card into the box."""

    def __missing__(self, proved: int) -> int:
        pairs = zip(self.before, self.reach, strict=True)
        states = self[proved] = sum([bit for bit, after in pairs if after & proved])
        return states


class EveryCard(Backup):
    """None of his cards works. Nor does any in a state whose every card leads into the boxes."""

    def __missing__(self, proved: int) -> int:
        pairs = zip(self.before, self.reach, strict=True)
        states = self[proved] = sum([bit for bit, after in pairs if after & proved == after])
        return states
