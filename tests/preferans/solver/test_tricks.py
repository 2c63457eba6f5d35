import random
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.jobs import Job, Round
from cardprob.core.workers import perform
from cardprob.preferans import Game, Seat, read_card, read_hand, trick_odds
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against, sample
from cardprob.preferans.solver.lines import IMPOSSIBLE, Line, Sample, sweep
from tests.preferans.answers import ANSWERS, job, name

# The benchmark checks all of its hands; these take the least time and span the kinds of game.
BENCHMARK = [ANSWERS["benchmark"][index] for index in (0, 1, 2, 4, 6, 11, 18, 19)]
QUICK = [ANSWERS["classic"][0], ANSWERS["fixed_first_lead"][0], BENCHMARK[0]]
CASES = [
    pytest.param(
        case, id=name(case), marks=pytest.mark.pyodide if case in QUICK else pytest.mark.slow
    )
    for case in ANSWERS["classic"] + ANSWERS["fixed_first_lead"] + BENCHMARK
]


def every_layout(line):
    def rounds():
        yield Round((yield from sweep(line, lambda _: None)))

    return Job(rounds).result()


@pytest.mark.parametrize("case", CASES)
def test_counts_match_brute_force(case):
    tricks = job(case).result().tricks
    assert tricks.exact
    assert list(tricks.counts) == case["counts"]


@pytest.mark.pyodide
def test_estimates_come_first_and_cover_the_exact_answer():
    *estimates, final = job(ANSWERS["classic"][0]).answers()
    assert [odds.progress for odds in estimates] == sorted({odds.progress for odds in estimates})
    assert estimates[0].tricks.total < estimates[-1].tricks.total < LAYOUTS
    for odds in estimates:
        nine = odds.tricks.at_least(9)
        assert not odds.tricks.exact
        assert nine.low < final.tricks.at_least(9).value < nine.high


@pytest.mark.slow
def test_workers_change_nothing():
    case = ANSWERS["classic"][1]
    with ProcessPoolExecutor(2) as pool:
        assert list(job(case).answers(pool)) == list(job(case).answers())


def test_layouts_are_all_different_and_share_the_cards_evenly():
    layouts = layouts_against(read_hand("AKQJT987.A..AKQ"))
    dealt = {"".join(layouts[number]) for number in range(LAYOUTS)}
    assert len(dealt) == LAYOUTS
    assert {(len(cards), cards.count("L")) for cards in dealt} == {(20, 10)}


@pytest.mark.pyodide
def test_the_order_of_a_sample_is_the_same_on_every_platform():
    assert sample(np.ones(LAYOUTS, bool), 3, 0).tolist() == [157157, 117682, 94435]


@pytest.mark.pyodide
def test_a_sample_and_a_sweep_number_the_layouts_alike():
    line = Line(read_hand("AKQ.AKQ.AQ7.AQ7"), read_hand("..7.7"), Game.NO_TRUMP, Seat.FIRST)
    numbers = random.Random(5).sample(range(LAYOUTS), 200)
    assert perform(Sample(line, numbers)).tolist() == every_layout(line)[numbers].tolist()


def test_the_best_of_a_defenders_leads_is_his_free_lead():
    twelve, discard = read_hand("AKQJT9.AK.K7.87"), read_hand("...87")
    free = every_layout(Line(twelve, discard, Game.SPADES, Seat.SECOND))
    best = np.full(LAYOUTS, 10)
    for card in read_hand("87.QJT987.AQJT98.AKQJT9"):
        tricks = every_layout(Line(twelve, discard, Game.SPADES, Seat.SECOND, card))
        assert np.count_nonzero(tricks != IMPOSSIBLE) == LAYOUTS // 2
        best = np.where(tricks == IMPOSSIBLE, best, np.minimum(best, tricks))
    assert len(set(free.tolist())) > 1
    assert best.tolist() == free.tolist()


def test_after_a_defenders_lead_only_layouts_that_allow_it_are_sampled():
    hand, discard = read_hand("AKQJT987.K7.."), read_hand("...87")
    *estimates, final = trick_odds(
        hand, discard, Game.SPADES, Seat.THIRD, lead=read_card("Ac")
    ).answers()
    assert final.tricks.counts[9] == final.tricks.total == LAYOUTS // 2
    assert estimates[-1].tricks.counts[9] == estimates[-1].tricks.total


@pytest.mark.parametrize(
    ("hand", "discard", "seat", "lead", "cause"),
    [
        ("AKQ.AKQ.AQ.A", "..7.7", 1, None, "has 9"),
        ("AKQ.AKQ.AQ.AQ", "..7.", 1, None, "has 1"),
        ("AKQ.AKQ.AQ.AQ", "..Q.7", 1, None, "Qd appears twice"),
        ("AKQ.AKQ.AQ.AQ", "..7.7", 1, "7d", "7d is not among your ten"),
        ("AKQ.AKQ.AQ.AQ", "..7.7", 2, "7d", "7d is your card"),
    ],
)
def test_bad_questions_are_refused_at_once(hand, discard, seat, lead, cause):
    with pytest.raises(InputError, match=cause):
        trick_odds(
            read_hand(hand), read_hand(discard), Game.NO_TRUMP, seat, lead=lead and read_card(lead)
        )
