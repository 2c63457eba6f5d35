"""Finds the suit that a player has left unsaid, as in "partner has 3-card support"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardprob.bridge.conditions.statements import Amount, Condition, Seats, Shape, Suitless, terms
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import SUITS, Hand, Seat
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or

_LONG = 4


def with_suits(
    condition: Condition, hands: Mapping[Seat, Hand], around: Sequence[Condition] = ()
) -> Condition:
    """The suit is the one that is said to be long: beside the statement, or else `around` it.

    Failing that it is the longest suit of the hand, if that is in sight.
    """
    if isinstance(condition, And | Or):
        around = [condition, *around] if isinstance(condition, And) else around
        return type(condition)(tuple(with_suits(term, hands, around) for term in condition.terms))
    if isinstance(condition, Not):
        return Not(with_suits(condition.term, hands, around))
    if not isinstance(condition, Suitless):
        return condition
    said = (_said_to_be_long(each, condition.owners) for each in around)
    suits = next(filter(None, said), None) or _longest(hands, condition.owners)
    if len(suits) != 1:
        raise InputError(
            "It is not clear which suit “{text}” is about. Add it, as in “{text} in spades”.",
            text=condition.text,
        )
    return replace(condition.amount, measure=replace(condition.amount.measure, suit=suits.pop()))


def _said_to_be_long(condition: Condition, owners: Seats) -> set[Suit]:
    found = set()
    for term in terms(condition):
        if isinstance(term, Shape) and term.seats == owners:
            found.add(term.opens)
        elif isinstance(term, Amount) and {*owners} <= {*term.seats} and term.least >= _LONG:
            found |= {suit for suit in SUITS if term.measure == Measure(Kind.CARDS, suit)}
    return {suit for suit in found if suit}


def _longest(hands: Mapping[Seat, Hand], owners: Seats) -> set[Suit]:
    if not all(hands.get(seat) for seat in owners):
        return set()
    lengths = {suit: sum(len(hands[seat].holding(suit)) for seat in owners) for suit in SUITS}
    return {suit for suit in SUITS if lengths[suit] == max(_LONG, *lengths.values())}
