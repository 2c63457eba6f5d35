"""One deal with all three hands open, played card by card."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cardprob.core.arguments import check_fields
from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.core.workers import Steps, borrow
from cardprob.preferans.contracts import Game, Seat
from cardprob.preferans.lines import LEADER
from cardprob.preferans.pack import NO_CARDS, PACK, SUITS, TRICKS, Hand
from cardprob.preferans.play import Position
from cardprob.preferans.solver import Play, Solver, new_solver
from cardprob.preferans.solver.owners import DECLARER, LETTERS, PLAYERS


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
        def rounds() -> Rounds[Outcomes]:
            (outcomes,) = yield Round(None, [_BestPlay(self)])
            yield Round(outcomes)

        return Job(rounds)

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
    """A part. The trick under way is searched here, and the solver takes over at its end."""

    deal: Deal

    def steps(self) -> Steps[Outcomes]:
        solver = yield from borrow(new_solver, _owners(self.deal.hands))
        position = self.deal._position
        taken = guess = position.table.winners.count(DECLARER)
        after = {}
        for card in position.legal():
            following = position.after(card)
            while not self._takes(solver, following, guess):
                guess -= 1
            while self._takes(solver, following, guess + 1):
                guess += 1
            after[card] = guess
            yield None
        best = max if self._wants_tricks(position) else min
        return Outcomes(best(after.values(), default=taken), after)

    def _takes(self, solver: Solver, position: Position, total: int) -> bool:
        table = position.table
        if table.trick:
            results = (self._takes(solver, position.after(c), total) for c in position.legal())
            return any(results) if self._wants_tricks(position) else all(results)
        trump = SUITS.index(table.trump) if table.trump else None
        play = Play(_owners(position.hands), trump, self.deal.game is Game.MISERE, table.turn)
        return solver.takes(play, total - table.winners.count(DECLARER))

    def _wants_tricks(self, position: Position) -> bool:
        """Does the player on turn want declarer to take more?"""
        return (position.table.turn == DECLARER) != (self.deal.game is Game.MISERE)


def _owners(hands: Sequence[Iterable[Card]]) -> tuple[str, ...]:
    held = sorted((-card.rank, LETTERS[p], card.suit) for p in PLAYERS for card in hands[p])
    return tuple("".join(owner for _, owner, s in held if s is suit) for suit in SUITS)
