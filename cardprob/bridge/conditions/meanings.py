"""What each kind of phrase says of given seats. None means: try a shorter phrase."""

import re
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
    longest_is,
    pattern_of,
    shapes_with,
)
from cardprob.bridge.measures import LENGTH, Kind, Measure
from cardprob.bridge.notation import read_hand, suit_named
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Rank, Suit
from cardprob.core.errors import InputError
from cardprob.core.grammar.amounts import NO_LIMIT
from cardprob.core.grammar.phrasebook import Match, named
from cardprob.core.logic import And, Not, Or, any_of
from cardprob.core.text import word

_SHORTEST_SUIT_OF_A_SIDE = 7  # "We have a five-card major" is not about the two hands together.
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
    if re.search(word(*s.SHORT_NAMES), match["range"], re.IGNORECASE):
        one_seat(match, seats)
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
    suit = suit_named(match["suit"]) if match["suit"] else None
    return Amount(seats, replace(s.unit_named(match["unit"]), suit=suit), 1, NO_LIMIT)


def all_four(match: Match, seats: Seats) -> Condition:
    return Amount(seats, s.unit_named(match["unit"]), len(SUITS), len(SUITS))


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
    if least < _SHORTEST_SUIT_OF_A_SIDE:
        one_seat(match, seats)
    suits = s.suits_named(where) if where else SUITS
    return denied_if_said(match, any_of([length(seats, suit, least, most) for suit in suits]))


def short_suit(match: Match, seats: Seats) -> Condition:
    cards, (suit,) = _length_named(match["short"]), s.suits_named(match["suit"])
    return denied_if_said(match, length(one_seat(match, seats), suit, cards, cards))


def short_honour(match: Match, seats: Seats) -> Condition | None:
    """As in "singleton king of spades"."""
    (suit,), cards = s.suits_named(match["suit"]), _length_named(match["short"])
    honour = Amount(one_seat(match, seats), replace(s.unit_named(match["honour"]), suit=suit), 1, 1)
    return And((honour, length(seats, suit, cards, cards))) if cards else None


def cards_by_name(match: Match, seats: Seats) -> Condition:
    """As in "the ace of spades", "the ace and king of spades" or "no ace or king of spades"."""
    named_ranks = (
        s.unit_named(n).ranks for n in re.findall(s.HONOUR, match["honour"], re.IGNORECASE)
    )
    ranks = frozenset[Rank]().union(*named_ranks)
    measure = Measure(Kind.CARDS, s.suits_named(match["suit"])[0], ranks)
    if match["no"]:
        if " and " in match["honour"].lower():
            raise _none_or_not_both(match)
        return Amount(seats, measure, 0, 0)
    either = re.search(s.OR, match["honour"], re.IGNORECASE)
    return Amount(seats, measure, *(1, NO_LIMIT) if either else (len(ranks), len(ranks)))


def cards_by_letter(match: Match, seats: Seats) -> Condition:
    """As in "AQ of spades"."""
    return _all_or_none(match, seats, suit_named(match["suit"]).symbol + match["honour"])


def both_suits(match: Match) -> tuple[Suit, ...]:
    """Those of "both majors", or of "spades and hearts". A denial of them is unclear."""
    if match["no"]:
        raise _none_or_not_both(match)
    if match["pair"]:
        return named(match["pair"], s.PAIRS)
    return s.suits_named(match["one"]) + s.suits_named(match["other"])


def _none_or_not_both(match: Match) -> InputError:
    return InputError(
        "“{text}” may deny each of the two, or only both together. Say each by itself.",
        text=match[0],
    )


def exact_holding(match: Match, seats: Seats) -> Condition | None:
    """A singleton king; or ♠Kxx, in which each x is a nine or lower."""
    return _exactly(match, seats, match["cards"])


def holding_in_a_suit(match: Match, seats: Seats) -> Condition | None:
    """As in "Qxx in spades"."""
    return _exactly(match, seats, suit_named(match["suit"]).symbol + match["holding"])


def _exactly(match: Match, seats: Seats, holding: str) -> Condition | None:
    held = read_hand(re.sub("[tT]", "10", re.sub("[xхXХ]", "", holding)))
    suit, ranks = next(iter(held)).suit, frozenset(card.rank for card in held)
    small = len(re.findall("[xх]", holding, re.IGNORECASE))
    cards = len(ranks) + small if small else _length_named(match["short"])
    if not small and match["short"].lower() == "bare":
        cards = len(ranks)
    if cards < len(ranks):
        return None
    if not small:
        one_seat(match, seats)
    others = frozenset(rank for rank in Rank if rank > Rank.NINE and small) - ranks
    counts = {ranks: len(ranks), frozenset(Rank): cards} | ({others: 0} if others else {})
    return And(tuple(Amount(seats, Measure(Kind.CARDS, suit, r), n, n) for r, n in counts.items()))


def unclear_card(match: Match, _seats: Seats) -> Condition:
    raise InputError("“{text}” may name cards or a length. Write cards as ♠A2.", text=match[0])


def _length_named(text: str) -> int:
    return named(text, dict(enumerate(s.GUARDS)))


def named_cards(match: Match, seats: Seats) -> Condition:
    return _all_or_none(match, seats, match["cards"])


def _all_or_none(match: Match, seats: Seats, holding: str) -> Condition:
    cards = read_hand(re.sub("[tT]", "10", holding))  # In a condition, a Latin T is always a ten.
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
    shapes = shapes_with(parts, in_any_order="=" not in text)
    return Shape(one_seat(match, seats), shapes, text if "=" in text else "-".join(parts))


def extreme(match: Match, seats: Seats) -> Condition:
    (least, most), pick = stated_range(match), max if match["longest"] else min
    name = "longest" if match["longest"] else "shortest"
    shape = _shape(match, seats, name, lambda shape: least <= pick(shape) <= most)
    return replace(shape, bounds=(least, most))


def longest_suit(match: Match, seats: Seats) -> Condition:
    return longest_is(suit_named(match["suit"]), *one_seat(match, seats))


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
