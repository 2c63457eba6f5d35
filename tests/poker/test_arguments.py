"""Nonsense given to a public name is refused at once, with its cause."""

import pickle
from math import inf, nan

import numpy as np
import pytest

from cardprob import InputError, preferans
from cardprob import poker as p

HAND, FLOP, BOARD = map(p.read_hand, ["JhTh", "9h8h2d", "Ks9h4d2c7s"])
ACES, QUEENS = p.read_range("AA"), p.read_range("QQ")
SPOT, MONEY = (ACES, QUEENS, BOARD), {"pot": 10, "stack": 10}
TURN_SPOT = ACES, QUEENS, p.read_hand("Ks9h4d2c")
BANKROLL = p.Bankroll(2000, 5, 80)
FINE = [0, 5, 8, 12, 20]

NONSENSE = [
    ("evaluate", ([FINE, [48, 44, 48, 36, 32]],), {}, "As appears twice in row 1"),
    ("evaluate", ([[*FINE, 30, 0]],), {}, "2s appears twice in row 0"),
    ("evaluate", ([[*FINE, -1]],), {}, "-1 is not one"),
    ("evaluate", ([[*FINE, 52]],), {}, "52 is not one"),
    ("evaluate", ([[*FINE, 257]],), {}, "257 is not one"),
    ("evaluate", ([[*FINE, 1.5]],), {}, "whole numbers"),
    ("evaluate", (FINE,), {}, "one row for each hand"),
    ("evaluate", (BOARD,), {}, "rows of whole numbers"),
    ("evaluate", ([FINE, FINE[1:]],), {}, "same number of cards"),
    ("evaluate", ([FINE[1:]],), {}, "five to seven cards, not 4"),
    ("best_five", ("AsKsQsJsTs",), {}, "of type str"),
    ("best_five", (preferans.read_hand("AKQJT..."),), {}, "preferans.Hand"),
    ("categories", (4,), {}, "from 5 to 7"),
    ("categories", (52,), {}, "from 5 to 7"),
    ("equity", (["AA", "KK"],), {}, "players takes"),
    ("equity", ([ACES, QUEENS],), {"board": "9h8h2d"}, "board takes"),
    ("equity", ([ACES, QUEENS],), {"seed": -1}, "seed must be at least 0"),
    ("equity", ([ACES, QUEENS],), {"exact": "no"}, "exact takes bool"),
    ("other_readings", (ACES,), {}, "text takes str"),
    ("make_up", (HAND, FLOP), {}, "holdings takes poker.Range"),
    ("after_action", (ACES, FLOP, {"overpair": 1, "toppair": 1}), {}, "“toppair” is not one of"),
    ("after_action", (ACES, FLOP, {p.Kind.OVERPAIR: 80}), {}, "from 0 to 100%"),
    ("find_outs", (HAND, FLOP), {"at_least": "set"}, "In at_least"),
    ("find_outs", (HAND, FLOP), {"against": ACES}, "against takes"),
    ("find_outs", (HAND, FLOP), {"against": HAND}, "twice"),
    ("prospects", (HAND, FLOP, "AA"), {}, "against takes"),
    ("hits", (9.5, 47, 2), {}, "whole number"),
    ("kelly", ("60%", 1), {}, "chance takes float"),
    ("kelly", (60, 1), {}, "from 0 to 100%"),
    ("Bankroll", (2000, nan, 80), {}, "win_rate must be a finite"),
    ("Decision", ("80", 20), {}, "pot takes float"),
    ("Decision", (80, 20), {"implied": -1}, "won later"),
    ("Hand", ([48, 44],), {}, "made of cards"),
    ("Range", ("AA",), {}, "read_range"),
    ("Fix", ("b10 c",), {}, "line takes"),
    ("Fix", (("b10", "c"), QUEENS), {}, "holdings takes"),
    ("river", ("AA", QUEENS, BOARD), MONEY, "first takes"),
    ("river", SPOT, {**MONEY, "sizes": [1, nan]}, "sizes must be a finite"),
    ("river", SPOT, {**MONEY, "sizes": 0.5}, "sizes takes"),
    ("river", SPOT, {**MONEY, "bets": 2.5}, "whole number"),
    ("turn", SPOT, MONEY, "here the most is 4"),
    ("turn", TURN_SPOT, {**MONEY, "card_buckets": 0}, "from 1 to 24"),
    ("turn", TURN_SPOT, {**MONEY, "holding_buckets": 2.5}, "whole number"),
    ("turn", TURN_SPOT, {**MONEY, "added": "x-b5"}, "added takes"),
    ("turn", TURN_SPOT, {**MONEY, "added": [("x",)] * 9}, "At most 8"),
    ("turn", TURN_SPOT, {"pot": 1e40, "stack": 1}, "at most"),
    ("solve_again", (p.kuhn(), ("x",)), {}, "solution takes"),
    ("solve", (p.kuhn,), {}, "game takes"),
    ("solve", (p.kuhn(),), {"within": 0}, "accuracy"),
    ("read_hand", (7,), {}, "text is needed"),
    ("read_omaha_range", (None,), {}, "text is needed"),
    ("OmahaRange", ("AAxx",), {}, "read_omaha_range"),
    ("read_range", (None,), {}, "text is needed"),
]


