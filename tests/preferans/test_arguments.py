"""Nonsense given to a public name is refused at once, with its cause."""

import numpy as np
import pytest

from cardprob import InputError, poker
from cardprob import preferans as p
from cardprob.core.cards import Card, Rank

TEN, DISCARD = p.read_hand("AKQ.AKQ.AQ.AQ"), p.read_hand("..7.7")
TWELVE, SIX, KNOWN = TEN | DISCARD, p.read_contract("6s"), p.Known(TEN | DISCARD)
DEUCE = Card(p.Suit.SPADES, Rank.TWO)
ENDING = tuple(map(p.read_hand, ["A...", "K...", "Q..."]))
DEALT = p.State.dealt(seed=1)
READERS = [name for name in p.__all__ if name.startswith("read_") and name != "read_act"]

NONSENSE = [
    ("advise", (poker.read_hand("AsKsQsJsTs9s8s7s6s5s4s3s"), 1), {}, "poker.Hand"),
    ("advise", (str(TWELVE), 1), {}, "of type str"),
    ("advise", (TWELVE, 4), {}, "In seat, “4”"),
    ("advise", (TWELVE, 1), {"bid": "7h"}, "bid takes preferans.Contract"),
    ("advise", (TWELVE, 1), {"rules": "rostov"}, "rules takes preferans.Rules"),
    ("advise", (TWELVE, 1), {"given": "left has Kd"}, "given takes"),
    ("advise", (TWELVE, 1), {"seed": -1}, "seed must be at least 0"),
    ("trick_odds", (TEN, DISCARD, "trumps", 1), {}, "In game"),
    ("trick_odds", (TEN, DISCARD, "s", 2), {"lead": DEUCE}, "not in this game's pack"),
    ("trick_odds", (TEN, DISCARD, "s", 1), {"lead": "As"}, "lead takes Card"),
    ("explain", (TEN, DISCARD, p.Game.SPADES, 1), {}, "contract takes"),
    ("holding_odds", ([14, 14],), {}, "twice"),
    ("holding_odds", ([14, 6],), {}, "not in this game's pack"),
    ("holding_odds", ("AQ",), {}, "holding takes"),
    ("talon_odds", (TEN, "spades"), {}, "In wanted"),
    ("talon_odds", (TEN, [p.read_card("7s")] * 2), {}, "twice"),
    ("suit_splits", ([2.5],), {}, "whole number"),
    ("suit_splits", ([3],), {"vacant": (10, float("nan"))}, "finite"),
    ("Contract", (6, "bridge"), {}, "In game"),
    ("Contract", (6, "misere"), {}, "six to ten"),
    ("Deal", (ENDING, "s", 0), {}, "In seat"),
    ("Deal", (ENDING, "s", 1, ["As"]), {}, "played takes"),
    ("Hand", (["As"],), {}, "made of cards"),
    ("Hand", ([DEUCE],), {}, "not in this game's pack"),
    ("Known", (TWELVE,), {"left_played": "Js"}, "left_played takes"),
    ("value_all_pass", (TWELVE, 1), {}, "has 12"),
    ("value_all_pass", (TEN, 1), {"talon": DISCARD}, "no order"),
    ("value_all_pass", (TEN, 1), {"talon": [DEUCE]}, "not in this game's pack"),
    ("value_all_pass", (TEN, 1), {"deals": 0}, "deals must be from 1"),
    ("value_bids", (TWELVE, 1), {}, "has 12"),
    ("value_bids", (TEN, 1), {"within": 0}, "within must be at least 0.2"),
    ("value_bids", (TEN, 1), {"bid": "7h"}, "bid takes preferans.Contract"),
    ("value_cards", (TEN, 1), {"declarer": 1, "contract": "6s"}, "contract takes"),
    ("value_whists", (TEN, 1), {"declarer": 2, "contract": SIX, "talon": "..7.7"}, "talon takes"),
    ("review", ("first: AKQ",), {}, "record takes"),
    ("Rules", (), {"half_whist": "no"}, "half_whist takes bool"),
    ("Rules", ("sochi", 5), {}, "3 or 4 players"),
    ("Advice", ((), 2), {}, "progress must be from 0 to 1"),
    ("Choice", (DISCARD, SIX, None, 1.5, None), {}, "whists takes"),
    ("Mix", ((), None, 1.5, None, None, 0), {}, "whists takes"),
    ("Odds", ((1, 2), 1), {}, "tricks takes"),
    ("Reading", ("A...", DISCARD, DISCARD), {}, "cards takes"),
    ("State", ("first: AKQ",), {}, "hands takes"),
    ("State", (), {"acts": [6.5]}, "acts takes"),
    ("analyse", ("first: AKQ",), {}, "state takes"),
    ("analyse", (DEALT, "thorough"), {}, "In effort"),
    ("analyse", (DEALT,), {"deals": 0}, "deals must be from 1"),
    ("analyse", (DEALT,), {"include": [p.Whist.HALF]}, "Give the auction"),
    ("choose_act", ("first: AKQ",), {}, "state takes"),
    ("write_record", ("first: AKQ",), {}, "record takes"),
    ("Sheet", ("ABC",), {}, "players takes"),
    ("Terms", (0,), {}, "pool must be from 1"),
    ("Result", ("Anna", "6s"), {}, "contract takes"),
    ("deal_of", ("6s", ["A", "B", "C"], p.Rules()), {}, "result takes"),
    ("deal_of", (p.Result(tricks={"A": 10}), ["A"], p.Rules()), {}, "for 3 players"),
    ("result_of", (DEALT,), {}, "not finished"),
    ("write_sheet", (DEALT,), {}, "sheet takes"),
    ("review_evening", ("first: AKQ",), {}, "deals takes"),
    ("Match", (0,), {}, "number must be from 1"),
    ("match_par", (7,), {}, "match takes"),
    ("write_result", (p.Match(7), "", []), {}, "needs a name"),
    ("match_standings", (7,), {}, "text takes"),
    ("write_act", (6.5,), {}, "act takes"),
    ("read_act", (7, DEALT), {}, "text is needed"),
    ("read_act", ("6s", "first: AKQ"), {}, "state takes"),
    *[(name, (7,), {}, "text is needed") for name in READERS],
]


