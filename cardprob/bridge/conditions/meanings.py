"""What each kind of phrase says of given seats. None means: try a shorter phrase."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.statements import (
    BALANCED,
    SEMI_BALANCED,
    SHAPES,
    Amount,
    Condition,
    Lengths,
    Seats,
    Shape,
    pattern_of,
)
from cardprob.bridge.measures import LENGTH, Kind, Measure
from cardprob.bridge.notation import read_hand, suit_named
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match, named
from cardprob.core.logic import And, Not, Or

# A small number that is no shape, and that no unit or suit of its own follows.
_SMALL = r"\s*(?!4-4|5-[45]|6-[456]|7-[456])[0-7](?:\+|-[0-9])?(?![-+=\w])"
_LENGTH_NEXT = rf"{_SMALL}(?!\s*(?:{s.UNIT}|{s.CARDS}|{s.SUIT}(?!{_SMALL})))"


def misread(text: str) -> InputError:
    return InputError(
        "“{text}” is not understood. "
        "Write as in “North balanced 15-17”, “we have 8+ spades” or “West has ♠K”.",
        text=text[:30],
    )


def denied_if_said(match: Match, condition: Condition) -> Condition:
    return Not(condition) if match["no"] else condition


def one_seat(match: Match, seats: Seats) -> tuple[Seat]:
    if len(seats) > 1:
        raise InputError("“{text}” can be said of one hand only.", text=match[0])
    return (seats[0],)


def length(seats: Seats, suit: Suit, least: int, most: int) -> Amount:
    return Amount(seats, Measure(Kind.CARDS, suit), least, most)


def stated_range(match: Match) -> tuple[int, int]:
    least, most = s.AMOUNTS.bounds(match["range"])
    if not least <= most or least >= NO_LIMIT:
        raise misread(match[0])
    return least, most


def amount(match: Match, seats: Seats) -> Condition | None:
    said = match.groupdict()
    measure = Measure(Kind.CARDS if said.get("suit") else Kind.POINTS)
    measure = s.unit_named(said["unit"]) if said.get("unit") else measure
    suit = suit_named(said["suit"]) if said.get("suit") else None
    least, most = s.AMOUNTS.bounds(match["range"])
    if _are_points(match, seats, measure, least if most == NO_LIMIT else most):
        return None
    if said.get("tail"):
        if least != most:
            return None
        return Amount(
            seats, replace(measure, suit=suit), *s.AMOUNTS.bounds(f"{least} {said['tail']}")
        )
    return Amount(seats, replace(measure, suit=suit), *stated_range(match))


def _are_points(match: Match, seats: Seats, measure: Measure, highest: int) -> bool:
    """In "15-17 spades 5+" the first range is of points, and the suit has the second."""
    if measure == LENGTH and highest > THIRTEEN:
        return True
    if measure.kind is Kind.POINTS or len(seats) > 1 or match.start("range") > match.start():
        return False
    unlikely = 11 if measure.kind in (Kind.LOSERS, Kind.LOOSE_LOSERS) else 9
    is_range = not re.fullmatch(s.NUMBER, match["range"], re.IGNORECASE)
    rest = match.string[match.end() :]
    return highest >= unlikely and is_range and bool(re.match(_LENGTH_NEXT, rest, re.IGNORECASE))


def some(match: Match, seats: Seats) -> Condition:
    return Amount(seats, s.unit_named(match["unit"]), 1, NO_LIMIT)


def either_length(match: Match, seats: Seats) -> Condition:
    suit, lengths = suit_named(match["suit"]), match.group("one", "other")
    return Or(tuple(length(seats, suit, n, n) for n in map(s.number_named, lengths)))


def long_suit(match: Match, seats: Seats) -> Condition | None:
    """As in "a five-card major" or "no 6+ suit"."""
    where, (least, most) = match.groupdict().get("where"), s.size_named(match["size"])
    highest = least if most == NO_LIMIT else most
    counts_cards = re.search(s.CARDS, match["size"], re.IGNORECASE)
    if least > most or (highest >= 10 and not counts_cards and not match["size"].isdecimal()):
        return None  # Points.
    # "5-5 major" is about two suits, and "at most a four-card major" may be.
    if s.AMOUNTS.numbers(match["size"]) == [least, least] or (most < NO_LIMIT and not least):
        raise misread(match[0])
    suits = s.suits_named(where) if where else SUITS
    return denied_if_said(match, Or(tuple(length(seats, suit, least, most) for suit in suits)))


def short_suit(match: Match, seats: Seats) -> Condition:
    cards = _length_named(match["short"])
    return denied_if_said(match, length(seats, suit_named(match["suit"]), cards, cards))


def short_honour(match: Match, seats: Seats) -> Condition | None:
    """As in "singleton king of spades"."""
    suit, cards = suit_named(match["suit"]), _length_named(match["short"])
    honour = Amount(seats, replace(s.unit_named(match["honour"]), suit=suit), 1, 1)
    return And((honour, length(seats, suit, cards, cards))) if cards else None


def card_by_name(match: Match, seats: Seats) -> Condition:
    measure = replace(s.unit_named(match["honour"]), suit=suit_named(match["suit"]))
    return Amount(seats, measure, *[0 if match["no"] else 1] * 2)


def exact_holding(match: Match, seats: Seats) -> Condition | None:
    """A singleton king; or ♠Kxx, in which each x is a nine or lower."""
    held = read_hand(re.sub("[tT]", "10", re.sub("[xхXХ]", "", match["cards"])))
    suit, ranks = next(iter(held)).suit, frozenset(card.rank for card in held)
    small = len(re.findall("[xх]", match["cards"], re.IGNORECASE))
    cards = len(ranks) + small if small else _length_named(match["short"])
    if not small and match["short"].lower() == "bare":
        cards = len(ranks)
    if cards < len(ranks):
        return None
    others = frozenset(rank for rank in Rank if rank > Rank.NINE and small) - ranks
    counts = {ranks: len(ranks), frozenset(Rank): cards} | ({others: 0} if others else {})
    return And(tuple(Amount(seats, Measure(Kind.CARDS, suit, r), n, n) for r, n in counts.items()))


def unclear_card(match: Match, _seats: Seats) -> Condition:
    raise InputError("“{text}” may name cards or a length. Write cards as ♠A2.", text=match[0])


def _length_named(text: str) -> int:
    return named(text, dict(enumerate(s.SHORT_NAMES)))


def named_cards(match: Match, seats: Seats) -> Condition:
    # In a condition, a Latin T is always a ten.
    cards = read_hand(re.sub("[tT]", "10", match["cards"]))
    measure = Measure(Kind.CARDS, next(iter(cards)).suit, frozenset(card.rank for card in cards))
    held = 0 if match["no"] else len(cards)
    return Amount(seats, measure, held, held)


def _shape(match: Match, seats: Seats, name: str, fits: Callable[[Lengths], bool]) -> Shape:
    seat = one_seat(match, seats)
    if not (shapes := frozenset(filter(fits, SHAPES))):
        raise InputError("No hand of 13 cards is “{text}”.", text=match[0])
    return Shape(seat, shapes, name)


def pattern(match: Match, seats: Seats) -> Condition:
    text = match[0].lower().replace("х", "x")
    parts = re.findall(r"\d+|x" if "-" in text or "=" in text else ".", text)
    parts += ["x"] * (len(SUITS) - len(parts))
    given = {suit: int(part) for suit, part in enumerate(parts) if part != "x"}
    if "=" in text:
        return _shape(match, seats, text, lambda shape: all(shape[i] == given[i] for i in given))
    wanted = Counter(given.values())
    return _shape(match, seats, "-".join(parts), lambda shape: wanted <= Counter(shape))


def extreme(match: Match, seats: Seats) -> Condition:
    (least, most), pick = stated_range(match), max if match["longest"] else min
    name = "longest" if match["longest"] else "shortest"
    shape = _shape(match, seats, name, lambda shape: least <= pick(shape) <= most)
    return replace(shape, bounds=(least, most))


def balanced(match: Match, seats: Seats) -> Condition:
    shape = balanced_shape(match, seats, semi=bool(match["semi"]))
    return Not(shape) if match["un"] else shape


def balanced_shape(match: Match, seats: Seats, *, semi: bool = False) -> Shape:
    name, patterns = ("semi-balanced", SEMI_BALANCED) if semi else ("balanced", BALANCED)
    return _shape(match, seats, name, lambda shape: pattern_of(shape) in patterns)


def shortness(match: Match, seats: Seats) -> Condition:
    if match["other"]:
        shape = replace(
            _shape(match, seats, "shortest", lambda shape: min(shape) <= 1), bounds=(0, 1)
        )
    else:
        cards = _length_named(match["short"])
        shape = _shape(match, seats, f"{cards}-x-x-x", lambda shape: cards in shape)
    return denied_if_said(match, shape)
