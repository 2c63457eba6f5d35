"""Which card to try first: the higher its promise, the sooner.

Order never changes a result. It decides how many positions are searched, and how large the boxes
come out: a card that works for a plain reason works in many layouts. The numbers were fitted
on random biddable hands, and any near them do as well.
"""

from typing import Protocol

from cardprob.preferans.solver.one_suit import cashes, endplays, holes, runs
from cardprob.preferans.solver.owners import DECLARER, LEFT, LETTERS, RIGHT, distinct_cards
from cardprob.preferans.solver.states import Move, State


class Order(Protocol):
    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        """`ruffers` has a bit for each player who holds trumps."""

    def trump_lead(self, player: int, ruffers: int, state: State, move: Move) -> int: ...

    def follow(self, player: int, state: State, move: Move) -> int: ...

    def discard(self, player: int, state: State, move: Move) -> int: ...


class TrickOrder:
    def lead(self, player: int, ruffers: int, state: State, move: Move) -> int:
        owners, own = state.owners, state.lengths[DECLARER]
        ruffed = ruffers & ~state.holders
        if player == DECLARER and ruffed:
            return 85 - 25 * _from_bottom(DECLARER, state, move)  # Make them spend a trump.
        if player == DECLARER:
            # Set a long suit up while the others are still stopped; leave a tenace to the defence.
            suit = 20 * own + (70 if cashes(owners) > cashes(owners, 0) else 30)
            suit -= 35 * (endplays(owners) > cashes(owners))
            return suit - 30 * _from_top(DECLARER, state, move)
        if not own:
            suit = 15 if ruffers >> DECLARER & 1 else 90  # Forcing him is slow; a free run is not.
        elif ruffed:
            suit = 130  # Partner ruffs.
        else:
            suit = (25 if owners[0] == "D" else 55) + 15 * (max(state.lengths[LEFT:]) - own)
            suit += 35 * (runs(owners, LETTERS[player]) >= own)
        return suit + (5 if move.place == 0 else -10 * _from_bottom(player, state, move))

    def trump_lead(self, player: int, _ruffers: int, state: State, move: Move) -> int:
        has_top = state.owners[0] == "D"
        if player == DECLARER:
            drawn = sum(length > 0 for length in state.lengths[LEFT:])
            suit = 35 * (drawn - 1) + (70 if has_top else 10) if drawn else 0
            return suit - 30 * _from_top(DECLARER, state, move)
        suit = 90 if not state.lengths[DECLARER] else 25 if has_top else 55
        return suit + (5 if move.place == 0 else -10 * _from_bottom(player, state, move))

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
        own, has_holes = state.lengths[DECLARER], holes(state.owners) > 0
        if player == DECLARER:
            suit = 10 * has_holes - 5 * own if state.holders >> LEFT else -100
            return suit - _from_top(player, state, move)
        partner_discards = not state.lengths[LEFT + RIGHT - player]
        # Strip his safe suits first. Where he is void, he would discard a hole.
        suit = (25 if has_holes else 40) + 20 * partner_discards if own else -20
        return suit - 2 * _from_bottom(player, state, move)

    trump_lead = lead  # Never asked: a misère has no trumps.

    def follow(self, player: int, _state: State, move: Move) -> int:
        """The highest card that leaves the trick with the other side, or else the highest."""
        ducks = (move.winner == DECLARER) != (player == DECLARER)
        return (10 if ducks else 0) - move.place

    def discard(self, player: int, state: State, move: Move) -> int:
        own, has_holes = state.lengths[DECLARER], holes(state.owners) > 0
        if player == DECLARER:
            return 70 * has_holes - 15 * own - move.place - 20 * _from_top(player, state, move)
        if has_holes:
            # The shorter hand empties the suit, so that it need not win partner's low lead.
            suit = 30 * (_longer_than_partner(player, state) < 0)
        else:
            suit = 20 * (state.lengths[player] <= own) if own else -20
        return suit - 3 * _from_top(player, state, move)


def _longer_than_partner(defender: int, state: State) -> int:
    return state.lengths[defender] - state.lengths[LEFT + RIGHT - defender]


def _from_bottom(player: int, state: State, move: Move) -> int:
    """How many runs of the player's cards lie below this card."""
    return len(distinct_cards(state.owners[move.place :].lstrip(LETTERS[player]), LETTERS[player]))


def _from_top(player: int, state: State, move: Move) -> int:
    return len(distinct_cards(state.owners[: move.place], LETTERS[player]))
