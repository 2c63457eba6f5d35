"""One deal with all three hands open, played card by card."""

import random
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cardprob.core.cards import Card
from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round, Rounds
from cardprob.preferans.contracts import Game, Seat
from cardprob.preferans.lines import LEADER
from cardprob.preferans.pack import PACK, SUITS, TRICKS, Hand
from cardprob.preferans.solver import Play, Solver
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
        return self._position.turn

    @property
    def left_in_hand(self) -> tuple[Hand, ...]:
        return tuple(map(Hand, self._position.hands))

    @property
    def legal(self) -> tuple[Card, ...]:
        return tuple(self._position.legal())

    @property
    def table(self) -> tuple[Card, ...]:
        """The cards of the trick under way."""
        return self._position.table

    @property
    def winners(self) -> tuple[int, ...]:
        """Who took each finished trick."""
        return self._position.winners

    def after(self, card: Card) -> "Deal":
        return replace(self, played=(*self.played, card))

    def outcomes(self) -> "Job[Outcomes]":
        def rounds() -> Rounds[Outcomes]:
            (outcomes,) = yield Round(None, [_Appraisal(self)])
            yield Round(outcomes)

        return Job(rounds)

    @cached_property
    def _position(self) -> "_Position":
        position = _Position(tuple(map(tuple, self.hands)), self.game, LEADER[self.seat])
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


def deal_out(hands: Sequence[Hand], rng: random.Random) -> tuple[Hand, ...]:
    """Makes short hands up to ten at random. If there are none, or cards clash, deals anew."""
    sizes = [len(hand) for hand in hands]
    if not min(sizes) < TRICKS >= max(sizes) or len(set().union(*hands)) < sum(sizes):
        hands = [Hand()] * len(hands)
    stock = [card for card in PACK if not any(card in hand for hand in hands)]
    rng.shuffle(stock)
    return tuple(hand | Hand(stock.pop() for _ in range(TRICKS - len(hand))) for hand in hands)


@dataclass(frozen=True)
class _Position:
    hands: tuple[tuple[Card, ...], ...]
    game: Game
    turn: int
    table: tuple[Card, ...] = ()
    winners: tuple[int, ...] = ()

    def legal(self) -> Sequence[Card]:
        hand = self.hands[self.turn]
        for suit in (self.table[0].suit, self.game.trump) if self.table else ():
            if cards := [card for card in hand if card.suit is suit]:
                return cards
        return hand

    def after(self, card: Card) -> "_Position":
        hands = list(self.hands)
        hands[self.turn] = tuple(held for held in hands[self.turn] if held != card)
        table, turn = (*self.table, card), (self.turn + 1) % len(PLAYERS)
        if len(table) < len(PLAYERS):
            return _Position(tuple(hands), self.game, turn, table, self.winners)
        best = max(
            table, key=lambda c: (c.suit is self.game.trump, c.suit is table[0].suit, c.rank)
        )
        winner = (turn + table.index(best)) % len(PLAYERS)
        return _Position(tuple(hands), self.game, winner, (), (*self.winners, winner))

    def owners(self) -> tuple[str, ...]:
        held = [(c.suit, -c.rank, LETTERS[p]) for p in PLAYERS for c in self.hands[p]]
        return tuple("".join(o for s, _, o in sorted(held) if s is suit) for suit in SUITS)

    @property
    def wants_tricks(self) -> bool:
        """Does the player on turn want declarer to take more?"""
        return (self.turn == DECLARER) != (self.game is Game.MISERE)


@dataclass(frozen=True)
class _Appraisal:
    """A part. The trick under way is searched here, and the solver takes over at its end."""

    deal: Deal

    def steps(self) -> Generator[None, None, Outcomes]:
        position = self.deal._position
        taken = guess = position.winners.count(DECLARER)
        after = {}
        for card in position.legal():
            following = position.after(card)
            while not self._takes(following, guess):
                guess -= 1
            while self._takes(following, guess + 1):
                guess += 1
            after[card] = guess
            yield
        return Outcomes(
            (max if position.wants_tricks else min)(after.values(), default=taken), after
        )

    def _takes(self, position: _Position, total: int) -> bool:
        if position.table:
            results = (self._takes(position.after(card), total) for card in position.legal())
            return any(results) if position.wants_tricks else all(results)
        game, need = position.game, total - position.winners.count(DECLARER)
        trump = SUITS.index(game.trump) if game.trump else None
        play = Play(position.owners(), trump, game is Game.MISERE, position.turn)
        return _solver(self.deal.hands).takes(play, need)


@lru_cache(maxsize=1)
def _solver(hands: tuple[Hand, ...]) -> Solver:
    return Solver(_Position(tuple(map(tuple, hands)), Game.NO_TRUMP, DECLARER).owners())
