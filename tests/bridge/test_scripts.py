"""The syntax of `dealer`, against the same arithmetic in plain Python."""

import random
from fractions import Fraction
from math import fmod

import pytest

from cardprob.bridge import Known, Seat, read_condition
from cardprob.bridge.pack import PACK, SUITS
from cardprob.core.errors import InputError
from tests.bridge.answers import fraction
from tests.bridge.test_conditions import ending, losers, points, shape

COUNTS = {
    "hcp": points,
    "losers": losers,
    "controls": lambda cards: sum(max(card.rank - 12, 0) for card in cards),
    "c13": lambda cards: sum({14: 6, 13: 4, 12: 2, 11: 1}.get(card.rank, 0) for card in cards),
    "tens": lambda cards: sum(card.rank == 10 for card in cards),
    "pt3": lambda cards: sum(card.rank == 13 for card in cards),
    **{f"top{n}": lambda cards, n=n: sum(c.rank > 14 - n for c in cards) for n in range(2, 6)},
}
SHAPE_LISTS = {
    "any 4333 + any 4432 - 4xxx": lambda s: sorted(s)[1:] in ([3, 3, 4], [3, 4, 4]) and s[0] != 4,
    "xxxx - any 0xxx - any 1xxx": lambda s: min(s) > 1,
    "x5xx + any 44xx": lambda s: s[1] == 5 or s.count(4) > 1,
}
SIGNS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    ">=": lambda a, b: a >= b,
    "<": lambda a, b: a < b,
    "==": lambda a, b: a == b,
    "!=": lambda a, b: a != b,
    "&&": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
}


def call(rng, seats):
    seat, suit, card = rng.choice(seats), rng.choice(SUITS), rng.choice(PACK)
    (name, count), (listed, fits) = (rng.choice([*d.items()]) for d in (COUNTS, SHAPE_LISTS))
    who, where = seat.name.lower(), suit.name.lower()
    text, value = rng.choice(
        [
            (f"{name}({who})", count),
            (f"{name}({who}, {where})", lambda held: count([c for c in held if c.suit == suit])),
            (f"{where}({who})", lambda held: sum(c.suit == suit for c in held)),
            (f"hascard({who}, {str(card).upper()})", lambda held: card in held),
            (f"shape({who}, {listed})", lambda held: fits(shape(held))),
        ]
    )
    return text, lambda deal: int(value(deal[seat]))


def expression(rng, seats, depth=3):
    """A text, and its value in a deal."""
    if not depth:
        n = rng.randrange(5)
        return call(rng, seats) if rng.random() < 0.75 else (str(n), lambda _: n)
    (a, first), (b, second), (c, third) = (
        expression(rng, seats, rng.randrange(depth)) for _ in range(3)
    )
    sign = rng.choice([*SIGNS])
    return rng.choice(
        [
            *[(f"({a} {sign} {b})", lambda deal: SIGNS[sign](first(deal), second(deal)))] * 6,
            (f"({a} ? {b} : {c})", lambda deal: second(deal) if first(deal) else third(deal)),
            (f"(!{a})", lambda deal: not first(deal)),
            (f"(({a} - 3) / 2)", lambda deal: int((first(deal) - 3) / 2)),
            (f"(({a} - 3) % 2)", lambda deal: fmod(first(deal) - 3, 2)),
        ]
    )


def open_question(seed, places, seats):
    """One that is true of some deals of an ending, and not of all."""
    rng = random.Random(seed)
    hands, deals = ending(rng, places)
    while True:
        text, value = expression(rng, seats)
        if 0 < (hits := sum(bool(value(deal)) for deal in deals)) < len(deals):
            return Known(hands), read_condition(text), Fraction(hits, len(deals))


@pytest.mark.pyodide
@pytest.mark.parametrize("seed", range(20))
def test_any_expression_is_counted_exactly(seed):
    known, event, chance = open_question(seed, (0, 4, 0, 4), [*Seat])
    assert fraction(known.chance(event)) == chance


@pytest.mark.parametrize("seed", range(5))
def test_any_expression_is_sampled(seed):
    known, event, chance = open_question(seed, (2, 1, 1, 2), [*Seat])
    sampled = known.sample(event, size=2000).result().chance
    assert abs(sampled.value - chance) <= 2 * sampled.margin


@pytest.mark.parametrize(
    "text",
    [
        "hcp(north)>=12 and hearts(north)>=5",
        "condition 11 < HCP( North ) && !(heart(north) < 5)",
        "c13(north) > 11 + controls(north) and 2 * hearts(north) / 3 > 1 + 1",
        "# An opening\ngenerate 1000 dealer west\nlong = hearts(north) >= 5 // Or more\n"
        'action average "a # (north) x = 1" hcp(south), printall\n'
        "/* Then\nthis */ condition long && hcp(north) >= 12 produce 10",
    ],
)
def test_twelve_points_and_five_hearts(text):
    assert Known().chance(read_condition(text)).count == 38_863_463_355


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("not hcp(north) >= 12", "would not read"),
        ("12 <= hcp(north) <= 14", "would not read"),
        ("hcp(north) >= 12 hearts(north) >= 5", "Put “and” or “or” before “hearts"),
        ("hcp(north) >= 12 and a fit", "“a” is not defined"),
        ("hcp(north) >=", "not finished"),
        ("(hcp(north) > 1", "not closed"),
        ("hcp(north > 1", "not closed"),
        ("hcp(n) > 1", "not understood"),
        ("hascard(north, 1S)", "not understood"),
        ("hearts(north, spades)", "not understood"),
        ("shape(north, 4444)", "No hand of 13"),
        ("tricks(south, spades) > 9", "“tricks” is not known"),
        ("hcp(north) / hearts(north) > 1", "divisor"),
        ("predeal south SAQ condition hcp(north) > 1", "hands in sight"),
        ("action printall pointcount 1 1 1 1 condition hcp(north) > 1", "4-3-2-1"),
        ("strong = hcp(north) > 15", "no condition"),
        ("(" * 20 + "hcp(north)", "no deeper"),
        ("1 ? " * 20 + "hcp(north)", "no deeper"),
        ("hcp(north)" + " + 1" * 200, "operations"),
        ("a0 = hcp(north) " + " ".join(f"a{n + 1} = a{n} + a{n}" for n in range(40)), "operations"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_condition(text)
