"""The rules of play: who may play which suit to a trick.

Follow suit; if void, ruff; failing that, discard. All of it follows from who holds which suits, so
the three turns of a trick are laid out once for each such picture of the table.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from cardprob.preferans.solver.boxes import NO, ONLY, YES
from cardprob.preferans.solver.choices import Menu, Turn, any_suit, card_of
from cardprob.preferans.solver.order import MisereOrder, Order, TrickOrder
from cardprob.preferans.solver.owners import DECLARER, PLAYERS
from cardprob.preferans.solver.states import Role, State

_SUITS = range(4)


class Turns:
    """Lays out the tricks of one game, which are played on `position` and end in `next_trick`.

    `holders[suit]` has a bit for each player with that suit.
    """

    def __init__(
        self, trump: int | None, position: list[State], next_trick: Turn, *, misere: bool
    ) -> None:
        self._trump = trump
        self._position = position
        self._next_trick = next_trick
        self._order: Order = MisereOrder() if misere else TrickOrder()
        self._wants = [YES if (player == DECLARER) != misere else NO for player in PLAYERS]
        self.opening = cache(self._opening)
        self._lead = cache(self._new_lead)
        self._menu = cache(self._new_menu)

    def imposed(self, leader: int, holders: Sequence[int], suit: int, place: int) -> Turn:
        """The opening of a trick whose first card is given."""
        return self._lead(leader, suit, holders[suit], self._ruffers(holders), place)[0]

    def _opening(self, leader: int, *holders: int) -> Turn:
        ruffers = self._ruffers(holders)
        leads = [self._lead(leader, suit, holders[suit], ruffers, None) for suit in _SUITS]
        turns, menus = zip(*leads, strict=True)
        return any_suit(turns, menus, self._wants[leader], self._position)

    def _ruffers(self, holders: Sequence[int]) -> int:
        return 0 if self._trump is None else holders[self._trump]

    def _new_lead(
        self, leader: int, led: int, holders: int, ruffers: int, place: int | None
    ) -> tuple[Turn, Menu]:
        players = [(leader + offset) % 3 for offset in range(3)]
        suits = [
            led if holders & ONLY[player] else self._trump if ruffers & ONLY[player] else None
            for player in players
        ]
        roles = self._roles(suits)
        then = self._next_trick
        for index in (2, 1):
            then = self._reply(players[index], suits[index], roles[index], then)
        promise = self._order.trump_lead if led == self._trump else self._order.lead
        menu = self._menu(leader, roles[0], place, promise, ruffers)
        return card_of(led, menu, self._wants[leader], then, self._position), menu

    def _roles(self, suits: list[int | None]) -> list[Role]:
        winning = self._trump if self._trump is not None and self._trump in suits else suits[0]
        return [
            Role.THROWN if suit != winning
            else Role.CONTENDS if winning in suits[index + 1 :]
            else Role.DECIDES
            for index, suit in enumerate(suits)
        ]  # fmt: skip

    def _reply(self, player: int, suit: int | None, role: Role, then: Turn) -> Turn:
        wants, position = self._wants[player], self._position
        if suit is not None:
            menu = self._menu(player, role, None, self._order.follow)
            return card_of(suit, menu, wants, then, position)
        menu = self._menu(player, Role.THROWN, None, self._order.discard)
        turns = [card_of(suit, menu, wants, then, position) for suit in _SUITS]
        return any_suit(turns, [menu] * len(_SUITS), wants, position)

    @staticmethod
    def _new_menu(
        player: int, role: Role, place: int | None, promise: Callable[..., int], *context: int
    ) -> Menu:
        return Menu(player, role, partial(promise, player, *context), place)
