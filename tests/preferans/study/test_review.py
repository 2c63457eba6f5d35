"""The review of a deal."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from cardprob.preferans import Seat, read_card, read_records, review
from cardprob.preferans.study.completing import completed
from cardprob.preferans.study.hindsight import open_deal
from tests.preferans.dealt import random_deal, random_rules
from tests.preferans.notation.test_records import FIRST

# Second hand drops the guarded king of trumps under the ace.
BLUNDER = FIRST.replace("auction: 6s pass pass", "declarer: 1").replace("As 8s Ts", "As Ks Ts")
KING = 4  # The number of that decision.


@cache
def answers(text):
    return list(review(*read_records(text)).answers())


def without(text, *keys):
    lines = (line.partition(":") for line in text.splitlines())
    return "\n".join(
        f"{key}: ?" if key in keys else key + colon + rest for key, colon, rest in lines
    )


@pytest.mark.pyodide
def test_a_blunder_is_named_and_nothing_within_its_margin_is():
    found = answers(BLUNDER)[-1]
    kinds = [decision.kind for decision in found.decisions]
    assert kinds == ["declaration", "whist", "whist", "card", "card", "card"]
    blunder = found.decisions[KING]
    assert (blunder.seat, blunder.best, blunder.is_mistake) == (2, read_card("8s"), True)
    assert blunder.option.basis == "playouts"
    assert all(each.cost.low > 0 for each in found.mistakes)
    assert found.total(Seat.SECOND).value >= blunder.cost.value
    assert (found.decisions[5].forced, found.decisions[5].cost.value) == (True, 0)
    assert found.decisions[5].comment == "a comment"
    assert found.score is None


def test_the_first_answer_judges_every_act_and_the_last_calls_no_guess_a_mistake():
    first, *_, last = answers(BLUNDER)
    assert all(each.cost for each in first.decisions)
    assert {each.option.basis for each in first.decisions if each.option} == {"network"}
    assert all(each.option.basis != "network" for each in last.mistakes)
    progress = [each.progress for each in answers(BLUNDER)]
    assert progress == sorted(progress)
    assert progress[-2] < progress[-1] == 1


def test_the_course_is_that_of_the_open_deal():
    (record,), course = read_records(BLUNDER), answers(BLUNDER)[-1].course
    deals = (replace(open_deal(record), played=record.played[:n]) for n in range(4))
    assert course == tuple(deal.outcomes().result().tricks for deal in deals)


def test_with_open_cards_a_card_costs_just_where_it_changes_the_course():
    record = next(each for each in map(random_deal, range(99)) if each.contract and each.played)
    found = next(each for each in review(record).answers() if each.course)
    cards = [each for each in found.decisions if each.kind == "card"]
    changes = [before != after for before, after in pairwise(found.course)]
    assert [each.regret.cost > 0 for each in cards] == changes
    assert any(changes)


@pytest.mark.parametrize(("contract", "is_mistake"), [("10s", False), ("7s", True)])
def test_the_advice_for_twelve_cards_is_never_blamed(contract, is_mistake):
    hands = "1: AKQJT987.AK..\n2: ?\n3: ?\ntalon: 8h 7h"
    text = f"{hands}\ndeclarer: 1\ndiscard: ...87\ncontract: {contract}"
    assert [each.is_mistake for each in answers(text)[-1].decisions] == [is_mistake]
    assert answers(text)[0].decisions[0].advised is not is_mistake


def test_one_known_hand_gets_the_verdict_that_it_gets_in_the_whole_record():
    found = answers(without(BLUNDER, "first", "third", "discard"))[-1]
    judged = [each for each in found.decisions if each.analysis]
    assert [(each.seat, each.kind) for each in judged] == [(2, "whist"), (2, "card")]
    assert found.decisions[KING].cost == answers(BLUNDER)[-1].decisions[KING].cost
    assert found.course == ()
    assert not any(each.is_unlucky for each in found.decisions)


def test_an_open_whister_is_not_judged_without_the_cards_that_he_saw():
    text = BLUNDER.replace("whist pass", "whist pass open")
    found = answers(without(text, "first", "third", "discard"))[-1]
    assert (found.decisions[KING].cost, found.mistakes[1:]) == (None, ())


def test_a_declarer_whose_discard_is_unknown_is_not_judged():
    found = answers(without(BLUNDER, "discard"))[-1]
    assert [each.cost for each in found.decisions if each.seat == 1] == [None, None]
    assert found.decisions[KING].is_mistake


def test_a_claim_gives_the_score_and_the_acts_before_it_are_judged():
    found = answers(BLUNDER + "\ntricks: 8 1 1")[-1]
    assert found.decisions == answers(BLUNDER)[-1].decisions
    assert (found.score.tricks, found.score.pool) == ((8, 1, 1), (2, 0, 0))


def test_a_deal_given_by_its_result_has_a_score_and_no_verdict():
    found = answers("declarer: 2\ncontract: 7h\nwhists: whist pass\ntricks: 1 7 2")[-1]
    assert found.score.pool == (0, 4, 0)
    assert [each.cost for each in found.decisions] == [None] * 3
    assert found.total(Seat.SECOND).value == 0


def test_the_score_of_a_passed_contract_and_of_a_half():
    text = FIRST.replace("auction: 6s pass pass", "declarer: 1").partition("whists")[0]
    records = (read_records(f"{text}whists: pass {call}") for call in ("pass", "half"))
    passed, half = (next(review(*record).answers()).score for record in records)
    assert passed.net == pytest.approx((40 / 3, -20 / 3, -20 / 3))
    assert half.net == pytest.approx((40 / 3 - 4, -20 / 3, 4 - 20 / 3))


def test_who_has_seen_the_last_card_knows_the_whole_record():
    records = [each for each in map(random_deal, range(24)) if each.played]
    assert {bool(each.contract) for each in records} == {True, False}
    for record, seat in zip(records, [*Seat] * 8, strict=False):
        assert completed(record.view(seat)) == record
        early = record.until(len(record.acts) - 4).view(seat)
        hands = zip(completed(early).hands, record.hands, strict=True)
        assert all(hand in (None, dealt) for hand, dealt in hands)


@pytest.mark.parametrize("seed", range(12))
def test_any_deal_by_any_rules_gets_a_cost_for_every_act(seed):
    record = random_deal(seed, random_rules(seed))
    job = review(record).answers()
    found = next(each for each in job if each.progress >= 0.2)  # With open cards too.
    assert all(each.cost.value >= 0 for each in found.decisions)
    assert all(each.regret.cost >= 0 for each in found.decisions if each.regret)
    assert all(each.state == each.state.view(each.seat) for each in found.decisions)
    assert found.score == record.score
    if record.contract and record.played:
        assert found.course[-1] == record.tricks[record.declarer - 1]
