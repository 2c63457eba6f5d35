"""Fits and splits: what the two hands of a side hold in one suit."""

import re
from itertools import product

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.meanings import denied_if_said, length, misread
from cardprob.bridge.conditions.statements import Condition, Seats
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match
from cardprob.core.logic import And, any_of

_WE, _THEY = (Seat.NORTH, Seat.SOUTH), (Seat.EAST, Seat.WEST)
_USUAL_FIT, _SHORTEST_FIT = 8, 6
_SIZES_WITHOUT_A_UNIT = range(7, 10)  # "9+ fit" counts cards, and "12+ fit" points.


def fit(match: Match, seats: Seats) -> Condition | None:
    """A fit of n cards is n or more, unless "exactly" is said. A 5-3 fit is either way round."""
    side, size = _WE if seats[0] in _WE else _THEY, match.groupdict().get("size")
    suits = _suits(match)
    if size and (lengths := _two_lengths(size)):
        return denied_if_said(match, _divided(side, suits, lengths))
    least, most = s.size_named(size) if size else (_USUAL_FIT, NO_LIMIT)
    if size and not _counts_cards(match, least, most):
        return None
    if least > most:
        raise misread(match[0])
    if (least if most == NO_LIMIT else most) < _SHORTEST_FIT:
        raise InputError(
            "A fit counts the cards of both hands, so “{text}” is too short. "
            "For one hand, write as in “North has 3+ spades”.",
            text=match[0],
        )
    if not least and len(suits) > 1:  # "At most an 8-card fit" is about the longest.
        return denied_if_said(match, And(tuple(length(side, suit, 0, most) for suit in suits)))
    return denied_if_said(match, any_of([length(side, suit, least, most) for suit in suits]))


def double_fit(match: Match, seats: Seats) -> Condition:
    side = _WE if seats[0] in _WE else _THEY
    fits = [length(side, suit, _USUAL_FIT, NO_LIMIT) for suit in SUITS]
    pairs = [And((one, other)) for n, one in enumerate(fits) for other in fits[n + 1 :]]
    return denied_if_said(match, any_of(pairs))


def split(match: Match, seats: Seats) -> Condition | None:
    """As in "spades break 3-2", which is said of East and West, or "we have 4-4 in spades"."""
    first, second = s.AMOUNTS.numbers(match["size"])
    if match.groupdict().get("breaks"):
        seats = _THEY
    elif match.start("where") == 0 and first >= second:
        raise InputError(
            "Say whose split “{text}” is: write “we have” or “they have” before it.", text=match[0]
        )
    elif len(seats) == 1 or first < second:
        return None  # A range.
    if first + second > THIRTEEN:
        return None
    return _divided(seats, _suits(match), (first, second))


def _suits(match: Match) -> tuple[Suit, ...]:
    said = match.groupdict()
    where = said.get("where") or said.get("where_after")
    return s.suits_named(where) if where else SUITS


def _two_lengths(size: str) -> tuple[int, int] | None:
    """The lengths of "5-3" or "3-5"; None for a range such as "8-9" or "0-5"."""
    if not re.match(s.AMOUNTS.dashed, size, re.IGNORECASE):
        return None
    first, second = s.AMOUNTS.numbers(size)[:2]
    is_two_hands = first >= second or (first >= 2 and second <= _SHORTEST_FIT)
    return (first, second) if is_two_hands and first + second <= THIRTEEN else None


def _counts_cards(match: Match, least: int, most: int) -> bool:
    size = match["size"]
    if least > THIRTEEN or THIRTEEN < most < NO_LIMIT:
        return False
    if re.search(s.CARDS, size, re.IGNORECASE) or re.fullmatch(s.NUMBER, size, re.IGNORECASE):
        return True
    if match.groupdict().get("where") and match.start("where") > match.start("size"):
        return least in _SIZES_WITHOUT_A_UNIT or least == 10
    return least in _SIZES_WITHOUT_A_UNIT and most in (least, NO_LIMIT) and size[0] != "<"


def _divided(side: Seats, suits: tuple[Suit, ...], lengths: tuple[int, int]) -> Condition:
    ways = dict.fromkeys([lengths, lengths[::-1]])
    return any_of(
        [
            And(tuple(length((seat,), suit, n, n) for seat, n in zip(side, way, strict=True)))
            for suit, way in product(suits, ways)
        ]
    )
