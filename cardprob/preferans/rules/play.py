"""The rules of play, for three players who are numbered in their order from 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardprob.core.cards import Card, Suit

_PLAYERS = 3
DEALER = _PLAYERS  # Of four. His talon can win a trick of an all-pass.


def playable(hand: Sequence[Card], trick: Sequence[Card], trump: Suit | None) -> Sequence[Card]:
    """Follow suit; if void, ruff; failing that, play anything."""
    for suit in (trick[0].suit, trump) if trick else ():
        if cards := [card for card in hand if card.suit is suit]:
            return cards
    return hand


class Table(NamedTuple):
    """The play as every seat sees it.

    >>> from cardprob.preferans.notation import read_play
    >>> table = Table(Suit.HEARTS, turn=0).after(*read_play("As 7h Ks 8d"))
    >>> table.winners, table.turn, table.voids[1] == {Suit.SPADES}
    ((1,), 2, True)
    """

    trump: Suit | None
    turn: int
    trick: tuple[Card, ...] = ()  # The one under way.
    winners: tuple[int, ...] = ()  # Of each finished trick.
    voids: tuple[frozenset[Suit], ...] = (frozenset(),) * _PLAYERS  # Those that each has shown.
    turned: tuple[Card, ...] = ()  # Of an all-pass: the talon's cards for this trick and the next.
    dealer_plays: bool = False
    players: tuple[int, ...] = ()  # Of each card so far.

    @property
    def laid(self) -> tuple[Card, ...]:
        """The trick under way, after the talon's card if that sets the suit."""
        return (*self.turned[:1], *self.trick)

    @property
    def leader(self) -> int:
        """Of the trick under way, or of the next."""
        return (self.turn - len(self.trick)) % _PLAYERS

    def after(self, *cards: Card) -> "Table":
        table = self
        for card in cards:
            table = table._after(card)
        return table

    def _after(self, card: Card) -> "Table":
        trick, turn = (*self.trick, card), (self.turn + 1) % _PLAYERS
        led, voids = (*self.laid, card)[0].suit, list(self.voids)
        if card.suit is not led:
            voids[self.turn] |= {led, self.trump or led} - {card.suit}
        turned, dealer, players = self.turned, self.dealer_plays, (*self.players, self.turn)
        if len(trick) < _PLAYERS:
            return Table(
                self.trump, turn, trick, self.winners, tuple(voids), turned, dealer, players
            )
        rivals = trick + turned[:1] if dealer else trick
        best = max(rivals, key=lambda c: (c.suit is self.trump, c.suit is led, c.rank))
        winner = (turn + trick.index(best)) % _PLAYERS if best in trick else DEALER
        leader, winners = turn if turned else winner, (*self.winners, winner)
        return Table(self.trump, leader, (), winners, tuple(voids), turned[1:], dealer, players)


@dataclass(frozen=True)
class Position:
    """The table, and the cards still in each hand."""

    hands: tuple[tuple[Card, ...], ...]
    table: Table

    @classmethod
    def dealt(cls, hands: Iterable[Iterable[Card]], trump: Suit | None, leader: int) -> "Position":
        return cls(tuple(map(tuple, hands)), Table(trump, leader))

    def legal(self) -> Sequence[Card]:
        return playable(self.hands[self.table.turn], self.table.laid, self.table.trump)

    def after(self, card: Card) -> "Position":
        hands, turn = list(self.hands), self.table.turn
        hands[turn] = tuple(held for held in hands[turn] if held != card)
        return replace(self, hands=tuple(hands), table=self.table.after(card))
