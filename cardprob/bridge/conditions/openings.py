"""The common opening bids, as ranges. An answer always spells out the range that was used."""

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.meanings import balanced_shape, length, one_seat, stated_range
from cardprob.bridge.conditions.statements import SHAPES, Amount, Condition, Lengths, Seats, Shape
from cardprob.bridge.measures import Kind, Measure
from cardprob.bridge.pack import SUITS
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match
from cardprob.core.logic import And, Not, Or

_NO_TRUMP_POINTS = {1: (15, 17), 2: (20, 21)}
_ONE_OF_A_SUIT, _STRONG, _WEAK = (12, 21), (22, NO_LIMIT), (6, 10)
_PREEMPT_LENGTHS = {2: 6, 3: 7, 4: 8}
_LONG, _SHORT_MINOR = 5, 3


def no_trump(match: Match, seats: Seats) -> Condition:
    """A range next to the bid, as in "opened 1NT 12-14", replaces the usual one."""
    (level,) = s.AMOUNTS.numbers(match["level"])
    if level not in _NO_TRUMP_POINTS:
        raise _no_usual_range(match)
    points = stated_range(match) if match.groupdict().get("range") else _NO_TRUMP_POINTS[level]
    return And((balanced_shape(match, one_seat(match, seats)), _points(seats, points)))


def in_a_suit(match: Match, seats: Seats) -> Condition:
    (level,), (suit,) = s.AMOUNTS.numbers(match["level"]), s.suits_named(match["strain"])
    seats, is_strong = one_seat(match, seats), (level, suit) == (2, Suit.CLUBS)
    if match.groupdict().get("weak") and (level == 1 or is_strong):
        raise _no_usual_range(match)
    if is_strong:
        return _points(seats, _STRONG)
    if level in _PREEMPT_LENGTHS:
        cards = _PREEMPT_LENGTHS[level]
        return And((_points(seats, _WEAK), length(seats, suit, cards, cards)))
    ranges: Condition = Or(tuple(_points(seats, points) for points in _NO_TRUMP_POINTS.values()))
    opens_no_trump: Condition = And((balanced_shape(match, seats), ranges))
    return And((_points(seats, _ONE_OF_A_SUIT), shape_for(match, seats), Not(opens_no_trump)))


def shape_for(match: Match, seats: Seats) -> Condition:
    """As in "shape for 1♠": the lengths with which that suit, and no other, is opened."""
    (suit,), (seat,) = s.suits_named(match["strain"]), one_seat(match, seats)
    shapes = frozenset(shape for shape in SHAPES if _suit_opened(shape) is suit)
    return Shape((seat,), shapes, "opening", opens=suit)


def _suit_opened(shape: Lengths) -> Suit:
    """With five-card majors: the longest suit, the higher of two; but clubs with 3-3 minors."""
    cards = dict(zip(SUITS, shape, strict=True))
    if max(shape) >= _LONG:
        return max(SUITS, key=cards.__getitem__)
    clubs, diamonds = cards[Suit.CLUBS], cards[Suit.DIAMONDS]
    return Suit.CLUBS if clubs > diamonds or clubs == diamonds == _SHORT_MINOR else Suit.DIAMONDS


def unknown(match: Match, _seats: Seats) -> Condition:
    raise _no_usual_range(match)


def _points(seats: Seats, bounds: tuple[int, int]) -> Amount:
    return Amount(seats, Measure(Kind.POINTS), *bounds)


def _no_usual_range(match: Match) -> InputError:
    return InputError("“{text}” has no usual range. Give its points and lengths.", text=match[0])
