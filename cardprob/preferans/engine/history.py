"""A seat's view as the moves of `Tables`, so that it can be played again with any hidden cards."""

from typing import NamedTuple

import numpy as np

from cardprob.preferans.odds.info_set import InfoSet
from cardprob.preferans.odds.shuffling import talons_of
from cardprob.preferans.rules.acts import Act, Declaration
from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.masks import Masks, mask_of
from cardprob.preferans.rules.pack import TALON
from cardprob.preferans.rules.state import State
from cardprob.preferans.rules.tables import NONE, Tables, moves_of
from cardprob.preferans.rules.whisting import Opening, Whist


class PastMove(NamedTuple):
    """`move` is `NONE` for a card of a discard that he has not seen."""

    move: int
    heard: bool = True  # False if it is only assumed, and so says nothing of the cards.


def history(info: InfoSet) -> list[PastMove]:
    """If the calls are not known, declarer is taken to have bid at once, and the others to pass."""
    state, moves = info.state, []
    if named := state.named:
        calls = (named.contract if seat is named.seat else None for seat in Seat)
        moves += [PastMove(moves_of(call)[0], heard=bool(call)) for call in calls]
    for act in state.acts:
        # People choose open or closed play by habit more than by their cards.
        heard = info.whists_heard if isinstance(act, Whist) else not isinstance(act, Opening)
        moves += [PastMove(move, heard) for move in moves_of(act)]
        moves += [PastMove(NONE)] * TALON * _is_unseen_discard(act)
    return moves


def before_the_calls(info: InfoSet, hands: Masks, rng: np.random.Generator) -> Tables:
    """Tables with these hands as dealt. The talon's order is at random, unless he has seen it."""
    talons, seen = talons_of(hands), info.state.talon[0]
    lower = talons & -talons
    firsts = np.where(rng.random(len(hands)) < 0.5, lower, talons ^ lower)
    firsts = np.full_like(firsts, mask_of([seen])) if seen else firsts
    return _dealt(info.state, hands, np.column_stack([firsts, talons ^ firsts]))


def as_seen(info: InfoSet) -> Tables:
    """One table at this moment, on which the hands that he has not seen are empty."""
    table = dealt_as(info.state)
    for number, (move, _) in enumerate(history(info)):
        table.play(np.array([number % TALON if move == NONE else move]))  # Any two cards will do.
    return table


def dealt_as(state: State) -> Tables:
    """One table before the first call, on which what the state does not know is empty."""
    hands = np.array([[mask_of(hand or ()) for hand in state.hands]])
    talon = np.array([[mask_of(filter(None, [card])) for card in state.talon]])
    return _dealt(state, hands, talon)


def _dealt(state: State, hands: Masks, talon: Masks) -> Tables:
    tables = Tables.dealt(state.rules, hands, talon)
    tables.lies_open[:] = state.agreed_open
    return tables


def _is_unseen_discard(act: Act) -> bool:
    return isinstance(act, Declaration) and bool(act.contract) and not act.discard
