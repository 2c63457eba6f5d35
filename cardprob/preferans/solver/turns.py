"""The rules of play: who may play which suit to a trick.

Follow suit; if void, ruff; failing that, discard. All of it follows from who holds which suits, so
the three turns of a trick are laid out once for each such picture of the table.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cardprob.preferans.solver.boxes import NO, YES
from cardprob.preferans.solver.order import Order
from cardprob.preferans.solver.owners import DECLARER, PLAYERS
from cardprob.preferans.solver.states import Move, Role, State, Step

# Rank in the order of trying, suit, state after the card, its target bit, winner, step.
# A plain tuple, because unpacking one is the innermost work of the search.
Option = tuple[int, int, State, int, int | None, Step]
Promise = Callable[[State, Move], int]


class Menu(dict[State, list[Option]]):
    """A player's cards in each state of a suit, the most promising first."""

    def __init__(self, player: int, role: Role, promise: Promise, place: int | None = None) -> None:
        self.player, self.role, self.promise, self.place = player, role, promise, place

    def __missing__(self, state: State) -> list[Option]:
        suit, step = state.family.table.suit, state.family.step(self.player, self.role, self.place)
        # Suit and place break ties, so that a sort never has to compare states.
        options = self[state] = sorted(
            (
                -32 * self.promise(state, m) + 8 * suit - m.place,
                suit,
                m.after,
                m.bit,
                m.winner,
                step,
            )
            for m in step.moves[state]
        )
        return options


class Turn(NamedTuple):
    wants: int  # The verdict that this player is after.
    menus: tuple[tuple[int, Menu], ...]  # For each suit that he may play.
    then: dict[int, "Turn | None"]  # By the suit played; None ends the trick.


class Turns:
    """Lays out the tricks of one game. `holders[suit]` has a bit for each player with that suit."""

    def __init__(self, trump: int | None, order: Order, *, misere: bool) -> None:
        self._trump = trump
        self._order = order
        self._wants = [YES if (player == DECLARER) != misere else NO for player in PLAYERS]
        self.opening = cache(self._opening)
        self._menu = cache(self._new_menu)

    def imposed(self, leader: int, holders: Sequence[int], suit: int, place: int) -> Turn:
        """The opening of a trick whose first card is given."""
        free = self.opening(leader, *holders)
        menu = dict(free.menus)[suit]
        return free._replace(menus=((suit, Menu(leader, menu.role, menu.promise, place)),))

    def _opening(self, leader: int, *holders: int) -> Turn:
        players = [(leader + offset) % 3 for offset in range(3)]
        ruffers = 0 if self._trump is None else holders[self._trump]
        menus, then = [], {}
        for led in _held(leader, holders):
            suits = [
                led
                if holders[led] >> player & 1
                else self._trump
                if ruffers >> player & 1
                else None
                for player in players
            ]
            roles = self._roles(suits)
            menus.append((led, self._menu(leader, roles[0], self._order.lead, ruffers)))
            turn = None
            for index in (2, 1):
                turn = self._reply(players[index], suits[index], roles[index], holders, turn)
            then[led] = turn
        return Turn(self._wants[leader], tuple(menus), then)

    def _roles(self, suits: list[int | None]) -> list[Role]:
        winning = self._trump if self._trump is not None and self._trump in suits else suits[0]
        return [
            Role.THROWN if suit != winning
            else Role.CONTENDS if winning in suits[index + 1 :]
            else Role.DECIDES
            for index, suit in enumerate(suits)
        ]  # fmt: skip

    def _reply(
        self, player: int, suit: int | None, role: Role, holders: Sequence[int], then: Turn | None
    ) -> Turn:
        if suit is None:
            suits, menu = _held(player, holders), self._menu(player, role, self._order.discard)
        else:
            suits, menu = [suit], self._menu(player, role, self._order.follow)
        menus = tuple((suit, menu) for suit in suits)
        return Turn(self._wants[player], menus, dict.fromkeys(suits, then))

    @staticmethod
    def _new_menu(player: int, role: Role, promise: Callable[..., int], *context: int) -> Menu:
        return Menu(player, role, partial(promise, player, *context))


def _held(player: int, holders: Sequence[int]) -> list[int]:
    return [suit for suit, held in enumerate(holders) if held >> player & 1]
