"""The rules of play: who may play which suit to a trick.

Follow suit; if void, ruff; failing that, discard. All of it follows from who holds which suits, so
the three turns of a trick are laid out once for each such picture of the table.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from cardprob.preferans.solver.search.boxes import NO, ONLY, YES
from cardprob.preferans.solver.search.choices import Menu, Turn, any_suit, card_of
from cardprob.preferans.solver.search.order import MisereOrder, Order, TrickOrder
from cardprob.preferans.solver.search.owners import DECLARER, PLAYERS
from cardprob.preferans.solver.search.states import Place, Role, State

_SUITS = range(4)


class Laid(NamedTuple):
    """A card of the trick under way."""

    suit: int
    place: int  # From the top of the suit, as it was before the trick.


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
        self._replies = cache(self._new_replies)
        self._menu = cache(self._new_menu)

    def imposed(self, leader: int, holders: Sequence[int], trick: Sequence[Laid]) -> Turn:
        """The opening of a trick whose first cards are given."""
        led = trick[0].suit
        seats = self._seats(leader, led, holders[led], self._ruffers(holders))
        then = self._next_trick
        for seat in reversed(seats[len(trick) :]):
            then = self._reply(*seat, then)
        for index, (suit, place) in reversed([*enumerate(trick)]):
            player, _, role = seats[index]
            gone_above = sum(card.suit == suit and card.place < place for card in trick[:index])
            menu = self._menu(player, role, place - gone_above, _no_choice)
            then = card_of(suit, menu, self._wants[player], then, self._position)
        return then

    def _opening(self, leader: int, *holders: int) -> Turn:
        ruffers = self._ruffers(holders)
        leads = [self._lead(leader, suit, holders[suit], ruffers) for suit in _SUITS]
        turns, menus = zip(*leads, strict=True)
        return any_suit(turns, menus, self._wants[leader], self._position)

    def _ruffers(self, holders: Sequence[int]) -> int:
        return 0 if self._trump is None else holders[self._trump]

    def _new_lead(self, leader: int, led: int, holders: int, ruffers: int) -> tuple[Turn, Menu]:
        role, then = self._replies(leader, led, holders, ruffers)
        promise = self._order.trump_lead if led == self._trump else self._order.lead
        menu = self._menu(leader, role, None, promise, ruffers)
        return card_of(led, menu, self._wants[leader], then, self._position), menu

    def _new_replies(self, leader: int, led: int, holders: int, ruffers: int) -> tuple[Role, Turn]:
        """The role of the card that is led, and the rest of the trick."""
        (_, _, role), second, third = self._seats(leader, led, holders, ruffers)
        return role, self._reply(*second, self._reply(*third, self._next_trick))

    def _seats(
        self, leader: int, led: int, holders: int, ruffers: int
    ) -> list[tuple[int, int | None, Role]]:
        """In the order of play: each player, the suit that he must play, and its role."""
        players = [(leader + offset) % 3 for offset in range(3)]
        suits = [
            led if holders & ONLY[player] else self._trump if ruffers & ONLY[player] else None
            for player in players
        ]
        winning = self._trump if self._trump is not None and self._trump in suits else led
        roles = [
            Role.THROWN if suit != winning
            else Role.CONTENDS if winning in suits[index + 1 :]
            else Role.DECIDES
            for index, suit in enumerate(suits)
        ]  # fmt: skip
        return [*zip(players, suits, roles, strict=True)]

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
        player: int, role: Role, place: Place, promise: Callable[..., int], *context: int
    ) -> Menu:
        return Menu(player, role, partial(promise, player, *context), place)


def _no_choice(*_: object) -> int:
    return 0
