"""Which card to try first: the higher its promise, the sooner.

Order never changes a result. It decides how many positions are searched, and how large the boxes
come out: a card that works for a plain reason works in many layouts.
"""

from typing import Protocol

from cardprob.preferans.solver.one_suit import cashes, holes, is_caught
from cardprob.preferans.solver.owners import DECLARER, LEFT, LETTERS, RIGHT, distinct_cards
from cardprob.preferans.solver.states import Move, State

# The best card of every suit is tried before most second-best ones.
_SECOND_BEST = 20


class Order(Protocol):
    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        """`ruffers` has a bit for each player who holds trumps."""

    def follow(self, player: int, state: State, move: Move) -> int: ...

    def discard(self, player: int, state: State, move: Move) -> int: ...


class TrickOrder:
    def __init__(self, trump: int | None) -> None:
        self._trump = trump

    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        ruffing = ruffers & ~state.holders
        if player == DECLARER:
            return self._declarers_lead(ruffing, state, move)
        own_first = 1 if move.place == 0 else 0
        if not state.lengths[DECLARER]:
            suit = 10 if ruffers >> DECLARER & 1 else 80  # Forcing him is slow; a free run is not.
        elif ruffing:
            suit = 70
        else:
            suit = 30 if state.owners[0] == "D" else 40
        return suit + (5 if own_first else -_SECOND_BEST * _from_bottom(player, state, move) - 1)

    def _declarers_lead(self, ruffing: int, state: State, move: Move) -> int:
        is_top = move.place == 0
        if state.family.table.suit == self._trump:
            suit = (60 if is_top else 45) if state.holders >> LEFT else 10  # Draw trumps.
        elif ruffing:
            suit = 0
        elif cashes(state.owners) > cashes(state.owners, 0):
            suit = 40  # Set a suit up while the others are still stopped.
        else:
            suit = 30 if is_top else 20
        return suit - _SECOND_BEST * _from_top(DECLARER, state, move)

    def follow(self, player: int, state: State, move: Move) -> int:
        """Take the trick from the other side as cheaply as possible, or else play low."""
        before = state.cards.winner
        from_the_other_side = before is not None and DECLARER in (before, player)
        return move.place + (10 if from_the_other_side and move.winner == player else 0)

    def discard(self, player: int, state: State, move: Move) -> int:
        """A low card that costs no trick; for a defender, from where he has most to spare."""
        change = cashes(move.after.owners) - cashes(state.owners)
        low = -_SECOND_BEST * _from_bottom(player, state, move)
        if player == DECLARER:
            return low + 30 * change + move.place
        return low - 30 * change + 2 * (state.lengths[player] - state.lengths[DECLARER])


class MisereOrder:
    def lead(self, player: int, _ruffers: int, state: State, move: Move) -> int:
        owners = state.owners
        if player == DECLARER:
            suit = -40 if not state.holders >> LEFT else 50 if holes(owners) else 20
        elif not state.lengths[DECLARER]:
            suit = -20  # He would discard a hole.
        elif holes(owners):
            suit = 80 if is_caught(owners, LETTERS[player]) else 30
        else:
            suit = 40 if state.lengths[LEFT + RIGHT - player] else 60  # Let partner discard.
        return suit - _SECOND_BEST * _from_bottom(player, state, move)

    def follow(self, player: int, _state: State, move: Move) -> int:
        """The highest card that leaves the trick with the other side, or else the highest."""
        ducks = (move.winner == DECLARER) != (player == DECLARER)
        return (10 if ducks else 0) - move.place

    def discard(self, player: int, state: State, move: Move) -> int:
        before, after = holes(state.owners), holes(move.after.owners)
        if player == DECLARER:
            suit = (0 if not before else 30 if after else 40) - move.place
        elif before:
            # The shorter hand empties the suit, so that it need not win partner's low lead.
            suit = 15 if state.lengths[player] < state.lengths[LEFT + RIGHT - player] else 0
        else:
            suit = 5 if state.lengths[DECLARER] else 7
        return suit - _SECOND_BEST * _from_top(player, state, move)


def _from_bottom(player: int, state: State, move: Move) -> int:
    return sum(place > move.place for place in distinct_cards(state.owners, LETTERS[player]))


def _from_top(player: int, state: State, move: Move) -> int:
    return sum(place < move.place for place in distinct_cards(state.owners, LETTERS[player]))
