"""Verdicts in a trick game that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from cardprob.preferans.solver.search.boxes import (
    EITHER_DEFENDER,
    LEADERS,
    NO,
    ONLY,
    SIDE,
    YES,
    Proof,
)
from cardprob.preferans.solver.search.one_suit import (
    ANY_NUMBER,
    cashes,
    endplays,
    prospects,
    runs,
    unbeaten,
)
from cardprob.preferans.solver.search.owners import DECLARER, DEFENDERS, LEFT, LETTERS, Owners
from cardprob.preferans.solver.search.states import State, SuitTable, anywhere

Position = Sequence[State]

_NO_TRUMPS = SuitTable([""]).state("")
_RUFFERS = ("", "L", "R", "LR")


class TrickBounds:
    def __init__(self, trump: int | None) -> None:
        self._trump = trump
        self._sides = [suit for suit in range(4) if suit != trump]

    def settle(self, position: Position, leader: int, need: int, left: int) -> Proof | None:
        """Does declarer take `need` of the `left` tricks? None if only a search can tell."""
        trumps = _NO_TRUMPS if self._trump is None else position[self._trump]
        own, to_set = trumps.lengths[DECLARER], left - need + 1
        ruffers = _RUFFERS[trumps.holders >> LEFT]
        if ruffers:
            if _trump_losers(trumps.owners) >= to_set:
                return self._set_by_trumps(position, trumps, leader, to_set)
        elif leader != DECLARER and (proof := self._running_suit(position, leader, to_set, own)):
            return proof

        missing = need - own
        for suit in self._sides:
            missing -= cashes(position[suit].owners)
        if missing > 0:
            proof = self._sure_losers(position, leader, need - own)
            return proof or self._too_few_leads(position, leader, to_set, missing)
        if leader != DECLARER and not trumps.holders:
            return self._stoppers(position, need, left)
        if not ruffers or (leader == DECLARER and cashes(trumps.owners, 0) == own):
            return self._drawing_trumps(position, trumps, leader, need)
        return self._before_ruffs(position, trumps, leader, need, ruffers)

    def _set_by_trumps(self, position: Position, trumps: State, leader: int, to_set: int) -> Proof:
        """One defender's trumps are enough to set him."""
        proof = anywhere(position, SIDE[leader], NO)
        return self._with_trumps(proof, trumps.family.passing(_loses_at_least, to_set))

    def _stoppers(self, position: Position, need: int, left: int) -> Proof | None:
        """Without trumps, declarer waits for a lead in a suit that he stops, and then cashes.

        He keeps his winners and each stopper. His other cards must last while the defence plays
        the suits that he does not stop to their ends.
        """
        winners = [cashes(state.owners, 0) for state in position]
        spare = sum(winners) - need
        if spare < 0:
            return None
        unstopped = [max(s.lengths[LEFT:]) for s, n in zip(position, winners, strict=True) if not n]
        if sum(unstopped) > left - max(need, len(position) - len(unstopped)):
            return None
        proof = anywhere(position, EITHER_DEFENDER, YES)
        for suit, tricks in enumerate(winners):
            if tricks:
                waived = min(spare, tricks - 1)
                spare -= waived
                proof[suit] = position[suit].family.passing(
                    _cashes_at_least, tricks - waived, 0, ""
                )
        return proof

    def _drawing_trumps(
        self, position: Position, trumps: State, leader: int, need: int
    ) -> Proof | None:
        """Declarer draws what trumps are out without loss, and then sets up his side suits.

        Each time he gives up the lead, it may cost him a trump to get it back. So he can afford as
        many concessions as he has trumps to spare.
        """
        own, left, right = trumps.lengths
        spare = own - max(left, right) - (leader != DECLARER)
        proof = self._side_winners(position, leader, "", spare, need - own)
        return proof and self._with_trumps(
            proof, trumps.family.passing(_cashes_at_least, own, 0, "")
        )

    def _before_ruffs(
        self, position: Position, trumps: State, leader: int, need: int, ruffers: str
    ) -> Proof | None:
        """Declarer leaves trumps alone, and plays each side suit only while nobody can ruff it.

        Who holds trumps never discards, so suit lengths tell how long that is. For the same reason
        he keeps his winners until his last sure trump has brought him the lead.
        """
        sure = min(unbeaten(trumps.owners, "D", "LR"), need)
        spare = sure - (leader != DECLARER)
        proof = self._side_winners(position, leader, ruffers, spare, need - sure)
        return proof and self._with_trumps(proof, trumps.family.passing(_wins_at_least, sure))

    def _with_trumps(self, proof: Proof, states: int) -> Proof:
        if self._trump is not None:
            proof[self._trump] = states
        return proof

    def _side_winners(
        self, position: Position, leader: int, ruffers: str, spare: int, need: int
    ) -> Proof | None:
        """The side suits give `need` tricks before any ruff, for `spare` concessions in all."""
        if spare < 0:
            return None
        suits, most = [], 0
        for suit in self._sides:
            tricks = _prospects(position[suit].owners, ruffers)
            suits.append(tricks)
            most += tricks[-1]
        plan = _share_concessions(tuple(suits), spare, need) if most >= need else None
        if plan is None:
            return None
        proof = anywhere(position, SIDE[leader], YES)
        for side, concessions, asked in plan:
            suit = self._sides[side]
            proof[suit] = position[suit].family.passing(
                _cashes_at_least, asked, concessions, ruffers
            )
        return proof

    def _running_suit(
        self, position: Position, leader: int, to_set: int, trumps: int
    ) -> Proof | None:
        """Defenders without trumps cash enough of one suit, while declarer follows or discards."""
        letter = LETTERS[leader]
        for suit in self._sides:
            state = position[suit]
            if runs(state.owners, letter) < to_set or (trumps and state.lengths[DECLARER] < to_set):
                continue
            proof = anywhere(position, 0, NO)
            for defender in DEFENDERS:
                if runs(state.owners, LETTERS[defender]) >= to_set:
                    proof[LEADERS] |= ONLY[defender]
                    proof[suit] &= state.family.passing(_runs_at_least, to_set, LETTERS[defender])
            return proof
        return None

    def _sure_losers(self, position: Position, leader: int, need: int) -> Proof | None:
        """The side suits cannot give `need` tricks, even if every lead in them suits declarer.

        There is no dummy, so there is no squeeze: a defender who keeps declarer's length in each
        suit always has another card to spare. And a loser can be discarded, but never ruffed.
        """
        spare = need - 1
        for suit in self._sides:
            spare -= endplays(position[suit].owners)
        if spare < 0:
            return None
        proof = anywhere(position, SIDE[leader], NO)
        for suit in self._sides:
            state = position[suit]
            tricks = endplays(state.owners)
            # Granting tricks that make no difference widens the box.
            granted = min(spare, state.lengths[DECLARER] - tricks)
            spare -= granted
            proof[suit] = state.family.passing(_endplays_at_most, tricks + granted)
        return proof

    def _too_few_leads(
        self, position: Position, leader: int, to_set: int, missing: int
    ) -> Proof | None:
        """The defence cannot give him the `missing` tricks before it has set him.

        Each lead of theirs gives at most one trick more than he can cash, and they have to win a
        trick before they can lead again.
        """
        if to_set - (leader == DECLARER) >= missing:
            return None
        proof = anywhere(position, SIDE[leader], NO)
        for suit in self._sides:
            state = position[suit]
            proof[suit] = state.family.passing(_cashes_at_most, cashes(state.owners))
        return proof


