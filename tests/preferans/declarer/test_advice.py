"""The discard and the contract, against exact figures."""

import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.distributions import expectation
from cardprob.core.workers import perform
from cardprob.preferans import (
    Game,
    Hand,
    Rules,
    Seat,
    advise,
    read_auction,
    read_contract,
    read_event,
    read_hand,
    trick_odds,
)
from cardprob.preferans.declarer.advice import Twelve
from cardprob.preferans.declarer.advice.standings import best_with
from cardprob.preferans.declarer.advice.trials import Batch, Evidence, Trial
from cardprob.preferans.engine.twelve import likely_layouts
from cardprob.preferans.odds.layouts import LAYOUTS, layouts_against, sample
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.lines import Line, Sample
from cardprob.preferans.solver.plans import distinct_discards, distinct_leads, likeness, same_card
from tests.preferans.answers import ANSWERS, name
from tests.preferans.declarer.stages import finished

CLASSIC = "AKQ.AKQ.AQ7.AQ7"


@cache
def answers(hand, seat=1, bid="6s"):
    job = advise(read_hand(hand), Seat(seat), bid=read_contract(bid), open_cards=bid != "misere")
    return list(job.answers())


def exact_whists(hand, seat, choice):
    kept = read_hand(hand) - choice.discard
    odds = trick_odds(kept, choice.discard, choice.contract.game, Seat(seat), lead=choice.lead)
    return expectation(odds.result().tricks, payoff(Rules(), choice.contract)).value


@pytest.mark.slow
@pytest.mark.parametrize("case", ANSWERS["advice"], ids=name)
def test_known_advice(case):
    best = answers(case["hand"], case["seat"])[-1].best
    assert (str(best.discard), str(best.contract)) == (case["discard"], case["contract"])
    assert best.exact


def test_the_classic_hand_in_full():
    advice = answers(CLASSIC)[-1]
    assert advice.best.tricks.counts[8:] == (78536, 105626, 594)
    assert advice.best.whists.value == pytest.approx((78536 * 28 + 105626 * 34 + 594 * 40) / 184756)
    assert str(advice.best.lead) in ("As", "Ac")
    assert not advice.tied
    assert not advice.too_close
    whists = [choice.whists.value for choice in advice.choices]
    assert whists == sorted(whists, reverse=True)
    offers = [(choice.discard, choice.contract) for choice in advice.choices]
    assert len(set(offers)) == len(offers) == len(distinct_discards(read_hand(CLASSIC))) * 25
    assert all(choice.exact == choice.whists.exact for choice in advice.choices)
    assert all(choice.lead in read_hand(CLASSIC) - choice.discard for choice in advice.choices)


def test_advice_improves_step_by_step():
    progress = [advice.progress for advice in answers(CLASSIC)]
    assert progress == sorted(progress)
    assert progress[0] < 0.2
    assert progress[-2] < progress[-1] == 1
    assert not answers(CLASSIC)[0].best.exact


def test_a_guess_comes_first_and_none_is_left_at_the_end():
    first, *_, last = answers(CLASSIC)
    assert all(choice.guessed for choice in first.choices)
    assert not any(choice.guessed for choice in last.choices)
    assert all(choice.tricks.total >= 4 for choice in last.choices[:8])
    tried = {choice.discard for choice in last.choices if choice.tricks.total >= 4}
    assert tried == set(distinct_discards(read_hand(CLASSIC)))


@pytest.mark.slow
def test_a_condition_overrules_the_estimator():
    def best(long, even):
        given = read_event(f"left has 4 {long} and {even} 2-2")
        job = advise(read_hand("AK87.AK87.A7.87"), Seat.SECOND, given=given, open_cards=True)
        found = list(job.answers())
        assert not found[0].best.guessed
        return found[-1].best

    # The estimator sees no difference between the two suits.
    one, mirror = best("spades", "clubs"), best("clubs", "spades")
    assert one.whists == mirror.whists
    assert {one.contract.game, mirror.contract.game} == {Game.SPADES, Game.CLUBS}


