"""Puts a player's statements into the one kind that can be counted."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardprob.core import counting
from cardprob.core.cards import Card, Suit
from cardprob.core.counting import Count
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or, substitute
from cardprob.preferans.odds.events.statements import (
    AsDealt,
    Breaks,
    Event,
    Guarded,
    Has,
    Holds,
    Length,
    Statement,
    Trait,
    Who,
)
from cardprob.preferans.rules.pack import NO_CARDS, PACK, SUITS, Hand

# The two hidden hands, as the counting engine numbers them.
LEFT_HAND, RIGHT_HAND = HIDDEN_HANDS = (0, 1)
_NEVER: counting.Event = Or(())


@dataclass(frozen=True)
class Meanings:
    own: Hand
    played: tuple[Hand, Hand]
    as_dealt: bool = False
    # Cards among `own` that the speaker has not seen. What he says may be false, but is no slip.
    unseen_talon: Hand = NO_CARDS
    face_down: int = 0  # So many of the other cards lie in the talon, and in neither hand.

    def of(self, event: Event) -> counting.Event:
        return substitute(event, self._statement)

    def _statement(self, statement: Statement) -> counting.Event:
        if isinstance(statement, AsDealt):
            return replace(self, as_dealt=True).of(statement.event)
        if isinstance(statement, Has):
            return self._has(statement)
        if isinstance(statement, Breaks):
            return self._breaks(statement)
        if isinstance(statement, Guarded):
            return Or(tuple(self._guarded(hand, statement) for hand in HIDDEN_HANDS))
        together = Or(tuple(self._all(hand, statement.cards) for hand in HIDDEN_HANDS))
        return together if statement.together else Not(together)

    def _has(self, has: Has) -> counting.Event:
        left = substitute(has.traits, lambda trait: self._trait(LEFT_HAND, trait))
        right = substitute(has.traits, lambda trait: self._trait(RIGHT_HAND, trait))
        meanings: dict[Who, counting.Event] = {
            Who.LEFT: left,
            Who.RIGHT: right,
            Who.EITHER: Or((left, right)),
            Who.EACH: And((left, right)),
            Who.NEITHER: Not(Or((left, right))),
        }
        return meanings[has.who]

    def _trait(self, hand: int, trait: Trait) -> counting.Event:
        if isinstance(trait, Length):
            suits = [trait.suit] if trait.suit else SUITS
            return Or(
                tuple(self._count(hand, self._suit(s), trait.least, trait.most) for s in suits)
            )
        if isinstance(trait, Holds):
            return self._all(hand, trait.cards)
        if isinstance(trait, Guarded):
            return self._guarded(hand, trait)
        others = [card for card in self._suit(trait.suit) if card not in trait.cards]
        lower = [c for c in others if all(c.rank < named.rank for named in trait.cards)]
        return And(
            (
                self._all(hand, trait.cards),
                self._count(hand, lower, trait.small, trait.small),
                self._count(hand, set(others) - set(lower), 0, 0),
            )
        )

    def _guarded(self, hand: int, guarded: Guarded) -> counting.Event:
        suit = self._suit(next(iter(guarded.cards)).suit)
        lengths = Or(tuple(self._count(hand, suit, n, n) for n in guarded.lengths))
        return And((self._all(hand, guarded.cards), lengths))

    def _breaks(self, breaks: Breaks) -> counting.Event:
        suit, first, second = self._suit(breaks.suit), breaks.first, breaks.second
        if not 0 <= len(suit) - first - second <= self.face_down:
            unseen = len(suit) + len(self.unseen_talon.holding(breaks.suit))
            if 0 <= unseen - first - second <= len(self.unseen_talon):
                return _NEVER
            raise InputError(
                "{suit} cannot be split {first}-{second}: the defenders have {n}.",
                suit=breaks.suit,
                first=first,
                second=second,
                n=unseen,
            )
        lefts = [first] if breaks.by_side else [first, second]
        ways: list[counting.Event] = [self._count(LEFT_HAND, suit, n, n) for n in lefts]
        if self.face_down:  # Then left's length does not settle right's.
            rights = [self._count(RIGHT_HAND, suit, n, n) for n in (second, first)]
            ways = list(map(And, zip(ways, rights, strict=False)))
        return Or(tuple(ways))

    def _all(self, hand: int, cards: Hand) -> Count:
        for card in cards - self.unseen_talon:
            if card in self.own:
                raise InputError("{card} is your own card.", card=card)
            if card not in self._suit(card.suit):
                raise InputError("{card} has been played.", card=card)
        return self._count(hand, cards - self.unseen_talon, len(cards), len(cards))

    def _suit(self, suit: Suit) -> list[Card]:
        gone = {*self.own} if self.as_dealt else {*self.own, *self.played[0], *self.played[1]}
        return [card for card in PACK if card.suit is suit and card not in gone]

    def _count(self, hand: int, cards: Iterable[Card], least: int, most: int) -> Count:
        """Cards that he has played are his for certain, and so lower the numbers asked."""
        lot = frozenset(cards)
        shown = len(lot.intersection(self.played[hand]))
        return Count(hand, lot.difference(*self.played), least - shown, most - shown)
