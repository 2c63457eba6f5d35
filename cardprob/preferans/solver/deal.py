"""One deal with all three hands open, played card by card."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from cardprob.core.arguments import check_fields
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, single
from cardprob.core.workers import Steps
from cardprob.preferans.rules.contracts import Game, Seat
from cardprob.preferans.rules.pack import NO_CARDS, PACK, TRICKS, Hand
from cardprob.preferans.rules.play import Position
from cardprob.preferans.solver.lines import LEADER
from cardprob.preferans.solver.open_play import OpenPlay, owners_of
from cardprob.preferans.solver.search import borrow_solver
from cardprob.preferans.solver.search.owners import PLAYERS

if TYPE_CHECKING:
    from cardprob.preferans.solver.misere.guessing import Guessing


@dataclass(frozen=True)
class Deal:
    """Declarer's, left's and right's cards as dealt, and the cards played since.

    Players are numbered in that order, from 0. The hands may be shorter than ten, as in an ending.

    >>> from cardprob.preferans import read_hand
    >>> hands = "T987.8.987.98", "AK.QJT.A.AKQT", "QJ.97.KQJT.J7"
    >>> Deal(tuple(map(read_hand, hands)), Game.MISERE, Seat.SECOND).outcomes().result().tricks
    1
    """

    hands: tuple[Hand, ...]
    game: Game
    seat: Seat
    played: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        check_fields(self)
        Hand(card for hand in self.hands for card in hand)
        sizes = [len(hand) for hand in self.hands]
        if len(sizes) != len(PLAYERS) or len(set(sizes)) > 1 or not 1 <= sizes[0] <= TRICKS:
            raise InputError(
                "A deal is three equal hands of up to ten cards, not {sizes}.",
                sizes=", ".join(map(str, sizes)),
            )
        self._position  # noqa: B018  (Playing the cards through checks them.)

    @property
    def turn(self) -> int:
        return self._position.table.turn

    @property
    def left_in_hand(self) -> tuple[Hand, ...]:
        return tuple(map(Hand, self._position.hands))

    @property
    def legal(self) -> tuple[Card, ...]:
        return tuple(self._position.legal())

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards of the trick under way."""
        return self._position.table.trick

    @property
    def winners(self) -> tuple[int, ...]:
        """Who took each finished trick."""
        return self._position.table.winners

    def after(self, card: Card) -> "Deal":
        return replace(self, played=(*self.played, card))

    def outcomes(self) -> "Job[Outcomes]":
        return single(_BestPlay(self))

    def guessing(self) -> "Job[Guessing]":
        """In a misère of ten cards: what the defenders can do while they do not see the discard."""
        if self.game is not Game.MISERE or len(self.hands[0]) < TRICKS:
            raise InputError("The discard can be hidden only in a misère with ten cards a hand.")
        # It needs the estimator, which an open deal does not wait for.
        from cardprob.preferans.solver.misere.guessing import Guess

        return single(Guess(self.hands, self.seat, self._position))

    @cached_property
    def _position(self) -> Position:
        position = Position.dealt(self.hands, self.game.trump, LEADER[self.seat])
        for number, card in enumerate(self.played, start=1):
            if card not in position.legal():
                raise InputError("{card} cannot be played as card {n}.", card=card, n=number)
            position = position.after(card)
        return position


@dataclass(frozen=True)
class Outcomes:
    """Declarer's tricks in the whole deal with best play: from here, and after each legal card."""

    tricks: int
    after: dict[Card, int]

    @property
    def best(self) -> Card | None:
        """The lowest card that loses nothing, unless the deal is over."""
        good = (card for card, tricks in self.after.items() if tricks == self.tricks)
        return min(good, key=lambda card: card.rank, default=None)


def deal_out(
    hands: Sequence[Hand], rng: random.Random, discard: Hand = NO_CARDS
) -> tuple[Hand, ...]:
    """Makes short hands up to ten at random. If there are none, or cards clash, deals anew."""
    sizes = [len(hand) for hand in hands]
    named = set(discard).union(*hands)
    if not min(sizes) < TRICKS >= max(sizes) or len(named) < sum(sizes) + len(discard):
        hands, named = [NO_CARDS] * len(hands), set()
    stock = [card for card in PACK if card not in named]
    rng.shuffle(stock)
    return tuple(hand | Hand(stock.pop() for _ in range(TRICKS - len(hand))) for hand in hands)


@dataclass(frozen=True)
class _BestPlay:
    """The part of a job that solves the deal after each legal card."""

    deal: Deal

    def steps(self) -> Steps[Outcomes]:
        solver = yield from borrow_solver(owners_of(self.deal.hands))
        play = OpenPlay(solver, self.deal._position, self.deal.game is Game.MISERE)
        tricks, after = play.tricks(guess=0 if play.misere else 6), {}
        for card in self.deal.legal:
            after[card] = play.tricks(tricks, card)
            yield None
        return Outcomes(tricks, after)