@cache
def _prospects(owners: Owners, ruffers: str) -> tuple[int, ...]:
    """Declarer's tricks before any ruff, for each number of concessions."""
    return prospects(owners, min(map(owners.count, ruffers), default=ANY_NUMBER))


@lru_cache(maxsize=20_000)
def _share_concessions(
    suits: tuple[tuple[int, ...], ...], spare: int, need: int
) -> list[tuple[int, int, int]] | None:
    """The cheapest plan for `need` tricks: each suit that it uses, its concessions and tricks."""
    useful = [[tricks.index(count) for count in sorted(set(tricks))] for tricks in suits]
    for concessions in sorted(product(*useful), key=sum):
        tricks = [suit[count] for suit, count in zip(suits, concessions, strict=True)]
        if sum(concessions) <= spare and sum(tricks) >= need:
            asked = [min(count, need - sum(tricks[:suit])) for suit, count in enumerate(tricks)]
            return [(suit, concessions[suit], n) for suit, n in enumerate(asked) if n > 0]
    return None


def _cashes_at_least(owners: Owners, tricks: int, concessions: int, ruffers: str) -> bool:
    return _prospects(owners, ruffers)[concessions] >= tricks


def _cashes_at_most(owners: Owners, tricks: int) -> bool:
    return cashes(owners) <= tricks


def _wins_at_least(trumps: Owners, tricks: int) -> bool:
    return unbeaten(trumps, "D", "LR") >= tricks


@cache
def _trump_losers(trumps: Owners) -> int:
    return max(unbeaten(trumps, defender, "D") for defender in "LR")


def _loses_at_least(trumps: Owners, tricks: int) -> bool:
    return _trump_losers(trumps) >= tricks


def _runs_at_least(owners: Owners, tricks: int, leader: str) -> bool:
    return runs(owners, leader) >= tricks


def _endplays_at_most(owners: Owners, tricks: int) -> bool:
    return endplays(owners) <= tricks
