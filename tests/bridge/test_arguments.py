"""Nonsense given to a public name is refused at once, with its cause."""

import numpy as np
import pytest

from cardprob import InputError, preferans
from cardprob import bridge as b
from cardprob.bridge.lines import Line
from cardprob.bridge.measures import LENGTH

HAND, EVENT, LINE = b.read_hand("AKQ..."), b.read_condition("balanced"), b.read_line("3-2")
NORTH, SOUTH = b.read_holdings("AJ9", "xxx")

NONSENSE = [
    ("Known", ({"south": HAND},), {}, "In hands, “south”"),
    ("Known", ({"S": "AKQ..."},), {}, "of type str"),
    ("Known", ({"S": preferans.read_hand("AKQ...")},), {}, "preferans.Hand"),
    ("Known", ({"S": HAND, "N": HAND},), {}, "twice"),
    ("Known", ({}, "balanced"), {}, "given takes"),
    ("Known", ({}, preferans.read_event("left has Kd")), {}, "given takes"),
    ("Hand", (["As"],), {}, "made of cards"),
    ("best_plans", ("AJ9", "xxx"), {}, "north takes"),
    ("best_plans", ([15], SOUTH), {}, "In north"),
    ("best_plans", (NORTH, SOUTH), {"tricks": -1}, "at least 0"),
    ("best_plans", (NORTH, SOUTH), {"tricks": 1.5}, "whole number"),
    ("best_plans", (NORTH, SOUTH), {"vacant": (13,)}, "vacant places"),
    ("card_places", (2.5,), {}, "whole number"),
    ("card_places", (14,), {}, "from 0 to 13"),
    ("compare_lines", ("3-2", LINE), {}, "first takes"),
    ("compare_lines", (LINE, Line(3, frozenset([4]))), {}, "from 0 to 3"),
    ("deals", ([1],), {}, "small takes"),
    ("deals", (-1,), {}, "From 0 to 13"),
    ("hand_types", (), {"any_second_suit": "no"}, "takes bool"),
    ("losers", (), {"loose": "no"}, "takes bool"),
    ("suit_splits", (4,), {}, "missing takes"),
    ("suit_splits", ([4],), {"vacant": (13, float("nan"))}, "finite"),
    ("write_pbn", ([{"N": HAND}],), {}, "lacks the hand of E"),
    ("write_pbn", ([dict.fromkeys(b.Seat, HAND)],), {}, "twice"),
    ("write_pbn", ("N:AKQ... - - -",), {}, "deals takes"),
    ("read_holdings", ("AJ9", 7), {}, "text is needed"),
    *[
        (name, (7,), {}, "text is needed")
        for name in b.__all__
        if name.startswith("read_") and name != "read_holdings"
    ],
]


@pytest.mark.parametrize(("name", "arguments", "options", "cause"), NONSENSE)
def test_nonsense_is_refused(name, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(b, name)(*arguments, **options)


def test_every_public_name_that_takes_arguments_is_tried():
    untried = set(b.__all__) - {case[0] for case in NONSENSE}
    assert untried == {"Seat", "longest_suit", "patterns", "points", "shortest_suit"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: b.Known().chance("balanced"), "event takes"),
        (lambda: b.Known().sample(EVENT, size=0), "size must be at least 1"),
        (lambda: b.Known().sample(keep=-1), "keep must be at least 0"),
        (lambda: b.Known().spread(("north",), LENGTH), "In seats"),
        (lambda: b.Known().spread(("N", "N"), LENGTH), "none twice"),
        (lambda: b.Known().spread(("N",), "points"), "measure takes"),
    ],
)
def test_methods_refuse_it_too(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_plain_value_counts_as_what_it_stands_for():
    assert b.Known({"S": HAND}) == b.Known({b.Seat.SOUTH: HAND})
    assert b.suit_splits(np.array([4])) == b.suit_splits([4])
    assert b.best_plans([14, 11, 9], SOUTH).result() == b.best_plans(NORTH, SOUTH).result()
