"""The whist and the cards, from what one seat has seen."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.weights import Weighed, thinned
from cardprob.preferans import (
    Deal,
    Hand,
    Rules,
    Seat,
    habits,
    read_contract,
    read_event,
    read_hand,
    value_cards,
    value_whists,
)
from cardprob.preferans.solver.estimator.suits import DISCARDS
from cardprob.preferans.rules.masks import mask_of
from cardprob.preferans.notation import read_play
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.play import Position, Table
from cardprob.preferans.rules.whisting import Calls
from cardprob.preferans.rules.scoring import settle
from cardprob.preferans.engine.situation import Situation
from cardprob.preferans.engine.unseen.fitting import Deals, Fitting
from cardprob.preferans.rules.whisting import speaker
from tests.preferans.dealt import dealt_contract

HAND, TALON, SIX = read_hand("K8.AJ97.KT8.8"), read_hand("...A7"), read_contract("6s")
ASKED = {"declarer": Seat.FIRST, "contract": SIX, "talon": TALON, "deals": 8}


def played_at_random(deal, cards, seed):
    rng, played = random.Random(seed), []
    position = Position.dealt(map(deal.kept, Seat), deal.contract.game.trump, 0)
    for _ in range(cards):
        played.append(rng.choice(position.legal()))
        position = position.after(played[-1])
    return tuple(played), Seat(position.table.turn + 1)


def seen_from(deal, seat, played):
    declares = seat is deal.declarer
    return Situation(
        *(seat, deal.hands[seat] | deal.talon if declares else deal.hands[seat], Rules(), None),
        *(deal.auction, None, deal.talon, deal.discard if declares else Hand(), deal.contract),
        played,
    )


def by_brute_force(deal, seat, played):
    """Each deal in which the play was legal, with the chance of the others' acts."""
    declarer, known = deal.declarer, deal.kept(seat)
    gone = Table(deal.contract.game.trump, 0).played_by(played)
    one, other = (s for s in Seat if s is not seat)
    rest = Hand(PACK) - known - Hand(played) - (deal.discard if seat is declarer else Hand())
    for first in combinations(rest, 10 - len(gone[one - 1])):
        for second in combinations(rest - Hand(first), 10 - len(gone[other - 1])):
            kept = {seat: known, one: Hand([*first, *gone[one - 1]])}
            kept[other] = Hand([*second, *gone[other - 1]])
            twelve = Hand(PACK) - Hand(c for s in Seat if s is not declarer for c in kept[s])
            if deal.talon - twelve:
                continue
            order = [kept[s] for s in (declarer, speaker(declarer, 0), speaker(declarer, 1))]
            try:
                open_deal = Deal(order, deal.contract.game, declarer, played)
            except InputError:
                continue
            yield open_deal, chance_of(deal, seat, kept, twelve)


def chance_of(deal, seat, kept, twelve):
    chance, declarer, twelves = 1, deal.declarer, np.array([mask_of(twelve)])
    for other in set(Seat) - {seat}:
        ten = twelve - deal.talon if other is declarer else kept[other]
        chance *= habits.calling_either_way(np.array([mask_of(ten)]), other, deal.auction)[0]
    if seat is not declarer:
        bid = deal.auction.winner.contract
        chance *= habits.declaring(twelves, declarer, deal.contract, [bid])[0, 0]
        thrown = [n for n, card in enumerate(twelve) if card not in kept[declarer]]
        chance *= habits.discarding(twelves, declarer, deal.contract)[
            0, DISCARDS.tolist().index(thrown)
        ]
    return chance


