"""`analyse` at every kind of moment. These hold for any weights that have learned the game."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from cardprob import InputError
from cardprob.preferans import (
    Declaration,
    Rules,
    Seat,
    analyse,
    read_card,
    read_contract,
    read_event,
    read_hand,
    read_records,
)
from cardprob.preferans.engine.analysis import Basis
from cardprob.preferans.rules.contracts import MISERE
from tests.preferans.dealt import random_deal
from tests.preferans.engine.moments import (
    closed_contract,
    passed_out,
    played_on,
    random_choice,
    with_other_hidden_cards,
)

WORDS = ["call", "declaration", "whist", "opening"]
HIDDEN = [*WORDS, "all-pass", "closed declarer", "closed defender"]
STAGES = [*HIDDEN, "open declarer", "open defender", "misère declarer", "misère defender"]


def record(text):
    (state,) = read_records(text.replace("; ", "\n"))
    return state


def check(state, found):
    assert (found.kind, found.seat, found.progress) == (*state.turn, 1)
    acts, legal = {act for option in found.choices for act in option}, {*state.legal_acts()}
    assert acts <= legal if found.kind == "declaration" else acts == legal
    losses = [option.loss.value for option in found.choices]
    assert losses == sorted(losses)
    assert losses[0] == 0
    for option in found.choices:
        assert option.whists.low <= option.whists.value <= option.whists.high
        assert option.whists.value + option.loss.value == pytest.approx(
            found.whists.value, abs=1e-6
        )
        assert not (option.whists.exact and option.basis in (Basis.NETWORK, Basis.PLAYOUTS))
    if found.forecast:
        assert sum(chance.value for chance in found.forecast.chances) == pytest.approx(1)
    if found.means:
        assert sum(mean.value for mean in found.means) == pytest.approx(10)


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_any_moment_under_any_rules_has_a_consistent_answer(stage, seed):
    state = random_choice(stage, seed)
    quick, sampled = analyse(state, "quick").result(), analyse(state, deals=8).result()
    check(state, quick)
    check(state, sampled)
    assert (quick.basis, quick.deals) == (Basis.NETWORK, 0)
    assert sampled.basis is not Basis.NETWORK


@pytest.mark.parametrize("stage", [pytest.param("whist", marks=pytest.mark.pyodide), *HIDDEN[3:]])
def test_the_cards_that_a_seat_cannot_see_change_nothing(stage):
    state = random_choice(stage, 3)
    other = with_other_hidden_cards(state)
    assert other.hands != state.hands
    assert analyse(other, deals=8).result() == analyse(state, deals=8).result()


def test_the_seed_settles_the_answer_on_any_number_of_workers():
    state = passed_out(0, Rules("rostov"))  # Its many cards make each round two parts.
    job = analyse(state, deals=64, seed=1)
    with ThreadPoolExecutor(2) as executor:
        assert job.result(executor) == job.result() != analyse(state, deals=64, seed=2).result()


def test_the_first_answer_is_the_networks_and_the_later_ones_rest_on_more_deals():
    answers = [*analyse(record(WHIST), deals=100).answers()]
    assert answers[0].choices == analyse(record(WHIST), "quick").result().choices
    for figures in ([a.deals for a in answers], [a.progress for a in answers]):
        assert figures == sorted({*figures})
    assert (answers[-1].deals, answers[-1].progress) == (100, 1)


WHIST = (
    "1: ?; 2: Q87.A98.K8.A8; 3: ?; talon: 7d 7h; auction: 6s pass pass; contract: 6s; discard: ?"
)


def test_a_condition_counts_on_top_of_the_calls():
    state, ace = record(WHIST), read_card("Ad")
    plain = analyse(state, deals=48).result().forecast
    told = analyse(state, "quick", given=read_event("left has Ad")).result()
    assert told.basis is Basis.PLAYOUTS  # The network knows nothing of a condition.
    assert told.forecast.holds[ace].value == 0 < plain.holds[ace].value
    assert sum(chance.value for chance in plain.trumps[4:]) > 0.6
    with pytest.raises(InputError, match="impossible"):
        analyse(state, given=read_event("left has Ad and right has Ad"))


def test_a_contract_that_no_hand_would_name_is_answered_with_a_warning():
    odd = WHIST.replace("Q87.A98.K8.A8", "AKQJ.A7.A8.K8").replace("contract: 6s", "contract: 9s")
    found = analyse(record(odd)).result()
    assert (found.best.act, found.forecast.odd) == ("whist", True)
    assert found.forecast.down.value == 1
    assert not analyse(record(WHIST), deals=32).result().forecast.odd


def test_a_seat_that_is_not_on_turn_gets_a_forecast_and_no_choices():
    state = played_on(closed_contract(1), 7)
    seat = next(each for each in Seat if each not in (state.turn.seat, state.declarer))
    found = analyse(state, seat=seat, deals=16).result()
    assert (found.seat, found.choices) == (seat, ())
    held = sum(chance.value for chance in found.forecast.holds.values())
    assert held == pytest.approx(len(state.held(state.declarer)))


@pytest.mark.parametrize("seed", range(6))
def test_a_finished_deal_is_worth_its_score(seed):
    state = random_deal(seed, Rules("leningrad", 4))
    found = analyse(state, seat=2).result()
    assert (found.whists.value, found.whists.exact) == (state.score.net[1], True)


def worth_with_open_cards(state, seat):
    """By plain minimax on `State`, against defenders who play as a pair."""
    if not state.turn:
        return state.score.net[seat - 1]
    worths = (worth_with_open_cards(state.after(act), seat) for act in state.legal_acts())
    return (max if state.turn.seat is seat else min)(worths)


@pytest.mark.parametrize("seed", range(4))
def test_declarer_with_the_defence_open_is_told_each_cards_exact_worth(seed):
    state = random_choice("open declarer", seed)
    while len(state.played) < 19 or state.turn.seat is not state.declarer:
        state = state.after(state.legal_acts()[0])
    for option in analyse(state).result().choices:
        exact = worth_with_open_cards(state.after(option.act), state.declarer)
        assert (option.whists.value, option.whists.exact) == (pytest.approx(exact), True)


@pytest.mark.parametrize("rules", ["sochi", "leningrad", "rostov"])
@pytest.mark.parametrize("players", [3, 4])
def test_a_hand_that_must_take_every_trick_is_worth_its_score(rules, players):
    sochi = record(
        "1: AKQJT987.AK..; 2: .QJT.AKQ.AKQJ; 3: .987.JT987.T9; "
        "auction: 6s pass pass; discard: 8h 7h; contract: 7s; whists: whist whist"
    )
    state = replace(sochi, rules=Rules(rules, players))
    found = analyse(state, deals=8).result()
    assert found.whists.value == pytest.approx(state.claimed((10, 0, 0)).score.net[0])
    assert found.forecast.chances[10].value == 1


@pytest.mark.parametrize(
    ("hand", "calls", "call"),
    [
        ("AKQJT9.AK.7.7", "pass pass", "6s"),
        ("987.987.87.87", "6s pass", "misere"),
        ("QT7.KJT.7.K98", "6s pass", "None"),
    ],
)
@pytest.mark.parametrize("effort", ["quick", "usual"])
def test_plain_calls(hand, calls, call, effort):
    state = record(f"1: ?; 2: ?; 3: {hand}; auction: {calls}")
    assert str(analyse(state, effort).result().best.act) == call


def test_a_dear_all_pass_is_escaped_by_a_bid_that_loses():
    passed = record("1: ?; 2: ?; 3: KQJ.KQJ.KJ.QJ; auction: pass pass")
    found = analyse(replace(passed, rules=Rules(trick_price=8))).result()
    assert found.passing.loss.low > 0 > found.best.whists.value


def test_an_act_that_is_included_is_tried_however_bad():
    state, eight = record("1: ?; 2: ?; 3: QT7.KJT.7.K98; auction: pass pass"), read_contract("8h")
    assert analyse(state, deals=8).result().of(eight).basis is Basis.NETWORK
    option = analyse(state, include=[eight], deals=32).result().of(eight)
    assert (option.basis, option.loss.low > 50) == (Basis.PLAYOUTS, True)
    with pytest.raises(InputError):
        analyse(state, include=[read_card("Qs")])


def test_only_a_misere_is_declared_after_a_misere():
    state = record("1: ?; 2: T987.8.987.98; 3: ?; talon: Ac Kc; auction: pass misere pass")
    found = analyse(state, deals=16).result()
    assert {option.act.contract for option in found.choices} == {MISERE}
    assert str(found.best.act.discard) == ".AK.."


def test_a_contract_that_nobody_whists_is_not_counted_as_set():
    state = record("1: AKQJT987.AK..; 2: ?; 3: ?; talon: 7h 8h; auction: 6s pass pass")
    sure = Declaration(read_hand("...87"), read_contract("7s"))
    assert analyse(state, include=[sure], deals=24).result().of(sure).down.value == 0


def test_cards_that_touch_are_one_choice():
    state = record(
        "1: AKQ97.AK.87.A; 2: ?; 3: ?; talon: 7h 8h; auction: 6s pass pass; discard: 8h 7h; "
        "contract: 6s; whists: whist whist"
    )
    runs = {" ".join(map(str, each)) for each in analyse(state, "quick").result().distinct}
    assert runs == {"As Ks Qs", "9s", "7s", "Ac Kc", "8d 7d", "Ah"}
