"""The worth of bids, against another program's solved deals, exact counts and the books."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations, islice
from math import comb, hypot

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.counting import Count
from cardprob.core.logic import And
from cardprob.preferans import (
    Hand,
    Rules,
    Seat,
    advise,
    read_auction,
    read_card,
    read_contract,
    read_event,
    read_hand,
    value_bids,
)
from cardprob.preferans.declarer.bids.dealing import Shuffled
from cardprob.preferans.declarer.bids.outs import outs
from cardprob.preferans.declarer.bids.sample import Sample
from cardprob.preferans.declarer.bids.talons import Talons, defenders
from cardprob.preferans.engine.bids import before_a_call
from cardprob.preferans.odds.events.meanings import LEFT_HAND
from cardprob.preferans.odds.shuffling import Shuffler, talons_of
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.rules.contracts import BIDS, MISERE, open_to
from cardprob.preferans.rules.masks import hand_of
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.scoring import concession
from tests.preferans.answers import ANSWERS
from tests.preferans.declarer.stages import finished
from tests.preferans.random_events import random_event

FAIR, SOLID = read_hand("AKJ98.K87.Q7."), read_hand("AKQJT987.AK..")
SEVEN_HEARTS = read_contract("7h")


def first(hand=FAIR, seat=Seat.SECOND, **options):
    return next(value_bids(hand, seat, **options).answers())


@pytest.mark.slow
def test_against_9240_deals_solved_by_another_program():
    found = value_bids(FAIR, Seat.SECOND).result()
    for bid, whists, margin in (("6s", 2.5, 0.3), ("7s", -26.8, 0.6)):
        ours = found.at(read_contract(bid)).whists
        assert abs(ours.value - whists) < hypot(ours.margin, margin)
    assert found.chosen.whists.margin <= 2
    assert all(worth.whists and worth.deals for worth in found.bids)
    assert str(found.limit.bid) == "6s"
    assert next(iter(found.helpers)) == read_card("Ac")


@pytest.mark.slow
def test_a_sure_ten_is_worth_its_score_on_any_number_of_threads():
    job = value_bids(SOLID, Seat.FIRST, bid=read_contract("10s"))
    found = job.result()
    assert found.chosen.whists.low < 200 / 3 < found.chosen.whists.high
    assert found.chosen.chance.value == 1
    assert found.bids[0].whists == found.chosen.whists  # He plays ten whatever he bid.
    with ThreadPoolExecutor(2) as pool:
        assert job.result(pool) == found


@pytest.mark.pyodide
def test_the_first_answer_is_all_guesses_and_they_fall_as_the_bid_rises():
    found = first()
    assert [worth.bid for worth in found.bids] == list(BIDS)
    assert not any(worth.whists for worth in found.bids)
    guesses = [worth.guess for worth in found.bids if worth.bid != MISERE]
    assert guesses == sorted(guesses, reverse=True)


@pytest.mark.parametrize("bid", ["6s", "7h", "misere", "10nt"])
def test_every_talon_has_a_legal_plan(bid):
    found = first(bid=(bid := read_contract(bid)))
    assert {plan.talon for plan in found.talons} == {*map(Hand, combinations(Hand(PACK) - FAIR, 2))}
    for plan in found.talons:
        assert plan.contract in open_to(bid)
        assert len((FAIR | plan.talon) - plan.discard) == 10
    assert sum(found.contracts.values()) == pytest.approx(1)


def test_a_condition_changes_the_talons_odds():
    found = first(given=read_event("left has Ac and right has 3 spades"))
    # Right holds the three missing spades and left the ace; the talon is two of the other 18.
    possible = [plan for plan in found.talons if plan.chance]
    assert len(possible) == comb(18, 2)
    assert all(plan.chance == pytest.approx(1 / comb(18, 2)) for plan in possible)
    assert not any(plan.talon.holding("s") for plan in possible)


def before_the_calls(hand, seat, given):
    return before_a_call(hand, seat, Rules(), given, Auction())


def test_talons_are_weighed_by_their_layouts_and_drawn_so():
    talons = Talons(before_the_calls(FAIR, Seat.FIRST, read_event("left has 5 hearts")))
    hearts = np.array([len(talon.holding("h")) for talon in talons.cards])
    weights = np.array([comb(8 - n, 5) * comb(12 + n, 5) for n in hearts])
    assert talons.chances == pytest.approx(weights / weights.sum())
    finished((sample := Sample(talons, 0, Shuffled)).grow(7000))
    drawn = np.bincount(hearts[sample.drawn(range(7000))]) / 7000
    assert drawn == pytest.approx(np.bincount(hearts, talons.chances), abs=0.02)


def test_the_shuffler_and_the_talons_count_the_same_deals():
    rng = random.Random(1)
    for _ in range(12):
        cards = rng.sample(PACK, len(PACK))
        info = before_the_calls(Hand(cards[:10]), Seat.THIRD, random_event(rng, cards[10:]))
        with suppress(InputError):
            hands = Shuffler(info).hands(10, np.random.default_rng(0))
            for left, talon in zip(hands[:, 0], talons_of(hands), strict=True):
                unseen, condition = defenders(info, hand_of(talon))
                holds = Count(LEFT_HAND, frozenset(hand_of(left)), 10, 10)
                assert unseen.count(And((condition, holds))) == 1


def test_solved_deals_meet_the_condition():
    def made(hand, text):
        info = before_the_calls(read_hand(hand), Seat.FIRST, read_event(text))
        finished((sample := Sample(Talons(info), 0, Shuffled)).grow(6))
        results = finished(sample.played([(read_contract("10s"), deal) for deal in range(6)]))
        return {made for _, made in results}

    # A bare king of trumps falls under the ace.
    assert made("AQJT987.A.A.A", "left has Ks") == {True}
    assert made("AQJT98.AK.A.A", "left has 2 spades") == {False}
    assert made("AQJT98.AK.A.A", "spades 1-1") == {True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("left has As", "your own card"), ("left has 4 spades", "impossible"), ("spades 3-2", "3")],
)
def test_an_impossible_condition_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        value_bids(FAIR, Seat.FIRST, given=read_event(text))


@pytest.mark.parametrize("case", ANSWERS["talon"], ids=lambda case: case["hand"])
def test_published_outs(case):
    found = first(read_hand(case["hand"]), bid=MISERE)
    assert len(found.outs) == case["wanted"]
    assert found.outs_chance == pytest.approx(case["talons"] / 231)
    assert found.clean_chance >= found.outs_chance


def test_a_clean_hand_is_cleared_by_any_card_and_a_strong_one_by_none():
    assert len(outs(read_hand("J97.987.97.87"))) == 22
    assert not outs(read_hand("AKQ.AKQ.AK.AK"))


@pytest.mark.parametrize(
    ("rules", "bid", "whists"),
    [(Rules(), "7h", -80), (Rules(), "6s", -40), (Rules("leningrad", 4), "8nt", -270)],
)
def test_the_price_of_conceding(rules, bid, whists):
    assert concession(rules, read_contract(bid)) == whists


def test_conceding_puts_a_floor_under_each_bid_but_misere():
    hand = Hand(random.Random(3).sample(PACK, 10))
    played, conceded = (
        first(hand, bid=SEVEN_HEARTS, rules=Rules(concede=on)) for on in (False, True)
    )
    assert None not in played.contracts
    assert conceded.contracts[None] == pytest.approx(played.concede_chance)
    assert played.chosen.guess < -80 <= conceded.chosen.guess
    assert played.misere == conceded.misere


def test_the_advice_concedes_only_where_the_house_allows():
    def advice(**options):
        job = advise(read_hand("AKJ98.K87.Q87.7"), Seat.SECOND, bid=SEVEN_HEARTS, **options)
        return next(islice(job.answers(), 1, None))

    assert (advice().concede, advice().concedes) == (None, False)
    allowed = advice(rules=Rules(concede=True))
    assert (allowed.concede, allowed.concedes) == (-80, True)


@pytest.mark.slow
def test_a_known_bad_break_lowers_the_contracts():
    def level(given):
        job = value_bids(read_hand("AKQ9.AK.A8.87"), Seat.SECOND, given=given)
        found = next(answer for answer in job.answers() if answer.chosen.whists)
        return sum(contract.level * chance for contract, chance in found.contracts.items())

    assert level(read_event("left has 4 spades")) < level(None) - 0.5


def test_a_sure_ten_is_bid_all_the_way_and_a_pass_throws_it_away():
    call = next(a for a in value_bids(SOLID, Seat.FIRST).answers() if a.chosen.whists).call
    assert call.best.call in BIDS
    assert call.best.up_to.level == 10
    assert call.best.whists.value > 40
    assert (call.passing.call, call.passing.up_to) == (None, None)
    assert call.passing in call.calls
    assert call.passing.loss.low > 30


def test_a_bid_is_followed_up_while_winning_is_worth_more_than_defending():
    job = value_bids(read_hand("AKQJT98.AK.7."), Seat.SECOND, auction=read_auction("6s"))
    found = next(answer for answer in job.answers() if answer.chosen.whists)
    limit, defending = found.of(read_contract("6c")).up_to, found.defending.whists.value
    assert found.at(limit).value > defending >= found.at(BIDS[BIDS.index(limit) + 1]).value
    assert limit.level == 9
    assert found.all_pass is None


@pytest.mark.slow
def test_calls_heard_move_the_aces():
    def ace_in_the_talon(calls):
        found = first(read_hand("KQJT9.KQJ.K.K"), Seat.THIRD, auction=read_auction(calls))
        assert found.dealt
        return sum(plan.chance * len(plan.talon - (plan.talon - aces)) for plan in found.talons)

    aces = read_hand("A.A.A.A")
    assert ace_in_the_talon("pass pass") > ace_in_the_talon("6s 6c") + 0.1


@pytest.mark.parametrize(
    ("calls", "cause"), [("6s 6c", "turn of hand 3"), ("6s pass pass", "bidding is over")]
)
def test_calls_that_do_not_end_at_his_turn_are_refused(calls, cause):
    with pytest.raises(InputError, match=cause):
        value_bids(FAIR, Seat.SECOND, auction=read_auction(calls))


@pytest.mark.slow
def test_a_hopeless_bid_is_valued_only_as_finely_as_its_loss_needs():
    chosen = value_bids(read_hand("AKQ.AKQ.AK.A7"), Seat.FIRST, bid=MISERE).result().chosen
    assert chosen.deals < 462
    assert 2 < chosen.whists.margin <= -chosen.whists.value / 10
