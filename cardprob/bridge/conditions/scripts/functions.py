"""The functions of `dealer`, such as hcp(north) and shape(north, any 4333)."""

import re
from dataclasses import replace

from cardprob.bridge.conditions.statements import (
    Expression,
    Lengths,
    Operation,
    Quantity,
    Shape,
    shapes_with,
)
from cardprob.bridge.measures import Kind, Measure, top_cards
from cardprob.bridge.notation import read_named_cards
from cardprob.bridge.pack import RANKS, SUITS, Seat
from cardprob.core.errors import InputError

_POINTS, _CONTROLS = Measure(Kind.POINTS), Measure(Kind.CONTROLS)
_SUITS = {suit.name.lower().removesuffix("s"): suit for suit in SUITS}
_HONOURS = {
    rank.name.lower(): Measure(Kind.CARDS, None, frozenset([rank])) for rank in RANKS[4::-1]
}
# The counts that are also named pt0 to pt9. Each is a sum of measures.
_COUNTS = {
    **{name: [measure] for name, measure in _HONOURS.items()},
    **{f"top{n}": [top_cards(n)] for n in range(2, 6)},
    "c13": [_POINTS, _CONTROLS],  # An ace counts 6, a king 4, a queen 2 and a jack 1.
}
_MEASURES = {
    **_COUNTS,
    **{f"pt{n}": measures for n, measures in enumerate(_COUNTS.values())},
    **{name: [Measure(Kind.CARDS, suit)] for name, suit in _SUITS.items()},
    "hcp": [_POINTS],
    "control": [_CONTROLS],
    "loser": [Measure(Kind.LOSERS)],
}
_SHAPE = r"(?:^|([-+,]))\s*(any\s*)?([0-9x]{4})\s*"
_CARD = "(?:10|[2-9tjqka])[shdc]|[shdc](?:10|[2-9tjqka])"


def called(text: str) -> Expression:
    """The value of one whole call."""
    written, _, inside = text.removesuffix(")").partition("(")
    name = written.strip().lower().removesuffix("s")
    compass, _, rest = (part.strip() for part in inside.lower().partition(","))
    if name not in (*_MEASURES, "shape", "hascard"):
        raise InputError("The function “{text}” is not known here.", text=written.strip()[:30])
    if seat := Seat.__members__.get(compass.upper()):
        if name == "shape" and re.fullmatch(f"(?:{_SHAPE})+", rest):
            return Shape((seat,), _shapes(rest), " ".join(rest.split()), is_listed=True)
        if name == "hascard" and re.fullmatch(_CARD, rest):
            (card,) = read_named_cards(rest.replace("t", "10"))
            return Quantity((seat,), Measure(Kind.CARDS, card.suit, frozenset([card.rank])))
        suit = None if name in _SUITS else _SUITS.get(rest.removesuffix("s"))
        if name in _MEASURES and (suit or not rest):
            first, *more = (
                Quantity((seat,), replace(m, suit=m.suit or suit)) for m in _MEASURES[name]
            )
            return Operation("+", (first, *more)) if more else first
    raise InputError(
        "“{text}” is not understood. Write as in hcp(north), top3(south, spades), "
        "hascard(west, KS) or shape(east, any 4333 + 54xx).",
        text=text[:60],
    )


def _shapes(listed: str) -> frozenset[Lengths]:
    """Each shape of the list is added or taken away, from left to right."""
    shapes: set[Lengths] = set()
    for sign, in_any_order, pattern in re.findall(_SHAPE, listed):
        found = shapes_with(pattern, in_any_order=bool(in_any_order))
        shapes = shapes - found if sign == "-" else shapes | found
    return frozenset(shapes)
