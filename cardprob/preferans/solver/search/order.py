"""Which card to try first: the higher its promise, the sooner.

Order never changes a result. It decides how many positions are searched, and how large the boxes
come out: a card that works for a plain reason works in many layouts. The numbers were fitted
on random hands, and any near them do as well.
"""

from typing import Protocol

from cardprob.preferans.solver.search.boxes import EITHER_DEFENDER, ONLY
from cardprob.preferans.solver.search.one_suit import (
    cashes,
    cost,
    endplays,
    gifts,
    holes,
    is_caught,
    low_cards,
    runs,
)
from cardprob.preferans.solver.search.owners import DECLARER, LEFT, LETTERS, RIGHT, distinct_cards
from cardprob.preferans.solver.search.states import Move, State


class Order(Protocol):
    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        """`ruffers` has a bit for each player who holds trumps."""

    def trump_lead(self, player: int, ruffers: int, state: State, move: Move) -> int: ...

    def follow(self, player: int, state: State, move: Move) -> int: ...

    def discard(self, player: int, state: State, move: Move) -> int: ...


class TrickOrder:
    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        if player == DECLARER:
            return self._declarers_lead(ruffers, state, move)
        owners, own, letter = state.owners, state.lengths[DECLARER], LETTERS[player]
        master, height = move.place == 0, _from_bottom(player, state, move) if move.place else 0
        if not own and ruffers & ONLY[DECLARER]:
            return -60 - 25 * master - 40 * height  # Forcing him to ruff is slow.
        if not own:
            return 35 + 65 * master - 30 * height
        if ruffers & ~state.holders:
            return 160 - 55 * master - 10 * height  # Partner ruffs.
        # Give nothing away, and attack where he has few stoppers.
        suit, excess = -125 * gifts(owners, letter), max(state.lengths[LEFT:]) - own
        if ruffers & EITHER_DEFENDER:
            suit += -5 - 60 * cashes(owners, 0) + 10 * excess + 10 * runs(owners, letter)
            return suit + 70 * master + 30 * height
        suit += 15 - 75 * cashes(owners, 0) + 35 * excess + 65 * (runs(owners, letter) >= own)
        return suit + 50 * master + 15 * height

    @staticmethod
    def _declarers_lead(ruffers: int, state: State, move: Move) -> int:
        owners, own = state.owners, state.lengths[DECLARER]
        if ruffers & ~state.holders:
            return 110 + 45 * own - 70 * _from_bottom(DECLARER, state, move)  # It costs a trump.
        # Set a long suit up while the others are still stopped; leave a tenace to the defence.
        slow, tenace = cashes(owners) > cashes(owners, 0), endplays(owners) > cashes(owners)
        depth = _from_top(DECLARER, state, move)
        if ruffers & EITHER_DEFENDER:
            return 115 + 20 * slow - 25 * tenace - 50 * (own - cashes(owners)) - 90 * depth
        suit = 65 + 105 * slow - 75 * tenace + 30 * (own - max(state.lengths[LEFT:]))
        return suit + 25 * owners.startswith("DD", move.place) - 65 * depth

    def trump_lead(self, player: int, _ruffers: int, state: State, move: Move) -> int:
        own, left, right = state.lengths
        has_top = state.owners[0] == "D"
        if player == DECLARER:
            drawing = (
                (100 if left and right else -90) + 35 * has_top + 65 * (own - max(left, right))
            )
            return (drawing if left or right else -65) - 95 * _from_top(player, state, move)
        suit = 40 - 110 * has_top - 45 * state.lengths[player] if own else 35
        return suit + (100 if move.place == 0 else 20 * _from_bottom(player, state, move))

    def follow(self, player: int, state: State, move: Move) -> int:
        """Take the trick from the other side as cheaply as is safe, or else play low."""
        before = state.winner
        takes = move.winner == player and before is not None and DECLARER in (before, player)
        return move.place + (0 if not takes else 10 if move.after.beaters else 20)

    def discard(self, player: int, state: State, move: Move) -> int:
        """A low card that costs no trick; for a defender, from where he has most to spare."""
        change = cashes(move.after.owners) - cashes(state.owners)
        low = -20 * _from_bottom(player, state, move)
        if player == DECLARER:
            return low + 30 * change + move.place
        spare = state.lengths[player] - state.lengths[DECLARER]
        return low - 30 * change + 4 * spare + 10 * (_longer_than_partner(player, state) > 0)


class MisereOrder:
    def lead(self, player: int, _ruffers: int, state: State, move: Move) -> int:
        owners, letter = state.owners, LETTERS[player]
        if player == DECLARER:
            # Lead a hole, or a card that a defender must beat.
            is_exit = any(0 <= owners.rfind(defender) < move.place for defender in "LR")
            voids = state.lengths[LEFT:].count(0)
            filled = holes(owners) - holes(move.after.owners)
            return 105 * filled + 75 * is_exit - (0, 110, 155)[voids]
        # Where he is void, he would discard a hole. A sure catch can wait until his exits are gone.
        suit = 80 * (holes(owners) > 0) - 150 * is_caught(owners, letter) if "D" in owners else -140
        return suit + 70 * (_from_top(player, state, move) == 0)

    trump_lead = lead  # Never asked: a misère has no trumps.

    def follow(self, player: int, _state: State, move: Move) -> int:
        """The highest card that leaves the trick with the other side, or else the highest."""
        ducks = (move.winner == DECLARER) != (player == DECLARER)
        return (10 if ducks else 0) - move.place

    def discard(self, player: int, state: State, move: Move) -> int:
        before, after, own = state.owners, move.after.owners, state.lengths[DECLARER]
        depth = _from_top(player, state, move)
        if player == DECLARER:
            suit = 130 * (holes(before) > 0) - 40 * own + 20 * max(state.lengths[LEFT:])
            saved = min(cost(before), own) - min(cost(after), own - 1)
            return suit + 100 * (saved + (not low_cards(before))) - 10 * move.place - 80 * depth
        # A defender keeps what catches him, and empties a suit that partner does not hold.
        catches = sum(is_caught(after, each) - is_caught(before, each) for each in "LR")
        suit = (50 * own if own else -55) - 30 * state.lengths[player]
        suit += 75 * (not state.lengths[LEFT + RIGHT - player])
        suit += 60 * (move.place < before.rfind("D"))  # Declarer could lead under that card.
        return suit - 40 * (_longer_than_partner(player, state) < 0) + 75 * catches + 30 * depth


def _longer_than_partner(defender: int, state: State) -> int:
    return state.lengths[defender] - state.lengths[LEFT + RIGHT - defender]


def _from_bottom(player: int, state: State, move: Move) -> int:
    """How many runs of the player's cards lie below this card."""
    return len(distinct_cards(state.owners[move.place :].lstrip(LETTERS[player]), LETTERS[player]))


def _from_top(player: int, state: State, move: Move) -> int:
    return len(distinct_cards(state.owners[: move.place], LETTERS[player]))