@pytest.mark.parametrize("seed", range(8))
def test_an_ending_equals_a_brute_force(seed):
    deal = dealt_contract(seed)
    played, seat = played_at_random(deal, 23 + seed % 3, seed)
    known = {"declarer": deal.declarer, "contract": deal.contract, "talon": deal.talon}
    discard = deal.discard if seat is deal.declarer else Hand()
    held = deal.kept(seat) - Hand(played)
    answer = value_cards(
        held, seat, **known, discard=discard, played=played, auction=deal.auction
    ).result()

    deals, chances = zip(*by_brute_force(deal, seat, played), strict=True)
    outcomes = [each.outcomes().result().after for each in deals]
    assert answer.forecast.deals == len(deals)
    assert {card for worth in answer.cards for card in worth.choice} == set(outcomes[0])
    for worth in answer.cards:
        for card in worth.choice:
            tricks = [(after[card], 10 - after[card], 0) for after in outcomes]
            nets = [settle(Rules(), deal.contract, Calls.BOTH_WHIST, each).net for each in tricks]
            own = [float(n[0] if seat is deal.declarer else (n[1] + n[2]) / 2) for n in nets]
            assert worth.whists.exact
            assert worth.whists.value == pytest.approx(np.average(own, weights=chances))


@pytest.mark.parametrize("seed", range(3))
def test_drawn_deals_lie_as_all_of_them_do(seed):
    deal = dealt_contract(seed)
    played, _ = played_at_random(deal, 13, seed)
    fitting = Fitting(seen_from(deal, speaker(deal.declarer, seed), played))
    every, rng = fitting.share(0, 1), np.random.default_rng(seed)
    drawn = Deals.joined(fitting.drawn(36, rng).thinned(12, rng) for _ in range(25))
    assert len(every.weights) == fitting.count
    for card in PACK:
        truth, guess = (
            Weighed(deals.weights, exact).chance(
                deals.hands[:, deal.declarer - 1] & mask_of([card]) > 0
            )
            for deals, exact in ((every, True), (drawn, False))
        )
        assert abs(truth.value - guess.value) <= 1.7 * guess.margin


def test_thinning_keeps_a_mean_and_its_interval_is_honest():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(400):
        values = rng.normal(size=2000)
        kept, weights = thinned(np.exp(values), 60, rng)  # That moves the mean to 1.
        mean = Weighed(weights, exact=False).mean(values[kept], 0)
        covered += mean.low <= 1 <= mean.high
    assert 0.91 <= covered / 400 <= 0.98


@pytest.mark.parametrize("weight", [1e-13, 1e-30])
def test_an_exact_chance_is_certain_only_if_every_case_agrees(weight):
    chance = Weighed(np.array([0.1, 0.7, weight, 0]), exact=True).chance
    assert 0 < chance([False, False, True, False]).value < 1e-11
    assert 0 < 1 - chance([True, True, False, True]).value < 1e-11
    assert chance([False, False, False, True]).value == 0
    assert chance([True, True, True, False]).value == 1


def test_a_card_that_declarer_would_hardly_keep_is_not_ruled_out():
    # He has shown a void in spades, and holds a club only if he threw away ♦K or ♥A.
    play = "Th Jh Kh 7s Qs Js Ad Qd Td 9h 7d 8h Ts Ks 9d 8d 7c Jd Qh 7h Ac Jc 8c Tc"
    asked = {"declarer": Seat.FIRST, "contract": read_contract("8d"), "talon": read_hand(".8.K.")}
    study = value_cards(read_hand("K87.QJ.JT.KQ8"), Seat.THIRD, played=read_play(play), **asked)
    forecast = study.result().forecast
    holds = {str(card): chance.value for card, chance in forecast.holds.items()}
    assert forecast.mean.exact
    assert holds["As"] == holds["9s"] == 0
    assert all(0 < holds[card] < 1 for card in ("Kc", "9c", "Kd", "Ah"))


def test_declarer_is_expected_to_hold_trumps_and_a_condition_counts_on_top():
    plain = value_whists(HAND, 2, **ASKED).result().forecast
    assert sum(chance.value for chance in plain.trumps[4:]) > 0.9
    assert not plain.odd
    given = read_event("left has Qd")  # The partner.
    told = value_whists(HAND, 2, **ASKED, given=given).result().forecast
    assert told.holds[read_play("Qd")[0]].value == 0 < plain.holds[read_play("Qd")[0]].value


