"""Bid or pass, against a plain auction, weighted counts and the all-pass's own job."""

from itertools import islice
from math import hypot

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.workers import perform
from cardprob.preferans import (
    Hand,
    Rules,
    Seat,
    read_auction,
    read_contract,
    read_hand,
    value_all_pass,
    value_bids,
)
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.engine.bidding import rank_calls
from cardprob.preferans.engine.bidding.contest import NOBODY, packed, winners
from cardprob.preferans.declarer.bids.dealing import Dealing
from cardprob.preferans.engine.bidding.rivals import Contesting, defenders_payoff
from cardprob.preferans.rules.contracts import BIDS, MISERE
from cardprob.preferans.engine.habits import calling
from cardprob.preferans.rules.masks import dealt, mask_of, sizes
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.engine.situation import Situation

FAIR, ACES = "AQ98.K87.A7.7", mask_of(read_hand("A.A.A.A"))


def situation(hand, seat, calls, rules=Rules()):  # noqa: B008
    return Situation(Seat(seat), read_hand(hand), rules, auction=read_auction(calls, rules))


def guessed(*question, **options):
    return rank_calls(situation(*question), deals=80, solved=False, **options).result()


@pytest.mark.parametrize("rules", [Rules(), Rules(jumps=False, early_repeat=False)])
def test_many_auctions_end_as_each_does_alone(rules):
    rng = np.random.default_rng(0)
    wanted = np.arange(len(BIDS)) < rng.integers(-7, 9, size=(3, 2, 40, 1))
    wanted[..., BIDS.index(MISERE)] = rng.random((3, 2, 40)) < 0.1
    seats, bids = winners(Auction((), rules), packed(wanted))
    for deal in range(40):
        auction = Auction((), rules)
        while auction.turn:
            wants = wanted[auction.turn - 1, int(any(auction.calls)), deal]
            auction = auction.after(
                next((b for b in auction.open_bids if wants[BIDS.index(b)]), None)
            )
        assert (seats[deal], BIDS[bids[deal]]) == (auction.winner or (NOBODY, BIDS[0]))
    assert {*seats} == {NOBODY, *Seat}


@pytest.mark.parametrize("calls", ["pass pass", "6s 6c"])
def test_the_deals_are_as_likely_as_the_calls_make_them(calls):
    asked = situation("KQ98.K87.Q7.7", 3, calls)
    first, second = dealt(Hand(PACK) - asked.hand, [10, 10], 20_000, np.random.default_rng(1))
    weights = calling(first, Seat.FIRST, asked.auction) * calling(
        second, Seat.SECOND, asked.auction
    )
    hands = np.hstack([perform(Dealing(asked, (n,))) for n in range(3)])
    in_talon = 4 - sizes((hands[0] | hands[1]) & ACES).mean()
    expected = 4 - np.average(sizes((first | second) & ACES), weights=weights)
    assert in_talon == pytest.approx(expected, abs=0.04)
    assert (in_talon - 8 / 22) * (1 if calls == "pass pass" else -1) > 0.1


def test_bids_heard_take_the_aces_out_of_the_talon_and_close_the_lower_bids():
    job = value_bids(read_hand("KQ98.K87.Q7.7"), Seat.THIRD, auction=read_auction("6s 6c"))
    found = next(job.answers())
    assert (str(found.chosen.bid), len(found.bids)) == ("6d", 24)
    assert sum(plan.chance for plan in found.talons) == pytest.approx(1)
    assert min(plan.chance for plan in found.talons) > 0
    aces = sum(plan.chance * sizes(mask_of(plan.talon) & ACES) for plan in found.talons)
    assert aces < 8 / 22 - 0.1
    assert not found.share(0.5).exact


def test_a_pass_after_two_is_worth_the_all_pass():
    advice = rank_calls(situation(FAIR, 3, "pass pass"), deals=900, solved=False).result()
    ours = advice.passing.whists
    alone = value_all_pass(read_hand(FAIR), Seat.THIRD, deals=900).result().whists
    assert abs(ours.value - alone.value) < hypot(ours.margin, alone.margin)
    assert (advice.all_pass.chance.value, advice.defending) == (1, None)
    assert [(w.wins.value, w.wins.exact) for w in advice.calls] == [(0, True), (1, True)]


