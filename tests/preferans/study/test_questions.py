"""The short ways to ask about a whist, a card and an all-pass, without a record."""

from dataclasses import replace
from itertools import islice

import pytest

from cardprob import InputError
from cardprob.preferans import (
    Hand,
    Kind,
    Rules,
    Seat,
    analyse,
    read_auction,
    read_card,
    read_contract,
    read_event,
    read_hand,
    value_all_pass,
    value_cards,
    value_whists,
)
from cardprob.preferans.engine.questions import open_seat, seen
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.rules.whisting import Calls
from tests.preferans.dealt import random_deal, random_rules

HAND, TALON, SIX = read_hand("K8.AJ97.KT8.8"), read_hand("...A7"), read_contract("6s")
ASKED = {"declarer": Seat.FIRST, "contract": SIX, "talon": TALON, "deals": 16}
PASSED, ROSTOV = read_hand("A97.J87.Q8.K7"), Rules("rostov")


def facts_of(view, seat):
    """What he would type in, one field at a time."""
    declarer, talon = view.declarer, tuple(filter(None, view.talon))
    hand = view.hands[seat - 1] | Hand(talon if seat is declarer else ())
    shown = declarer and view.hands[open_seat(seat, declarer) - 1]
    names = ("auction", "declarer", "discard", "contract", "whists", "played")
    return hand, {name: getattr(view, name) for name in names} | {
        "talon": talon,
        "shown": shown or Hand(),
    }


def test_the_separate_facts_make_the_players_view():
    kinds = set()
    for seed in range(30):
        for moment in islice(random_deal(seed, random_rules(seed)).moments(), 16):
            kind, seat = moment.turn
            view = moment.view(seat)
            # These facts have no word for a choice of open play that shows him no cards yet.
            if kind is not Kind.OPENING and not (view.lies_open and sum(map(bool, view.hands)) < 2):
                hand, facts = facts_of(view, seat)
                kinds.add(kind)
                made = seen(hand, seat, view.rules, **facts)
                assert {*made.talon} == {*view.talon}
                assert (replace(made, talon=view.talon) if view.won else made) == view
    assert len(kinds) == 4


@pytest.mark.parametrize("seed", range(8))
def test_a_short_question_gets_the_answer_that_the_record_gets(seed):
    deal = next(d for d in map(random_deal, range(10 * seed, 99)) if d.contract and d.played)
    moment = deal.until(len(deal.acts) - 3 - 3 * seed)
    view = moment.view(seat := moment.turn.seat)
    hand, facts = facts_of(view, seat)
    now = hand - Hand(view.played) - view.discard
    for cards in (hand, now):
        job = value_cards(cards, seat, **facts | {"talon": Hand(facts["talon"])}, effort="quick")
        assert job.result().choices == analyse(moment, "quick").result().choices


@pytest.mark.pyodide
def test_declarer_is_expected_to_hold_trumps_and_a_condition_counts_on_top():
    plain = value_whists(HAND, 2, **ASKED | {"deals": 64}).result().forecast
    assert sum(chance.value for chance in plain.trumps[4:]) > 0.8
    assert not plain.odd
    given = read_event("left has Qd")  # The partner.
    told = value_whists(HAND, 2, **ASKED, given=given).result().forecast
    assert told.holds[read_card("Qd")].value == 0 < plain.holds[read_card("Qd")].value


def test_a_contract_that_no_hand_would_name_is_answered_with_a_warning():
    asked = ASKED | {"contract": read_contract("9s"), "deals": 64}
    answer = value_whists(read_hand("AKQJ.A7.A7.K8"), 2, **asked).result()
    assert answer.forecast.odd
    assert answer.forecast.down.value == 1


@pytest.mark.parametrize(
    ("seat", "partner", "rules", "calls"),
    [
        (2, None, Rules(), {"whist", "pass"}),
        (2, "whist", Rules(), {"whist", "pass"}),
        (2, "pass", Rules(), {"whist", "pass"}),
        (2, "half", Rules(), {"whist", "pass"}),
        (3, "whist", Rules("leningrad", 4), {"whist", "pass"}),
        (3, "pass", ROSTOV, {"whist", "half", "pass"}),
        (3, "pass", Rules(half_whist=False), {"whist", "pass"}),
        (2, None, Rules(stalingrad=True), {"whist"}),
        (3, None, Rules(stalingrad=True), {"whist"}),
    ],
)
def test_each_legal_call_is_valued(seat, partner, rules, calls):
    answer = value_whists(HAND, seat, **ASKED, partner=partner, rules=rules).result()
    assert {each.choice for each in answer.calls} == calls
    assert sum(chance.value for chance in answer.forecast.chances) == pytest.approx(1)


def test_calls_that_end_the_deal_are_worth_their_score_exactly():
    answer = value_whists(HAND, 3, **ASKED, partner="pass").result()
    worths = {each.choice: each.whists for each in answer.calls}
    assert worths["pass"].value == pytest.approx(-20 / 3)  # A third of two points in the pool.
    assert worths["pass"].exact
    supposed = value_whists(HAND, 2, **ASKED, partner="pass").result()
    assert supposed.of("pass").whists == worths["pass"]


def test_a_lone_whister_gets_what_the_forecast_pays():
    # Under a condition the network has no opinion, so the figure is that of the deals alone.
    given = read_event("left has Qs")
    answer = value_whists(HAND, 3, **ASKED, partner="pass", given=given).result()
    nets = [settle(Rules(), SIX, Calls.RIGHT_WHISTS, (n, 0, 10 - n)).net[2] for n in range(11)]
    paid = sum(c.value * net for c, net in zip(answer.forecast.chances, nets, strict=True))
    assert answer.of("whist").whists.value == pytest.approx(paid)