@pytest.mark.slow
def test_sampled_figures_cover_the_exact_ones():
    sampled = [choice for choice in answers(CLASSIC)[-1].choices if not choice.exact][:8]
    covered = [c.whists.low <= exact_whists(CLASSIC, 1, c) <= c.whists.high for c in sampled]
    assert covered.count(False) <= 1


@pytest.mark.slow
def test_the_race_finds_what_solving_every_choice_finds():
    hand = "AKQJT9.AK9.A8.8"
    advice = answers(hand, seat=3, bid="9nt")[-1]
    exact = [exact_whists(hand, 3, c) for c in advice.choices if c.contract.game is Game.SPADES]
    assert advice.best.whists.value == max(exact)


@pytest.mark.pyodide
def test_only_contracts_from_the_bid_up_are_offered():
    choices = answers("AKQJT987.AK.87.", bid="9nt")[-1].choices
    assert {str(c.contract) for c in choices} == {"9nt", "10s", "10c", "10d", "10h", "10nt"}


def test_choices_that_are_worth_the_same_are_called_tied():
    advice = answers("AKQJT987.AK.87.", bid="9nt")[-1]
    assert [str(choice.contract) for choice in (advice.best, *advice.tied)] == ["10s", "10nt"]


def test_a_misere_is_advised_alone_and_with_its_blind_lead():
    advice = answers("8.T8.QT987.JT97", bid="misere")[-1]
    assert {str(choice.contract) for choice in advice.choices} == {"misere"}
    assert (str(advice.best.discard), str(advice.best.lead)) == (".T8..", "8s")
    sighted = ANSWERS["benchmark"][18]["counts"][0] / 184756
    assert 0.99 < advice.best.chance.value <= sighted


@pytest.mark.slow
def test_workers_change_nothing():
    job = advise(read_hand("QT9.AKJ7..AKQ97"), Seat.THIRD, bid=read_contract("8h"))
    with ProcessPoolExecutor(2) as pool:
        assert job.result(pool) == job.result()


@pytest.mark.parametrize(
    ("hand", "discard", "contract"),
    [("98.A9.AQ987.AQ7", "8...7", "6d"), ("87.J97.Q987.KT8", "...KT", "misere")],
)
def test_the_blind_lead_is_the_best_of_all_ten(hand, discard, contract):
    contract, numbers = read_contract(contract), sample(np.ones(LAYOUTS, bool), 12, 1).tolist()
    line = Line(read_hand(hand), read_hand(discard), contract.game, Seat.FIRST)
    nets = np.array(payoff(Rules(), contract), dtype=float)
    trial = Trial(line, [nets], Evidence.blank(distinct_leads(line)).with_room_for(12), caution=0)
    while not trial.is_over:
        halves = [np.arange(12) < 6, np.arange(12) >= 6]
        [one], [other] = (perform(Batch([trial], np.array(numbers), half)) for half in halves)
        trial = trial._replace(evidence=one | other)
    worth = {
        card: nets[perform(Sample(replace(line, lead=card), numbers))].sum()
        for card in line.twelve - line.discard
    }
    assert len(set(worth.values())) > 1
    found = max(nets[tricks].sum() for tricks in trial.evidence.complete().values())
    assert found == pytest.approx(max(worth.values()))


def test_only_touching_cards_are_taken_for_one_another():
    assert len(distinct_discards(read_hand("AQT.AQT.AQT.AQT"))) == len(
        [*combinations(range(12), 2)]
    )
    assert [*map(str, distinct_discards(read_hand("AKQJT987.AKQJ..")))] == [
        "87...",
        "7.J..",
        ".QJ..",
    ]
    line = Line(read_hand("AKJT8.AKQJT98.."), read_hand("8.Q.."), Game.NO_TRUMP, Seat.FIRST)
    assert {*map(str, distinct_leads(line))} == {"As", "Js", "Ac"}


