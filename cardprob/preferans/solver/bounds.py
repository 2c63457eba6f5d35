"""Verdicts in a trick game that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from operator import attrgetter

from cardprob.preferans.solver.boxes import LEADER_BITS, LEADERS, NO, SIDE, YES, Proof
from cardprob.preferans.solver.one_suit import ANY_NUMBER, cashes, endplays, runs, unbeaten
from cardprob.preferans.solver.owners import DECLARER, DEFENDERS, LEFT, LETTERS, Owners
from cardprob.preferans.solver.states import State, SuitTable

_NO_TRUMPS = SuitTable(0, "").state("")
_RUFFERS = ("", "L", "R", "LR")
_MOST_CONCESSIONS = 3  # No suit of eight cards gains by a fourth.

_owners = attrgetter("owners")


class TrickBounds:
    def __init__(self, trump: int | None) -> None:
        self._trump = trump

    def settle(self, position: Sequence[State], leader: int, need: int, left: int) -> Proof | None:
        """Does declarer take `need` of the `left` tricks? None if only a search can tell."""
        sides = list(position)
        trumps = _NO_TRUMPS if self._trump is None else sides.pop(self._trump)
        own, to_set = trumps.lengths[DECLARER], left - need + 1
        ruffers = _RUFFERS[trumps.holders >> LEFT]
        if ruffers:
            proof = _trump_losers(trumps, leader, to_set)
        else:
            proof = None if leader == DECLARER else _running_suit(sides, leader, to_set, own > 0)
        if proof:
            return proof
        if own + sum(map(cashes, map(_owners, sides))) < need:
            return _sure_losers(sides, leader, need - own)
        if not ruffers or (leader == DECLARER and cashes(trumps.owners, 0) == own):
            return _drawing_trumps(trumps, sides, leader, need)
        return _before_ruffs(trumps, sides, leader, need, ruffers)


def _drawing_trumps(trumps: State, sides: list[State], leader: int, need: int) -> Proof | None:
    """Declarer draws what trumps are out without loss, and then sets up his side suits.

    Each time he gives up the lead, it may cost him a trump to get it back. So he can afford as
    many concessions as he has trumps to spare.
    """
    own = trumps.lengths[DECLARER]
    spare = own - max(trumps.lengths[LEFT:]) - (leader != DECLARER)
    proof = _side_winners(sides, "", spare, need - own)
    return proof and proof | SIDE[leader] | trumps.family.failing(_cashes_at_least, own, 0, "")


def _before_ruffs(
    trumps: State, sides: list[State], leader: int, need: int, ruffers: str
) -> Proof | None:
    """Declarer leaves trumps alone, and plays each side suit only while nobody can ruff it.

    Who holds trumps never discards, so suit lengths tell how long that is. For the same reason he
    keeps his winners until his last sure trump has brought him the lead.
    """
    sure = min(unbeaten(trumps.owners, "D", "LR"), need)
    if proof := _side_winners(sides, ruffers, sure - (leader != DECLARER), need - sure):
        return proof | SIDE[leader] | trumps.family.failing(_unbeaten_at_least, sure, "D", "LR")
    return None


def _side_winners(sides: list[State], ruffers: str, spare: int, need: int) -> Proof | None:
    """The side suits give `need` tricks before any ruff, for `spare` concessions in all."""
    if spare < 0:
        return None
    prospects = tuple([_prospects(state.owners, ruffers) for state in sides])
    plan = _share_concessions(prospects, spare, need)
    if plan is None:
        return None
    proof = YES
    for side, concessions, tricks in plan:
        proof |= sides[side].family.failing(_cashes_at_least, tricks, concessions, ruffers)
    return proof


def _trump_losers(trumps: State, leader: int, to_set: int) -> Proof | None:
    """One defender's trumps are enough to set him."""
    for defender in "LR":
        if unbeaten(trumps.owners, defender, "D") >= to_set:
            ruled_out = trumps.family.failing(_unbeaten_at_least, to_set, defender, "D")
            return NO | SIDE[leader] | ruled_out
    return None


def _running_suit(sides: list[State], leader: int, to_set: int, can_ruff: bool) -> Proof | None:
    """Defenders without trumps cash enough of one suit, while declarer follows or discards."""
    for state in sides:
        if runs(state.owners, LETTERS[leader]) < to_set:
            continue
        if can_ruff and state.lengths[DECLARER] < to_set:
            continue
        proof = NO | LEADERS
        for defender in DEFENDERS:
            if runs(state.owners, LETTERS[defender]) >= to_set:
                proof ^= LEADER_BITS[defender]
                proof |= state.family.failing(_runs_at_least, to_set, LETTERS[defender])
        return proof
    return None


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
def _prospects(owners: Owners, ruffers: str) -> tuple[int, ...]:
    """Declarer's tricks before any ruff, for each number of concessions."""
    rounds = min(map(owners.count, ruffers), default=ANY_NUMBER)
    return tuple(cashes(owners, lost, rounds) for lost in range(_MOST_CONCESSIONS + 1))


@lru_cache(maxsize=20_000)
def _share_concessions(
    prospects: tuple[tuple[int, ...], ...], spare: int, need: int
) -> list[tuple[int, int, int]] | None:
    """The cheapest plan for `need` tricks: each suit that it uses, its concessions and tricks."""
    useful = [[tricks.index(count) for count in sorted(set(tricks))] for tricks in prospects]
    for concessions in sorted(product(*useful), key=sum):
        tricks = [suit[count] for suit, count in zip(prospects, concessions, strict=True)]
        if sum(concessions) <= spare and sum(tricks) >= need:
            asked = [min(count, need - sum(tricks[:suit])) for suit, count in enumerate(tricks)]
            return [(suit, concessions[suit], n) for suit, n in enumerate(asked) if n > 0]
    return None


def _cashes_at_least(owners: Owners, tricks: int, concessions: int, ruffers: str) -> bool:
    return _prospects(owners, ruffers)[concessions] >= tricks


def _unbeaten_at_least(owners: Owners, tricks: int, player: str, rivals: str) -> bool:
    return unbeaten(owners, player, rivals) >= tricks


def _runs_at_least(owners: Owners, tricks: int, leader: str) -> bool:
    return runs(owners, leader) >= tricks


def _endplays_at_most(owners: Owners, tricks: int) -> bool:
    return endplays(owners) <= tricks