def test_an_open_whister_plays_both_hands():
    shown, played = read_hand("JT.T.QJ97.KQT"), read_play("As 8s")
    answer = value_cards(HAND, 2, **ASKED, shown=shown, played=played).result()
    assert [" ".join(map(str, each.choice)) for each in answer.cards] == ["Js Ts"]
    assert answer.basis == "solver"


def test_off_his_turn_he_gets_a_forecast_and_no_cards():
    answer = value_cards(HAND, 2, **ASKED).result()
    assert (answer.cards, answer.best, answer.reason) == ((), None, None)
    assert answer.forecast.holds[read_card("Ah")].value > 0.8


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("Ks", "hand 1 is on turn"),
        ("As 7c", "must follow suit"),
        ("As Qs", "hand 2 is on turn, and lacks it"),
        ("As 8s Ah", "hand 3 is on turn, and lacks it"),
        ("As 8s Qd Qs Ks Js", "hand 3 has shown a void"),
        ("As 8s As", "has been played"),
    ],
)
def test_an_impossible_card_is_refused_with_the_reason(play, cause):
    with pytest.raises(InputError, match=cause):
        value_cards(HAND, 2, **ASKED, played=read_play(play))


@pytest.mark.parametrize(
    ("seat", "changes", "cause"),
    [
        (1, {}, "Declarer does not whist"),
        (3, {}, "partner speaks first"),
        (3, {"partner": "half"}, "Only the second defender"),
        (2, {"talon": Hand()}, "two cards of the talon"),
        (2, {"talon": read_hand("K...A")}, "your own card"),
        (2, {"contract": read_contract("misere")}, "not whisted"),
        (2, {"given": read_event("left has Ah")}, "impossible"),
        (2, {"auction": read_auction("pass 6s pass")}, "hand 2 is"),
    ],
)
def test_a_whist_that_cannot_arise_is_refused(seat, changes, cause):
    with pytest.raises(InputError, match=cause):
        value_whists(HAND, seat, **ASKED | changes)


@pytest.mark.parametrize("rules", [Rules(), Rules(players=4), ROSTOV])
def test_any_moment_of_an_all_pass_has_every_legal_card_and_its_tricks(rules):
    deal = next(each for seed in range(99) if (each := random_deal(seed, rules)).is_all_pass)
    for count in (0, 2, 4, 16, 29):
        moment = deal.until(3 + count)
        seat = moment.turn.seat
        known = {"rules": rules, "talon": moment.turned, "played": moment.played, "deals": 8}
        answer = value_all_pass(deal.hands[seat - 1], seat, **known).result()
        assert {each.card for each in answer.cards} == {*moment.legal_acts()}
        assert all(
            each.tricks.at_least(moment.tricks[seat - 1]).value == 1 for each in answer.cards
        )
        assert sum(mean.value for mean in answer.means) == pytest.approx(10)
        assert answer.tricks == answer.best.tricks


def test_a_finished_all_pass_is_exact():
    deal = next(each for each in map(random_deal, range(99)) if each.is_all_pass)
    answer = value_all_pass(deal.hands[1], 2, talon=deal.talon, played=deal.played).result()
    assert [mean.value for mean in answer.means] == [*deal.tricks[:3]]
    assert (answer.whists.exact, answer.tricks.exact, answer.cards) == (True, True, ())


def test_a_face_down_card_changes_nothing():
    def answer(talon):
        return value_all_pass(PASSED, Seat.FIRST, talon=read_play(talon), deals=16).result()

    assert answer("Ks") == answer("Ks 7d") != answer("Qs 7d")


@pytest.mark.parametrize("seat", Seat)
@pytest.mark.parametrize("effort", ["quick", "usual"])
def test_before_the_talon_is_turned_a_hand_of_low_cards_expects_hardly_a_trick(seat, effort):
    answer = value_all_pass(read_hand("987.987.87.87"), seat, effort=effort).result()
    assert answer.cards == ()
    assert answer.tricks.mean().value < 0.3


def test_the_last_to_play_ducks_with_his_highest_card():
    talon, played, hand = read_play("7c"), read_play("Qc 9c"), read_hand("A97.AJ8.Q8.K7")
    answer = value_all_pass(hand, Seat.THIRD, talon=talon, played=played).result()
    assert [*answer.best] == [read_card("Jc")]
    assert answer.of(read_card("8c")) not in answer.too_close


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"talon": "As"}, "your own card"),
        ({"talon": "Ks Ks"}, "twice"),
        ({"talon": "Ks Qs Js"}, "two cards"),
        ({"talon": "Ks", "rules": ROSTOV}, "stays closed"),
        ({"played": "As"}, "suit of trick 1"),
        ({"talon": "Ks", "played": "As Qs Js 7c"}, "suit of trick 2"),
        ({"talon": "Ks", "played": "7c"}, "as card 1"),
        ({"talon": "Ks Ac", "played": "As Ac"}, "the talon’s"),
        ({"given": read_event("left has s >= 6")}, "impossible"),
    ],
)
def test_an_all_pass_that_cannot_have_happened_is_refused(changes, cause):
    changes = {key: read_play(new) if type(new) is str else new for key, new in changes.items()}
    with pytest.raises(InputError, match=cause):
        value_all_pass(PASSED, Seat.FIRST, **changes)
