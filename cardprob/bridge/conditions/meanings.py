"""What each kind of phrase says of given seats. None turns a phrase down for a shorter one."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cardprob.bridge.conditions import spellings as s
from cardprob.bridge.conditions.statements import (
    BALANCED,
    NO_LIMIT,
    SEMI_BALANCED,
    SHAPES,
    Amount,
    Condition,
    Lengths,
    Shape,
    pattern_of,
)
from cardprob.bridge.measures import LENGTH, Kind, Measure
from cardprob.bridge.notation import read_hand, suit_named
from cardprob.bridge.pack import SUITS, THIRTEEN, Seat
from cardprob.core.cards import Rank
from cardprob.core.errors import InputError
from cardprob.core.logic import And, Not, Or

Match = re.Match[str]
Seats = tuple[Seat, ...]

_SIDES = (Seat.NORTH, Seat.SOUTH), (Seat.EAST, Seat.WEST)


def misread(text: str, at: int) -> InputError:
    return InputError(
        "“{text}” at position {at} is not understood. "
        "Write as in “North balanced 15-17”, “we have 8+ spades” or “West has ♠K”.",
        text=text[:30],
        at=at + 1,
    )


def _range(match: Match) -> tuple[int, int]:
    least, most = s.range_named(match["range"])
    if not least <= most or least >= NO_LIMIT:
        raise misread(match[0], match.start())
    return least, most


def amount(match: Match, seats: Seats) -> Condition | None:
    said = match.groupdict()
    measure = Measure(Kind.CARDS if said.get("suit") else Kind.POINTS)
    measure = s.unit_named(said["unit"]) if said.get("unit") else measure
    suit = suit_named(said["suit"]) if said.get("suit") else None
    least, most = s.range_named(match["range"])
    if measure == LENGTH and (least > THIRTEEN or THIRTEEN < most < NO_LIMIT):
        return None  # Points, and then a suit: as in "15-17 spades 5+".
    if said.get("tail"):
        if least != most:
            return None
        return Amount(seats, replace(measure, suit=suit), *s.range_named(f"{least} {said['tail']}"))
    return Amount(seats, replace(measure, suit=suit), *_range(match))


def some(match: Match, seats: Seats) -> Condition:
    return Amount(seats, s.unit_named(match["unit"]), 1, NO_LIMIT)


def either_length(match: Match, seats: Seats) -> Condition:
    measure, lengths = Measure(Kind.CARDS, suit_named(match["suit"])), match.group("one", "other")
    return Or(tuple(Amount(seats, measure, n, n) for n in map(s.number_named, lengths)))


def in_a_major(match: Match, seats: Seats) -> Condition:
    """A five-card major may be longer."""
    suits, least = SUITS[:2] if match["major"] else SUITS[2:], s.number_named(match["n"])
    return Or(tuple(Amount(seats, Measure(Kind.CARDS, suit), least, NO_LIMIT) for suit in suits))


def fit(match: Match, seats: Seats) -> Condition:
    side = next(pair for pair in _SIDES if seats[0] in pair)
    suits, least = [suit_named(match["suit"])] if match["suit"] else SUITS, int(match["n"] or 8)
    fits = tuple(Amount(side, Measure(Kind.CARDS, suit), least, NO_LIMIT) for suit in suits)
    return Or(fits) if fits[1:] else fits[0]


def short_suit(match: Match, seats: Seats) -> Condition:
    length = _length_named(match["short"])
    short = Amount(seats, Measure(Kind.CARDS, suit_named(match["suit"])), length, length)
    return Not(short) if match["no"] else short


def card_by_name(match: Match, seats: Seats) -> Condition:
    measure = replace(s.unit_named(match["honour"]), suit=suit_named(match["suit"]))
    return Amount(seats, measure, *[0 if match["no"] else 1] * 2)


def exact_holding(match: Match, seats: Seats) -> Condition:
    """A singleton king; or ♠Kxx, in which each x is a nine or lower."""
    named = read_hand(re.sub("[tT]", "10", re.sub("[xхXХ]", "", match["cards"])))
    suit, ranks = next(iter(named)).suit, frozenset(card.rank for card in named)
    small = len(re.findall("[xх]", match["cards"], re.IGNORECASE))
    length = len(ranks) + small if small else _length_named(match["short"])
    others = frozenset(rank for rank in Rank if rank > Rank.NINE and small) - ranks
    counts = {ranks: len(ranks), frozenset(Rank): length} | ({others: 0} if others else {})
    return And(tuple(Amount(seats, Measure(Kind.CARDS, suit, r), n, n) for r, n in counts.items()))


def unclear_card(match: Match, _seats: Seats) -> Condition:
    raise InputError("“{text}” may name cards or a length. Write cards as ♠A2.", text=match[0])


def _length_named(text: str) -> int:
    return next(
        n for n, spelt in enumerate(s.SHORT_NAMES) if re.fullmatch(spelt, text, re.IGNORECASE)
    )


def named_cards(match: Match, seats: Seats) -> Condition:
    # In a condition, a Latin T is always a ten.
    cards = read_hand(re.sub("[tT]", "10", match["cards"]))
    measure = Measure(Kind.CARDS, next(iter(cards)).suit, frozenset(card.rank for card in cards))
    held = 0 if match["no"] else len(cards)
    return Amount(seats, measure, held, held)


def _shape(match: Match, seats: Seats, name: str, fits: Callable[[Lengths], bool]) -> Shape:
    place = {"text": match[0], "at": match.start() + 1}
    if len(seats) > 1:
        raise InputError("“{text}” at position {at} can be said of one hand only.", **place)
    if not (shapes := frozenset(filter(fits, SHAPES))):
        raise InputError("No hand of 13 cards is “{text}”, at position {at}.", **place)
    return Shape((seats[0],), shapes, name)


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
    (least, most), pick = _range(match), max if match["longest"] else min
    name = "longest" if match["longest"] else "shortest"
    shape = _shape(match, seats, name, lambda shape: least <= pick(shape) <= most)
    return replace(shape, bounds=(least, most))


def balanced(match: Match, seats: Seats) -> Condition:
    name, patterns = ("semi-balanced", SEMI_BALANCED) if match["semi"] else ("balanced", BALANCED)
    shape = _shape(match, seats, name, lambda shape: pattern_of(shape) in patterns)
    return Not(shape) if match["un"] else shape


def shortness(match: Match, seats: Seats) -> Condition:
    if match["other"]:
        shape = replace(
            _shape(match, seats, "shortest", lambda shape: min(shape) <= 1), bounds=(0, 1)
        )
    else:
        length = _length_named(match["short"])
        shape = _shape(match, seats, f"{length}-x-x-x", lambda shape: length in shape)
    return Not(shape) if match["no"] else shape
