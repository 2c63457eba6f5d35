"""The review of a deal, and problems."""

from dataclasses import replace

import pytest

from cardprob.core.jobs import Job
from cardprob.preferans import Deal, Game, Rules, Seat, read_card, read_hand, read_records, review
from cardprob.preferans.rules.acts import write_act
from cardprob.preferans.notation.records.record import recorded
from cardprob.preferans.notation.records.result import result_of
from cardprob.preferans.study.hindsight import open_deal
from cardprob.preferans.study.playing_out import played_out
from cardprob.preferans.study.problems import dealt_problem, right_choices
from cardprob.preferans.study.ranking import kind_in, ranking, worth_of
from tests.preferans.test_records import FIRST, random_record

# Second hand drops the guarded king of trumps under the ace.
BLUNDER = FIRST.replace("auction: 6s pass pass", "declarer: 1").replace("As 8s Ts", "As Ks Ts")


@pytest.mark.slow
def test_a_blunder_is_named_and_nothing_within_its_margin_is():
    (record,) = read_records(BLUNDER)
    answers = list(review(record).answers())
    found = answers[-1]
    kinds = [decision.kind for decision in found.decisions]
    assert kinds == ["declaration", "whist", "whist", "card", "card", "card"]
    blunder = found.decisions[4]
    assert (blunder.seat, spelt(blunder.best), blunder.is_mistake) == (2, "8s", True)
    assert all(each.cost.value > each.cost.margin for each in found.mistakes)
    assert found.total(Seat.SECOND).value >= blunder.cost.value
    assert (found.decisions[5].forced, found.decisions[5].cost.value) == (True, 0)
    assert found.score is None
    assert answers[0].course == found.course
    for played, tricks in enumerate(found.course):
        deal = replace(open_deal(record), played=record.played[:played])
        assert deal.outcomes().result().tricks == tricks


@pytest.mark.parametrize(
    "text",
    [
        # The prior ranks the pass first, but this sample favours the bid.
        "1: QJT7.8.KT.KT9\n2: A8.AT9.AQ9.87\n3: K9.KQ7.87.AQJ\n"
        "rules: leningrad, 4 players\nauction: pass pass 6s",
        # Two cards differ only in deals that weigh next to nothing.
        "1: AQT.T8.T7.987\n2: K7.J.AQ8.AQJT\n3: J98.AKQ9.KJ.K\nrules: 4 players\n"
        "auction: pass 6s pass\ndiscard: 7s Jc\ncontract: 6d\nwhists: whist whist\n"
        "play: 9h Qh Kh Kc 8c 7c Jd 7d 9d 8s As Ks 7h Jh Kd 9c Tc Ad 8d Js Td Ts",
    ],
)
def test_a_runner_up_that_is_ahead_costs_nothing(text):
    (record,) = read_records(text)
    moment, made = [*zip(record.moments(), record.acts, strict=True)][-1]
    choices = ranking(moment.seen_by(moment.turn.seat), 20, made).result()
    assert made not in choices[0].choice
    assert worth_of(choices, made).loss.value == 0


def test_the_score_of_a_passed_contract_and_of_a_half():
    text = FIRST.partition("whists")[0]
    (passed,), (half,) = (read_records(f"{text}whists: pass {call}") for call in ("pass", "half"))
    assert result_of(passed).net == pytest.approx((40 / 3, -20 / 3, -20 / 3))
    assert result_of(half).net == pytest.approx((40 / 3 - 4, -20 / 3, 4 - 20 / 3))
    assert (result_of(half).pool, result_of(half).whists) == ((2, 0, 0), (0, 0, 4))


def test_who_has_seen_the_last_card_knows_the_whole_record():
    records = [each for each in map(random_record, range(16)) if each.contract and each.played]
    assert len(records) > 3
    for record, seat in zip(records, [*Seat] * 6, strict=False):
        again = recorded(record.seen_by(seat))
        assert (again.hands, again.acts) == (record.hands, record.acts)


def test_an_open_problem_is_answered_with_best_play_and_names_a_slip():
    hands = "T987.8.987.98", "AK.QJT.A.AKQT", "QJ.97.KQJT.J7"
    deal, cards = Deal(tuple(map(read_hand, hands)), Game.MISERE, Seat.SECOND), []
    while (attempt := Job(lambda: played_out(deal, cards)).result()).deal.legal:
        assert attempt.deal.turn != 0
        cards.append(attempt.outcomes.best)
    assert (attempt.target, attempt.deal.winners.count(0), attempt.slips) == (1, 1, ())
    (slip,) = Job(lambda: played_out(deal, [read_card("7h")])).result().slips
    assert (slip.tricks, slip.better) == (1, attempt.solutions)


@pytest.mark.slow
def test_a_dealt_problem_is_of_its_kind_and_has_a_clear_answer():
    situation, choices = dealt_problem("card", 1, Rules()).result()
    assert (kind_in(situation), len(situation.played) >= 9) == ("card", True)
    assert len(right_choices(choices)) < len(choices)
