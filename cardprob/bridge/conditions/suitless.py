"""Finds the suit that a player has left unsaid, as in "partner has 3-card support"."""

from collections.abc import Mapping, Sequence

from cardprob.bridge.conditions.statements import (
    Amount,
    Condition,
    Seats,
    Shape,
    Suitless,
    longest_is,
    terms,
)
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

    Failing that it is the longest suit of the hand, whether that is in sight or not.
    """
    if isinstance(condition, And | Or):
        around = [condition, *around] if isinstance(condition, And) else around
        return type(condition)(tuple(with_suits(term, hands, around) for term in condition.terms))
    if isinstance(condition, Not):
        return Not(with_suits(condition.term, hands, around))
    if not isinstance(condition, Suitless):
        return condition
    amount, owners = condition.amount, condition.owners
    for each in around:
        if suits := {_long_suit(term, owners) for term in terms(each)} - {None}:
            return _in_the_only(suits, condition)
        for choice in (term.terms for term in terms(each) if isinstance(term, Or)):
            ways = [(way, suit) for way in choice if (suit := _long_suit(way, owners))]
            if len(ways) == len(choice):  # As in "a five-card major".
                return Or(tuple(And((way, amount.within(suit))) for way, suit in ways))
    if (suits := _longest_in_sight(hands, owners)) or owners[1:]:
        return _in_the_only(suits, condition)
    return Or(tuple(And((longest_is(suit, *owners), amount.within(suit))) for suit in SUITS))


def _in_the_only(suits: set[Suit | None], statement: Suitless) -> Amount:
    if len(suits) != 1 or not (suit := suits.pop()):
        raise InputError(
            "It is not clear which suit “{text}” is about. Add it, as in “{text} in spades”.",
            text=statement.text,
        )
    return statement.amount.within(suit)


def _long_suit(term: Condition, owners: Seats) -> Suit | None:
    """The suit that a statement gives as long, if it does."""
    if isinstance(term, Shape) and term.seats == owners:
        return term.opens or term.longest
    if isinstance(term, Amount) and {*owners} <= {*term.seats} and term.least >= _LONG:
        return term.measure.suit if term.measure == Measure(Kind.CARDS, term.measure.suit) else None
    return None


def _longest_in_sight(hands: Mapping[Seat, Hand], owners: Seats) -> set[Suit | None]:
    if not all(hands.get(seat) for seat in owners):
        return set()
    lengths = {suit: sum(len(hands[seat].holding(suit)) for seat in owners) for suit in SUITS}
    return {suit for suit in SUITS if lengths[suit] == max(_LONG, *lengths.values())}