@pytest.mark.parametrize(
    ("hand", "seat", "calls", "call", "up_to"),
    [
        ("AKQJT987.AK..", 1, "", "6s", "10s"),
        ("AKQJT987.AK..", 1, "6s 7h pass", "7h", "10s"),
        ("AKQJT987.AK..", 3, "pass pass", "6s", "6s"),
        ("987.987.87.87", 2, "6s", "misere", "misere"),
        ("QT7.KJT.7.K98", 2, "6s", "None", "None"),
        (FAIR, 3, "pass pass", "None", "None"),
    ],
)
def test_plain_calls(hand, seat, calls, call, up_to):
    best = guessed(hand, seat, calls).best
    assert str(best.call) == call
    assert str(best.up_to)[:2] == up_to[:2]


def test_a_dear_all_pass_is_escaped_by_a_bid_that_loses():
    hand = "KQJ.KQJ.KJ.QJ"
    assert guessed(hand, 3, "pass pass", Rules(bids_from_seven=True)).best.call is None
    best = guessed(hand, 3, "pass pass", Rules(bids_from_seven=True, trick_price=6)).best
    assert (str(best.call), best.whists.high < 0) == ("7s", True)


def test_a_call_that_was_made_is_valued_too():
    advice = guessed(FAIR, 3, "pass pass", also=read_contract("8h"))
    assert str(advice.calls[-1].call) == "8h"
    assert advice.calls[-1].loss.low > 100


@pytest.mark.parametrize("rules", [Rules(), Rules("leningrad", always_whist=True), Rules("rostov")])
def test_the_defenders_lose_what_declarer_wins_and_the_stronger_gets_more(rules):
    tens = np.array([mask_of(read_hand(hand)) for hand in ("A9.AK7.A8.987", "87.T98.JT9.JT")])
    for contract in (*BIDS[::4], MISERE):
        strong, weak = (defenders_payoff(rules, contract, pair) for pair in (tens, tens[::-1]))
        assert strong + weak == pytest.approx([-float(net) for net in payoff(rules, contract)])
        assert (strong >= weak - 1e-9).all()


@pytest.mark.parametrize(("spades", "net"), [("AQJT987", -100 / 3), ("AQJT98", 0)])
def test_a_rivals_contract_is_solved_with_the_defenders_in_their_seats(spades, net):
    """He holds a sure ten unless the king of trumps is guarded."""
    declarer = read_hand(f"{spades}.{'AK'[: 8 - len(spades)]}.A.A")
    own = read_hand("K7.987.987.87" if net == 0 else "K.987.987.987")
    talon = read_hand(".QJ..")
    hands = np.array([[mask_of(h)] for h in (declarer, own, Hand(PACK) - declarer - own - talon)])
    asked = Situation(Seat.SECOND, own, auction=read_auction("10s"))
    ends = perform(Contesting(asked, [0], True, hands, (0,)))
    assert ends.seats.item() == 1
    assert ends.whists.item() == pytest.approx(net) if net else ends.whists.item() > 40


@pytest.mark.parametrize(
    ("seat", "calls", "bid", "cause"),
    [
        (3, "6s", None, "turn of hand 2"),
        (1, "pass 6s 6c", None, "turn of hand 2"),
        (1, "6s pass pass", None, "over"),
        (1, "misere 9s pass", None, "only pass"),
        (2, "10nt", None, "only pass"),
        (2, "6h", "6d", "lowest open bid is 6nt"),
        (1, "6s 6c pass", "misere", "no longer call misère"),
    ],
)
def test_a_question_that_cannot_arise(seat, calls, bid, cause):
    with pytest.raises(InputError, match=cause):
        value_bids(
            read_hand(FAIR), Seat(seat), auction=read_auction(calls), bid=bid and read_contract(bid)
        )


def test_a_house_that_starts_at_seven_lifts_the_lowest_bid():
    job = value_bids(read_hand(FAIR), Seat.FIRST, rules=Rules(bids_from_seven=True))
    first, second = islice(job.answers(), 2)
    assert str(first.chosen.bid) == str(first.bids[0].bid) == "7s"
    assert (first.call, second.call.guessed) == (None, True)