@pytest.mark.parametrize(("name", "arguments", "options", "cause"), NONSENSE)
def test_nonsense_is_refused(name, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(p, name)(*arguments, **options)


def test_every_public_name_is_tried():
    assert set(p.__all__) - {case[0] for case in NONSENSE} == {"Category", "Kind", "kuhn", "leduc"}


def profile():
    return p.solve(p.river(*SPOT, **MONEY, sizes=[inf]), within=0.5).result().profile


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: p.Range.of(np.ones(169)), "1,326 weights"),
        (lambda: p.Range.of(-ACES.weights), "from 0 to 1, not -1"),
        (lambda: p.Range.of(np.full(1326, nan)), "from 0 to 1, not nan"),
        (lambda: p.Range.of("AA"), "must be numbers"),
        (lambda: p.Range.only(FLOP), "two cards, not 3"),
        (lambda: "AsAh" in ACES, "made of cards"),
        (lambda: ACES.without("As"), "seen takes"),
        (lambda: HAND - "Jh", "made of cards"),
        (lambda: BANKROLL.ruin("1000"), "hands takes"),
        (lambda: BANKROLL.needed(5), "below 100%"),
        (lambda: BANKROLL.simulate(1000, seed=-1), "at least 0"),
        (lambda: p.hits(9, 47, 2).chance_of(nan), "finite"),
        (lambda: p.hits(9, 47, 2).at_least(1.5), "whole number"),
        (lambda: profile().choice([1]), "line takes"),
        (lambda: profile().exploit(2), "from 0 to 1"),
        (lambda: profile().exploit(1, [p.Fix(("b10", "c"), ["QQ"])]), "never holds “QQ”"),
        (lambda: profile().exploit(1, [p.Fix(("b10", "c"), ["AsAh"])]), "never holds “AsAh”"),
        (lambda: profile().exploit(1, [p.Fix(("b10", "c"), ["QsQh", "qdqc"])]), "“qdqc”"),
    ],
)
def test_methods_refuse_it_too(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_plain_value_counts_as_what_it_stands_for():
    assert p.hits(np.int64(9), 47.0, 2) == p.hits(9, 47, 2)
    assert p.after_action(ACES, FLOP, {"overpair": 1}) == ACES
    assert p.evaluate(np.zeros((0, 7))).tolist() == []
    assert pickle.loads(pickle.dumps(p.Fix(["x"]))) == (("x",), None)
    calls = [["QsQh"], "QsQh", {"QsQh", "AsAh"}]
    assert len({profile().exploit(1, [(("b10", "c"), each)]).gain for each in calls}) == 1


def test_a_card_seen_twice_blocks_only_itself():
    seen = [*p.read_hand("As")]
    assert ACES.without(seen * 2) == p.read_range("AhAd,AhAc,AdAc")


def test_a_result_is_the_callers_to_change():
    p.categories(5).clear()
    assert sum(p.categories(5).values()) == 2_598_960
