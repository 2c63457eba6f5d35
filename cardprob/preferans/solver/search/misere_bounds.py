"""Verdicts in misère that need no search. Each has the box in which its reason holds."""

from collections.abc import Sequence
from functools import cache, lru_cache

from cardprob.preferans.solver.search.boxes import EITHER_DEFENDER, NO, ONLY, SIDE, YES, Proof
from cardprob.preferans.solver.search.one_suit import ALL_TRICKS, cost, is_caught, low_cards
from cardprob.preferans.solver.search.owners import (
    DECLARER,
    LEFT,
    LETTERS,
    RIGHT,
    Owners,
)
from cardprob.preferans.solver.search.states import Lengths, State, anywhere


class MisereBounds:
    def settle(self, position: Sequence[State], leader: int, need: int, left: int) -> Proof | None:
        """Can declarer be made to take `need` tricks? None if only a search can tell."""
        if proof := _exits(position, leader, left - need + 1):
            return proof
        if leader == DECLARER:
            return None
        if proof := _holes(position, need - 1):
            return proof
        return _caught(position, leader) if need == 1 else None


def _exits(position: Sequence[State], leader: int, wanted: int) -> Proof | None:
    """Declarer loses `wanted` tricks with cards that are below all the defenders' of their suit.

    He ducks with them, leads one whenever he is in, and discards them last.
    """
    a, b, c, d = position
    lows = low_cards(a.owners), low_cards(b.owners), low_cards(c.owners), low_cards(d.owners)
    if sum(lows) < wanted:
        return None
    if not (needed := _fewest_exits((a.lengths, b.lengths, c.lengths, d.lengths), lows, wanted)):
        return None
    edges = [state.family.passing(_has_low, n) for state, n in zip(position, needed, strict=True)]
    return [*edges, SIDE[leader], NO]


@lru_cache(maxsize=1 << 11)
def _fewest_exits(
    lengths: tuple[Lengths, ...], lows: tuple[int, ...], wanted: int
) -> tuple[int, ...] | None:
    """The fewer of them that the proof needs, the larger its box. None if all are too few."""
    if _sure_exits(lengths, lows) < wanted:
        return None
    for suit in range(len(lows)):
        while lows[suit]:
            fewer = (*lows[:suit], lows[suit] - 1, *lows[suit + 1 :])
            if _sure_exits(lengths, fewer) < wanted:
                break
            lows = fewer
    return lows


@lru_cache(maxsize=1 << 11)
def _sure_exits(lengths: tuple[Lengths, ...], lows: tuple[int, ...]) -> int:
    """An exit is gone only when the longer defender has discarded the card that would beat it."""
    sure = 0
    for defender, partner in ((LEFT, RIGHT), (RIGHT, LEFT)):
        suits = [
            (min(low, held[defender]), held[defender])
            for held, low in zip(lengths, lows, strict=True)
            if low and (held[defender], partner) > (held[partner], defender)
        ]
        discards = _free_discards(lengths, defender, partner)
        spoiled = [(0, discards)]  # Exits, and the discards that are left.
        for exits, held in suits:
            spoiled += [(n + min(exits, rest - held + exits), rest - held) for n, rest in spoiled]
        sure += sum(exits for exits, _ in suits) - max(spoiled)[0]
    return sure


@lru_cache(maxsize=1 << 11)
def _free_discards(lengths: tuple[Lengths, ...], defender: int, partner: int) -> int:
    """On rounds of suits that his partner and declarer both follow."""
    return sum(max(0, min(held[DECLARER], held[partner]) - held[defender]) for held in lengths)


def _has_low(owners: Owners, cards: int) -> bool:
    return low_cards(owners) >= cards


def _caught(position: Sequence[State], leader: int) -> Proof | None:
    """The defence gives declarer a trick in one suit, before he can discard anything."""
    for suit, state in enumerate(position):
        if is_caught(state.owners, LETTERS[leader]):
            proof = anywhere(position, ONLY[leader], YES)
            proof[suit] = state.family.passing(is_caught, LETTERS[leader])
            return proof
    return None


def _holes(position: Sequence[State], most: int) -> Proof | None:
    """With a defender on lead, declarer takes no more than each suit can cost him by itself."""
    costs = [cost(state.owners) for state in position]
    guards: dict[int, int] = {}  # Of the suits in which he has no low card.
    while ALL_TRICKS in costs:
        suit = costs.index(ALL_TRICKS)
        guard = _guard(position, suit)
        if guard is None or guard in guards.values():
            return None
        guards[suit], costs[suit] = guard, 0
    if sum(costs) > most:
        return None
    costs[costs.index(max(costs))] += most - sum(costs)  # For a larger box.
    edges = [s.family.passing(_costs_at_most, n) for s, n in zip(position, costs, strict=True)]
    for suit, guard in guards.items():
        edges[suit] |= position[suit].family.passing(_is_over, guard)
    return [*edges, EITHER_DEFENDER, NO]


def _guard(position: Sequence[State], suit: int) -> int | None:
    """A defender who must beat each of declarer's cards in the suit, whatever he discards first.

    When declarer can discard too, he keeps pace. So a defender guards one suit at most.
    """
    state = position[suit]
    for defender, partner in ((LEFT, RIGHT), (RIGHT, LEFT)):
        spare = state.lengths[defender] - state.lengths[DECLARER]
        if spare >= 0 and _is_over(state.owners, defender):
            lengths = tuple([each.lengths for each in position])
            if _free_discards(lengths, defender, partner) <= spare:
                return defender
    return None


@cache
def _is_over(owners: Owners, defender: int) -> bool:
    return owners.rfind(LETTERS[defender]) < owners.find("D")


def _costs_at_most(owners: Owners, tricks: int) -> bool:
    return cost(owners) <= tricks