@pytest.mark.parametrize(("name", "arguments", "options", "cause"), NONSENSE)
def test_nonsense_is_refused(name, arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(p, name)(*arguments, **options)


def test_every_public_name_is_tried():
    """But for the enums, and the plain records that only the library fills in or checks."""
    untried = {name: getattr(p, name) for name in {*p.__all__} - {case[0] for case in NONSENSE}}
    assert [name for name, value in untried.items() if not isinstance(value, type)] == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: KNOWN.chance("left has Kd"), "event takes"),
        (lambda: KNOWN.splits(["x"]), "In suits"),
        (lambda: KNOWN.simulate(p.read_event("left has Kd"), seed=0.5), "whole number"),
        (lambda: DEALT.after("6s"), "not an act"),
        (lambda: DEALT.view(4), "In seat"),
        (lambda: p.State.dealt(seed="seven"), "seed takes"),
        (lambda: SIX.undertricks(11), "from 0 to 10"),
        (lambda: TEN.holding("spades"), "not a suit"),
        (lambda: p.advise(TWELVE, 1).result(2), "executor"),
    ],
)
def test_methods_refuse_it_too(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_plain_value_counts_as_what_it_stands_for():
    assert p.talon_odds(TEN, "s") == p.talon_odds(TEN, p.Suit.SPADES)
    assert p.Contract(np.int64(7), "h") == p.read_contract("7h")
    assert p.Deal(list(ENDING), "misere", 2).outcomes().result().tricks == 1
    assert KNOWN.splits(["s"]) == KNOWN.splits([p.Suit.SPADES])
