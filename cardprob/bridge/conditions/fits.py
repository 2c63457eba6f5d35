"""Fits and splits: what the two hands of a side hold in one suit."""

import re
from collections.abc import Sequence
from itertools import combinations, product

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.meanings import both_suits, denied_if_said, length, misread
from cardprob.bridge.conditions.statements import Condition, Seats
from cardprob.bridge.pack import SUITS, THEY, THIRTEEN, WE, Seat
from cardprob.core.cards import Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match
from cardprob.core.logic import And, Not, any_of

_USUAL_FIT, _SHORTEST_FIT = 8, 6
_SIZES_WITHOUT_A_UNIT = range(7, 10)  # "9+ fit" counts cards, and "12+ fit" points.


def fit(match: Match, seats: Seats) -> Condition | None:
    """A fit of n cards is n or more, unless "exactly" is said. A 5-3 fit is either way round."""
    found = _fit(match, _side(seats), _suits(match))
    return found and denied_if_said(match, found)


def fit_in_both(match: Match, seats: Seats) -> Condition | None:
    """As in "a fit in both majors" or "a fit in spades and hearts"."""
    fits = [_fit(match, _side(seats), (suit,)) for suit in both_suits(match)]
    return And(tuple(filter(None, fits))) if all(fits) else None


def fit_in_only_one(match: Match, seats: Seats) -> Condition | None:
    """As in "a fit in hearts but not in spades"."""
    groups = _suits(match), s.suits_named(match["other"])
    found, denied = (_fit(match, _side(seats), suits) for suits in groups)
    return And((found, Not(denied))) if found and denied else None


def double_fit(match: Match, seats: Seats) -> Condition:
    fits = [length(_side(seats), suit, _USUAL_FIT, NO_LIMIT) for suit in SUITS]
    return denied_if_said(match, any_of([And(pair) for pair in combinations(fits, 2)]))


def split(match: Match, seats: Seats) -> Condition | None:
    """As in "spades break 3-2", which is said of East and West, or "we have 4-4 in spades"."""
    splits = [s.AMOUNTS.numbers(each) for each in _listed(match["size"])]
    rises = any(first < second for first, second in splits)
    if match.groupdict().get("breaks"):
        seats = THEY
    elif match.start("where") == 0 and not rises:
        raise InputError(
            "Say whose split “{text}” is: write “we have” or “they have” before it.", text=match[0]
        )
    elif len(seats) == 1 or rises:
        return None  # A range.
    if any(sum(lengths) > THIRTEEN for lengths in splits):
        return None
    if match.groupdict().get("or_better"):  # More evenly.
        total, longest = sum(splits[-1]), max(splits[-1])
        splits += [[n, total - n] for n in range((total + 1) // 2, longest)]
    found = _divided(seats, _suits(match), splits)
    return Not(found) if match.groupdict().get("no") else found


def _side(seats: Seats) -> Seats:
    return WE if seats[0] in WE else THEY


def _fit(match: Match, side: Seats, suits: tuple[Suit, ...]) -> Condition | None:
    said = match.groupdict()
    size = said.get("size")
    if size and all(ways := [*map(_two_lengths, _listed(size))]):
        return _divided(side, suits, [*filter(None, ways)], or_longer=bool(said.get("or_better")))
    if size and len(re.findall(r"\d-\d", size)) > 1:
        return None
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
        return And(tuple(length(side, suit, 0, most) for suit in suits))
    return any_of([length(side, suit, least, most) for suit in suits])


def _suits(match: Match) -> tuple[Suit, ...]:
    said = match.groupdict()
    where = said.get("where") or said.get("where_after")
    return s.suits_named(where) if where else SUITS


def _listed(sizes: str) -> list[str]:
    return re.split(f",?{s.OR}|, ", sizes, flags=re.IGNORECASE)


def _two_lengths(size: str) -> tuple[int, int] | None:
    """The lengths of "5-3" or "3-5"; None for a range such as "8-9" or "0-5"."""
    if not re.match(f"(?:an? )?{s.AMOUNTS.dashed}", size, re.IGNORECASE):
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


def _divided(
    side: Seats, suits: Sequence[Suit], splits: Sequence[Sequence[int]], *, or_longer: bool = False
) -> Condition:
    def holds(suit: Suit, seat: Seat, n: int) -> Condition:
        return length((seat,), suit, n, NO_LIMIT if or_longer else n)

    ways = dict.fromkeys(tuple(way) for lengths in splits for way in (lengths, lengths[::-1]))
    return any_of(
        [And(tuple(map(holds, [suit] * 2, side, way))) for suit, way in product(suits, ways)]
    )
