"""Puts a position with all cards open to the solver, at any card of a trick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardprob.core.cards import Card
from cardprob.preferans.rules.pack import SUITS
from cardprob.preferans.rules.play import Position
from cardprob.preferans.solver.search import Laid, Play, Solver
from cardprob.preferans.solver.search.owners import DECLARER, LETTERS, PLAYERS, Owners

_NOTHING_HIDDEN = ("",) * len(SUITS)


@dataclass(frozen=True)
class OpenPlay:
    """Players are numbered from declarer. Tricks are his, in the whole deal, with best play."""

    solver: Solver
    position: Position
    misere: bool

    @classmethod
    def of(cls, position: Position, *, misere: bool) -> "OpenPlay":
        """With a solver of its own."""
        return cls(Solver(owners_of(_before_the_trick(position))), position, misere)

    def tricks(self, guess: int, card: Card | None = None) -> int:
        """From here, or after the player on turn has played `card`."""
        play, taken = self.play(card), self._taken
        left = "".join(play.patterns).count(LETTERS[DECLARER])
        return taken + self.solver.tricks(play, _NOTHING_HIDDEN, guess - taken, 0, left)

    def keeps(self, card: Card, tricks: int) -> bool:
        """Does the card lose nothing for its player, if `tricks` is the result from here?"""
        wants_more = (self.position.table.turn == DECLARER) != self.misere
        need = tricks - self._taken + (not wants_more)
        return self.solver.takes(self.play(card), need) == wants_more

    def after(self, card: Card) -> "OpenPlay":
        return replace(self, position=self.position.after(card))

    def play(self, card: Card | None = None) -> Play:
        table = self.position.table
        laid = (*table.trick, card) if card else table.trick
        trick = tuple(Laid(SUITS.index(c.suit), self._above(c)) for c in laid)
        trump = SUITS.index(table.trump) if table.trump else None
        return Play(self._patterns, trump, self.misere, table.leader, trick)

    @cached_property
    def _hands(self) -> list[tuple[Card, ...]]:
        return _before_the_trick(self.position)

    @cached_property
    def _patterns(self) -> tuple[Owners, ...]:
        return owners_of(self._hands)

    @property
    def _taken(self) -> int:
        return self.position.table.winners.count(DECLARER)

    def _above(self, card: Card) -> int:
        return sum(c.suit is card.suit and c.rank > card.rank for hand in self._hands for c in hand)


def _before_the_trick(position: Position) -> list[tuple[Card, ...]]:
    table, hands = position.table, list(position.hands)
    for player, card in enumerate(table.trick, start=table.leader):
        hands[player % len(PLAYERS)] += (card,)
    return hands


def owners_of(hands: Sequence[Iterable[Card]]) -> tuple[Owners, ...]:
    held = sorted((-card.rank, LETTERS[p], card.suit) for p in PLAYERS for card in hands[p])
    return tuple("".join(owner for _, owner, s in held if s is suit) for suit in SUITS)
