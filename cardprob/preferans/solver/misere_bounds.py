"""Verdicts in misère that need no search. Each has the box in which its reason holds."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from cardprob.preferans.solver.boxes import EITHER_DEFENDER, NO, ONLY, SIDE, YES, Proof
from cardprob.preferans.solver.one_suit import is_caught, is_safe
from cardprob.preferans.solver.owners import DECLARER, LEFT, LETTERS, RIGHT, Owners
from cardprob.preferans.solver.states import Lengths, State, anywhere


class MisereBounds:
    def settle(self, position: Sequence[State], leader: int, need: int, left: int) -> Proof | None:
        """Can declarer be made to take `need` tricks? None if only a search can tell."""
        if proof := _exits(position, leader, left - need + 1):
            return proof
        if leader == DECLARER:
            return None
        unsafe = [suit for suit, state in enumerate(position) if not is_safe(state.owners)]
        if not unsafe:
            return _clean(position)
        if need == 1:
            return _caught(position, unsafe, leader)
        return _one_hole(position, unsafe[0]) if len(unsafe) == 1 else None


def _exits(position: Sequence[State], leader: int, wanted: int) -> Proof | None:
    """Declarer loses `wanted` tricks with cards that are below all the defenders' of their suit.

    He ducks with them, leads one whenever he is in, and discards them last.
    """
    lows = [_low_cards(state.owners) for state in position]
    if sum(lows) < wanted:
        return None
    lengths = tuple(state.lengths for state in position)
    if _sure_exits(lengths, tuple(lows)) < wanted:
        return None
    # The fewer of them that the proof needs, the larger its box.
    for suit in range(len(lows)):
        while lows[suit]:
            lows[suit] -= 1
            if _sure_exits(lengths, tuple(lows)) < wanted:
                lows[suit] += 1
                break
    edges = [state.family.passing(_has_low, n) for state, n in zip(position, lows, strict=True)]
    return [*edges, SIDE[leader], NO]


@lru_cache(maxsize=1 << 15)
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


def _free_discards(lengths: Iterable[Lengths], defender: int, partner: int) -> int:
    """On rounds of suits that his partner and declarer both follow."""
    return sum(max(0, min(held[DECLARER], held[partner]) - held[defender]) for held in lengths)


@cache
def _low_cards(owners: Owners) -> int:
    return len(owners) - len(owners.rstrip("D"))


def _has_low(owners: Owners, cards: int) -> bool:
    return _low_cards(owners) >= cards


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
        discards = _free_discards((state.lengths for state in others), defender, partner)
        if hole.lengths[defender] - discards >= 2:
            proof = _clean(position)
            proof[suit] = hole.family.passing(_is_one_card_over_lowest)
            return proof
    return None


def _is_one_card_over_lowest(owners: Owners) -> bool:
    return owners.count("D") > 1 and "D" not in owners.replace("D", "", 1).rstrip("D")
