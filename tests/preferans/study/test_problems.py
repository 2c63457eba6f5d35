"""Problems: those that are dealt, those that are kept, and those with open cards."""

import pytest

from cardprob import InputError
from cardprob.core.jobs import Job
from cardprob.preferans import (
    Deal,
    Game,
    Rules,
    Seat,
    read_card,
    read_hand,
    read_records,
    write_act,
)
from cardprob.preferans.engine.analysing import is_forced
from cardprob.preferans.study.natural import natural_act
from cardprob.preferans.study.playing_out import played_out
from cardprob.preferans.study.problems import SERIES, dealt_problem, kept_records, right_choices
from tests.preferans.dealt import random_deal, random_rules
from tests.preferans.notation.test_records import FIRST

KINDS = {"lead": "card", "all-pass": "card"}


def is_of(series, state):
    """And it shows the reader nothing that he may not see."""
    return (
        state.turn.kind == KINDS.get(series, series)
        and state.is_all_pass == (series == "all-pass")
        and state == state.view(state.turn.seat)
        and state.hands[state.turn.seat - 1]
        and not (series == "lead" and (state.played or state.declarer is Seat.FIRST))
        and not is_forced(state)
    )


@pytest.mark.slow
@pytest.mark.parametrize("series", SERIES)
def test_in_a_dealt_problem_the_natural_choice_loses(series):
    problem = dealt_problem(series, 101, Rules()).result()
    assert is_of(series, problem.state)
    natural = problem.of(natural_act(problem.state))
    assert natural.loss.low > 0
    assert natural not in right_choices(problem)
    assert problem.best in right_choices(problem)


@pytest.mark.pyodide
def test_a_number_and_the_rules_name_one_problem():
    rules = Rules("rostov", 4)
    one, same, other = (dealt_problem("call", n, rules).result() for n in (1, 1, 2))
    assert one == same
    assert one.state.rules == rules
    assert one.state != other.state


@pytest.mark.parametrize("series", SERIES)
def test_every_kept_problem_is_of_its_series(series):
    states = read_records("---\n".join(kept_records(series)))
    assert len({*states}) == len(kept_records(series))
    assert all(is_of(series, state) for state in states)


@pytest.mark.parametrize(
    ("series", "number", "hand", "last_act"),
    [
        ("call", 1, "K..AKJT8.KJT7", "pass"),
        ("declaration", 2, "Q87.AKQ8.AQ.K", "6s"),
        ("whist", 2, "T987.9.KJ9.A9", "whist"),
        ("lead", 1, "A8.JT.AK87.Q8", "closed"),
        ("card", 1, ".KJ97.AKJ7.K9", "7h"),
        ("all-pass", 2, "K8.K8.AJ7.KJT", "9c"),
    ],
)
def test_an_old_link_opens_the_problem_that_it_always_did(series, number, hand, last_act):
    problem = next(dealt_problem(series, number, Rules()).answers())
    assert str(problem.state.hands[problem.seat - 1]) == hand
    assert write_act(problem.state.acts[-1]) == last_act
    assert problem.distinct[1:]


@pytest.mark.parametrize(
    ("series", "rules", "cause"),
    [("../call", Rules(), "not a series"), ("whist", Rules(always_whist=True), "always whist")],
)
def test_a_series_with_no_problems_is_refused(series, rules, cause):
    with pytest.raises(InputError, match=cause):
        dealt_problem(series, 1, rules)


def test_the_natural_act_is_always_legal():
    for seed in range(16):
        for moment in random_deal(seed, random_rules(seed)).moments():
            moment.after(natural_act(moment.view(moment.turn.seat)))
            assert natural_act(moment) == natural_act(moment.view(moment.turn.seat))


@pytest.mark.parametrize(
    ("play", "card"),
    [("7s", "8s"), ("Qs", "Ks"), ("Jh 8h", "Qh"), ("Ad", "8d"), ("Ad 8d 7d 9s Ks Ts Td", "9d")],
)
def test_a_club_player_wins_cheaply_and_leaves_his_partner_the_trick(play, card):
    (state,) = read_records(FIRST.replace("As 8s Ts", play).replace("whist pass", "whist whist"))
    assert natural_act(state) == read_card(card)


def test_an_open_problem_is_answered_with_best_play_and_names_a_slip():
    hands = "T987.8.987.98", "AK.QJT.A.AKQT", "QJ.97.KQJT.J7"
    deal, cards = Deal(tuple(map(read_hand, hands)), Game.MISERE, Seat.SECOND), []
    while (attempt := Job(lambda: played_out(deal, cards)).result()).deal.legal:
        assert attempt.deal.turn != 0
        cards.append(attempt.outcomes.best)
    assert (attempt.target, attempt.deal.winners.count(0), attempt.slips) == (1, 1, ())
    (slip,) = Job(lambda: played_out(deal, [read_card("7h")])).result().slips
    assert (slip.tricks, slip.better) == (1, attempt.solutions)