@pytest.mark.slow
def test_twin_plans_have_the_same_odds():
    twelve = read_hand(CLASSIC)
    one = Line(twelve, read_hand("..Q7."), Game.SPADES, Seat.FIRST)
    twin = Line(twelve, read_hand("...Q7"), Game.CLUBS, Seat.FIRST)
    assert likeness(one) == likeness(twin) != likeness(replace(twin, game=Game.HEARTS))
    (lead,) = read_hand("...Q")
    counts = [
        trick_odds(twelve - line.discard, line.discard, line.game, line.seat, lead=card).result()
        for line, card in ((one, lead), (twin, same_card(lead, one, twin)))
    ]
    assert counts[0] == counts[1]


def test_advice_needs_twelve_cards():
    with pytest.raises(InputError, match="has 0"):
        advise(Hand(), Seat.FIRST)


@pytest.mark.parametrize("discard", ["..87.", "A..8.", "KJ...", ".A.7."])
def test_a_players_discard_is_found_under_the_one_that_stands_for_it(discard):
    twelve, discard = read_hand("AKQJT987.AK.87."), read_hand(discard)
    own = best_with(answers(str(twelve), bid="9nt")[-1], twelve, discard)
    assert own.discard == discard
    assert own.lead in twelve - discard
    assert own.whists.low <= exact_whists(str(twelve), 1, own) <= own.whists.high


def test_the_worth_in_real_play_comes_last_and_changes_nothing_else():
    hand = "AKQJT987.AK.87."
    *early, last = advise(read_hand(hand), Seat.FIRST, bid=read_contract("9nt")).answers()
    assert not any(advice.practical for advice in early)
    assert early[-1].choices == last.choices == answers(hand, bid="9nt")[-1].choices
    assert [a.progress for a in (*early, last)] == sorted(a.progress for a in (*early, last))
    # Ten top tricks are taken whatever anybody sees.
    assert last.practical.low < last.best.whists.value < last.practical.high


@pytest.mark.slow
def test_defenders_who_cannot_see_give_no_less_than_the_exact_worth():
    advice = advise(read_hand("AKQJT9.AK9.A8.8"), Seat.FIRST, bid=read_contract("9s")).result()
    assert advice.best.exact
    assert advice.best.whists.value < advice.practical.high
    assert advice.practical.value <= 160 / 3  # A nine that nobody whists.


@pytest.mark.slow
def test_the_exact_advice_is_given_before_the_network_is_loaded():
    code = """
import sys
from cardprob.preferans import advise, read_contract, read_hand
job = advise(read_hand("AKQJT987.AK.87."), 1, bid=read_contract("10s"))
answers = job.answers()
next(advice for advice in answers if advice.best.exact)
print(any(".engine.network" in name for name in sys.modules))
print(bool([*answers][-1].practical))
"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert printed.split() == [b"False", b"True"]


def test_the_calls_give_the_bid_and_make_the_figures_sampled():
    hand, auction = read_hand("AKQJT987.AK.87."), read_auction("9nt pass pass")
    first, *_, advice = advise(hand, Seat.FIRST, auction=auction, open_cards=True).answers()
    assert first.best.guessed
    assert {str(c.contract) for c in advice.choices} == {"9nt", "10s", "10c", "10d", "10h", "10nt"}
    assert not any(choice.exact for choice in advice.choices)
    assert advice.best.whists.low < 200 / 3 <= advice.best.whists.high
    with pytest.raises(InputError, match="hand 1 is declarer"):
        advise(hand, Seat.SECOND, auction=auction)


@pytest.mark.slow
def test_the_defender_who_bid_is_dealt_the_better_cards():
    def lefts_aces(calls):
        twelve = Twelve(read_hand("KQJT9.KQJ.KQ.KQ"), Seat.FIRST, read_contract("6c"), Rules())
        numbers = finished(likely_layouts(twelve, read_auction(calls), seed=0))
        lefts = (layouts_against(twelve.hand).hands(n)[0] for n in numbers.tolist())
        return np.mean([len(left - (left - read_hand("A.A.A.A"))) for left in lefts])

    assert lefts_aces("6s 6c pass 6c pass") > 2.2 > 1.8 > lefts_aces("6s pass 6c 6c pass")