def test_a_call_with_no_rival_still_waits_for_its_forecast():
    asked = ASKED | {"deals": 480, "rules": Rules(stalingrad=True)}
    forecast = value_whists(HAND, 2, **asked).result().forecast
    assert forecast.mean.margin <= 0.1
    assert forecast.deals < 480


def test_a_contract_that_no_hand_would_name_is_answered_with_a_warning():
    answer = value_whists(
        read_hand("AKQJ.A7.A7.K8"), 2, **ASKED | {"contract": read_contract("9s")}
    )
    assert answer.result().forecast.odd
    assert answer.result().best.choice == "whist"


@pytest.mark.parametrize(
    ("seat", "partner", "rules", "calls"),
    [
        (2, None, Rules(), {"whist", "pass"}),
        (2, "half", Rules(), {"whist", "pass"}),
        (3, "whist", Rules("leningrad", 4), {"whist", "pass"}),
        (3, "pass", Rules("rostov"), {"whist", "half", "pass"}),
        (3, "pass", Rules(half_whist=False), {"whist", "pass"}),
        (3, None, Rules(stalingrad=True), {"whist"}),
    ],
)
def test_each_legal_call_is_valued(seat, partner, rules, calls):
    answer = value_whists(HAND, seat, **ASKED, partner=partner, rules=rules).result()
    assert {worth.choice for worth in answer.calls} == calls
    assert sum(chance.value for chance in answer.forecast.chances) == pytest.approx(1)


def test_calls_that_end_the_deal_are_worth_their_score_exactly():
    answer = value_whists(HAND, 3, **ASKED, partner="pass").result()
    worths = {worth.choice: worth.whists for worth in answer.calls}
    assert worths["pass"].value == pytest.approx(-20 / 3)  # A third of two points in the pool.
    assert worths["half"].value == pytest.approx(-20 / 3 + 4)
    assert worths["pass"].exact


def test_a_lone_whister_gets_what_the_forecast_pays():
    answer = value_whists(HAND, 3, **ASKED, partner="pass").result()
    nets = [settle(Rules(), SIX, Calls.RIGHT_WHISTS, (n, 0, 10 - n)).net[2] for n in range(11)]
    paid = sum(c.value * net for c, net in zip(answer.forecast.chances, nets, strict=True))
    assert {w.choice: w.whists.value for w in answer.calls}["whist"] == pytest.approx(paid)


def test_an_open_whister_plays_both_hands_and_knows_all_but_the_discard():
    shown, played = read_hand("JT.T.QJ97.KQT"), read_play("As 8s")
    answer = value_cards(HAND, 2, **ASKED | {"deals": 480}, shown=shown, played=played).result()
    assert [" ".join(map(str, worth.choice)) for worth in answer.cards] == ["Js Ts"]
    assert (answer.forecast.deals, answer.whists.exact) == (55, True)


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        ("Ks", "it is yours, and hand 1 is on turn"),
        ("As 7c", "you must follow suit"),
        ("As Qs", "you are on turn, and do not hold it"),
        ("As 8s Ah", "seen elsewhere"),
        ("As 8s Qd Qs Ks Js", "hand 3 has shown a void"),
        ("As 8s As", "twice"),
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
        (2, {"contract": read_contract("misere")}, "not whisted"),
        (2, {"given": read_event("left has Ah")}, "No deal fits"),
        (2, {"auction": replace(dealt_contract(0).auction, calls=(None, SIX, None))}, "hand 2 is"),
    ],
)
def test_a_question_that_cannot_arise_is_refused(seat, changes, cause):
    with pytest.raises(InputError, match=cause):
        value_whists(HAND, seat, **ASKED | changes)
