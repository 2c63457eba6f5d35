"""The rules of the all-pass, for thousands of deals that are played in step, card by card."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardprob.preferans.rules.contracts import Seat
from cardprob.preferans.rules.masks import Masks, suits_mask
from cardprob.preferans.rules.pack import SUITS, TALON, TRICKS
from cardprob.preferans.rules.play import DEALER
from cardprob.preferans.rules.house import Rules
from cardprob.preferans.rules.house import convention_of

Small = NDArray[np.int8]

SEATS = len(Seat)  # They are numbered from first hand, at 0.
CARDS = SEATS * TRICKS

_PLAYERS = np.arange(SEATS + 1, dtype=np.int8)[:, None]
_NEXT = np.array([1, 2, 0], dtype=np.int8)
_SUITS = np.array([suits_mask([suit]) for suit in reversed(SUITS)])


class Sight(NamedTuple):
    """All that the player on turn knows, by deal. A policy is shown nothing else."""

    hand: Masks
    unseen: Masks
    led: Masks  # The whole suit, or nothing if he leads.
    to_beat: Masks  # The card that is winning the trick, if any.
    next_lacks: Masks  # The suits in which the next player has shown out.
    previous_lacks: Masks
    previous_wins: NDArray[np.bool_]
    clean: NDArray[np.bool_]  # He has no trick yet.
    played: int  # Cards, by all three.
    talon_sets_suit: bool

    @property
    def legal(self) -> Masks:
        following = self.hand & self.led
        return np.where(following, following, self.hand)


Policy = Callable[[Sight], Masks]  # One card for each deal.


@dataclass(frozen=True)
class Tables:
    """The last axis of each array is the deal."""

    rules: Rules
    played: int
    hands: Masks  # By seat.
    talon: Masks  # In the order in which its cards are turned.
    lacks: Masks  # By seat.
    tricks: Small  # By seat, and then the dealer's.
    seen: Masks
    turn: Small
    led: Masks
    to_beat: Masks
    winner: Small  # Of the trick so far.

    @classmethod
    def dealt(cls, rules: Rules, hands: Masks, talon: Masks) -> "Tables":
        nothing, first = np.zeros_like(hands[0]), np.zeros(hands.shape[1], dtype=np.int8)
        tricks = np.zeros((len(_PLAYERS), len(first)), dtype=np.int8)
        lacks = np.zeros_like(hands)
        start = cls(rules, 0, hands, talon, lacks, tricks, nothing, first, nothing, nothing, first)
        return start._with_new_trick()

    def sight(self) -> Sight:
        count = len(self.turn)
        spots = self.turn.astype(np.intp) * count + np.arange(count)
        hand, previous = self.hands.take(spots), _NEXT.take(_NEXT).take(self.turn)
        return Sight(
            hand,
            ~(hand | self.seen),
            self.led,
            self.to_beat,
            self.lacks.take(spots - (SEATS - 1) * count),  # These two count round the table.
            self.lacks.take(spots - count),
            (self.winner == previous) & (self.to_beat > 0),
            self.tricks.take(spots) == 0,
            self.played,
            convention_of(self.rules).talon_sets_suit,
        )

    def after(self, cards: Masks) -> "Tables":
        """The player on turn plays one card in each deal."""
        led = self.led if self.led.any() else _suits_of(cards)
        wins = (cards & led) > self.to_beat
        shows_out = (_PLAYERS[:SEATS] == self.turn) & (cards & led == 0)
        tables = replace(
            self,
            played=self.played + 1,
            hands=self.hands & ~cards,
            lacks=self.lacks | led * shows_out,
            seen=self.seen | cards,
            turn=_NEXT.take(self.turn),
            led=led,
            to_beat=np.where(wins, cards, self.to_beat),
            winner=np.where(wins, self.turn, self.winner),
        )
        if tables.played % SEATS:
            return tables
        tricks = tables.tricks + (tables.winner == _PLAYERS)
        return replace(tables, tricks=tricks)._with_new_trick()

    def finished(self, *policies: Policy) -> "Tables":
        """Played to the end by one policy, or by one for each seat."""
        tables = self
        while tables.played < CARDS:
            sight = tables.sight()
            cards = [policy(sight) for policy in policies]
            tables = tables.after(np.choose(tables.turn, cards) if cards[1:] else cards[0])
        return tables

    def only(self, deals: NDArray[np.integer]) -> "Tables":
        """A deal may be named more than once."""
        chosen = {name: array.take(deals, axis=-1) for name, array in self._arrays().items()}
        return Tables(self.rules, self.played, **chosen)

    @staticmethod
    def joined(lots: Sequence["Tables"]) -> "Tables":
        first = lots[0]
        arrays = {name: np.hstack([vars(lot)[name] for lot in lots]) for name in first._arrays()}
        return Tables(first.rules, first.played, **arrays)

    def _arrays(self) -> dict[str, NDArray[Any]]:
        return {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}

    def _with_new_trick(self) -> "Tables":
        trick, nothing = self.played // SEATS, np.zeros_like(self.led)
        tables = replace(self, turn=self.winner, led=nothing, to_beat=nothing)
        if trick > TALON or not convention_of(self.rules).talon_sets_suit:
            return tables
        # First hand plays first to both of the talon's tricks, and leads the third.
        tables = replace(tables, turn=np.zeros_like(self.turn))
        if trick == TALON:
            return tables
        card = self.talon[trick]
        return replace(
            tables,
            seen=self.seen | card,
            led=_suits_of(card),
            to_beat=card if self.rules.players > SEATS else nothing,
            winner=np.full_like(self.winner, DEALER),
        )


def _suits_of(cards: Masks) -> Masks:
    return _SUITS[np.searchsorted(_SUITS, cards)]
