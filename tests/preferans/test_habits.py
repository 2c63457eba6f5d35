from math import comb

import numpy as np
import pytest

from cardprob.preferans import Hand, Rules, Seat, habits, read_contract, read_hand
from cardprob.preferans.engine.all_pass import play_out
from cardprob.preferans.rules.auction import Auction
from cardprob.preferans.notation.calls import read_auction
from cardprob.preferans.rules.contracts import BIDS, LOWEST_BID, TRICK_CONTRACTS
from cardprob.preferans.solver.estimator import bid_worths
from cardprob.preferans.solver.estimator.suits import DISCARDS
from cardprob.preferans.rules.masks import dealt, hand_of, handfuls, mask_of, sizes
from cardprob.preferans.rules.pack import PACK


def masks(*hands):
    return np.array([mask_of(read_hand(hand)) for hand in hands])


def test_handfuls_are_every_choice_once():
    found = handfuls(PACK[::3], 4)
    assert len(set(found.tolist())) == len(found) == comb(11, 4)
    assert set(sizes(found)) == {4}
    assert hand_of(np.bitwise_or.reduce(found)) == Hand(PACK[::3])


def test_dealt_hands_share_no_card():
    lots = dealt(PACK, [10, 10, 12], 50, np.random.default_rng(0))
    assert (lots.sum(axis=0, dtype=np.uint64) == 2**32 - 1).all()
    assert sizes(lots)[:, 0].tolist() == [10, 10, 12]


@pytest.mark.parametrize(
    ("hand", "seat", "bid", "solved"),
    [
        ("KQJ.AQ8.A8.KQ", 1, "6s", 8.1),
        ("AKJ98.K87.Q7.", 2, "7s", -26.8),
        ("J.AK7.Q.AKJ98", 1, "7nt", 19.4),
        ("QT7.KJT.7.K98", 1, "6s", -50.6),
    ],
)
def test_a_glance_is_near_the_solved_worth_of_a_bid(hand, seat, bid, solved):
    worth = bid_worths(masks(hand), Seat(seat))[0, BIDS.index(read_contract(bid))]
    assert worth == pytest.approx(solved, abs=3)


def test_strong_hands_bid_and_weak_ones_pass():
    tens = masks("AKQJ9.AK7.A8.", "QT7.KJT.7.K98", "987.987.87.87")
    strong, weak, misere = habits.passing(tens, Seat.FIRST, Rules())
    assert max(strong, misere) < 0.02 < 0.98 < weak


def test_who_stops_at_a_six_has_a_middling_hand():
    calls = [*map(read_contract, ["6s", "7s"]), None, None]
    tens = masks("AKQJ9.AK7.A8.", "AKJT9.KJT.QJ.", "QT7.KJT.7.K98")
    strong, middling, weak = habits.calling(tens, Seat.FIRST, Auction(tuple(calls)))
    assert middling > 20 * max(strong, weak) > 0


def test_a_bid_that_only_one_way_of_judging_explains_is_still_likely():
    # A good bid with a better all-pass, and a bad bid with a worse one.
    tens, auction = masks("7.AJ97..AK987", "AQ.QJ8.QJT.AQ"), read_auction("pass pass 6s")
    assert habits.calling(tens, Seat.THIRD, auction) == pytest.approx([0, 1], abs=0.05)
    assert habits.calling_either_way(tens, Seat.THIRD, auction) == pytest.approx(0.5, abs=0.05)


def test_the_chances_of_all_contracts_and_of_all_discards_add_up_to_one():
    twelves = masks("AKQJ9.AK7.A8.87", "QT7.KJT.987.K98")
    named = [habits.declaring(twelves, Seat.THIRD, c, [LOWEST_BID]) for c in TRICK_CONTRACTS]
    assert np.sum(named, axis=0) == pytest.approx(1)
    assert TRICK_CONTRACTS[np.argmax(named, axis=0)[0, 0]] == read_contract("8s")
    thrown = habits.discarding(twelves, Seat.THIRD, read_contract("8s"))
    assert thrown.sum(axis=1) == pytest.approx(1)
    assert DISCARDS[thrown[0].argmax()].min() >= 7  # He keeps his trumps and his top clubs.


@pytest.mark.parametrize("seat", [Seat.FIRST, Seat.THIRD])
def test_the_count_of_steps_foretells_simulated_all_passes(seat):
    rng = np.random.default_rng(seat)
    cards = dealt(PACK, [10, 10, 10, 2], 12_000, rng)
    others = [habits.passing(cards[other - 1], other, Rules()) for other in Seat if other != seat]
    could_bid = abs(bid_worths(cards[seat - 1], seat)[:, 0]) < 25
    cards = cards[:, could_bid & (rng.random(12_000) < np.prod(others, axis=0))]
    whists = play_out(cards[:3], cards[3], Rules(), rng).whists[seat - 1]
    slope, clean = np.polyfit(habits.steps_up(cards[seat - 1]), whists, 1)
    assert (slope, clean) == (pytest.approx(-2.5, abs=0.25), pytest.approx(39, abs=4))


def test_a_dearer_all_pass_drives_high_cards_to_bid():
    tens = masks("KQJ.KQJ.KJ.QJ")
    usual, dear = (
        habits.passing(tens, Seat.THIRD, Rules(bids_from_seven=True, trick_price=n)) for n in (1, 4)
    )
    assert dear < usual / 5


def test_a_player_goes_on_wanting_what_he_has_bid_and_as_often_as_he_calls_it():
    tens, rng = np.repeat(masks("AKJT9.KJT.QJ."), 4000), np.random.default_rng(0)
    first, _ = habits.wanting(tens, Seat.THIRD, read_auction("pass pass"), rng)
    bids = habits.calling(tens[:1], Seat.THIRD, read_auction("pass pass 6s"))[0]
    assert first[:, 0].mean() == pytest.approx(bids, abs=0.02)
    _, later = habits.wanting(tens, Seat.SECOND, read_auction("6s 7c"), rng)
    assert later[:, : BIDS.index(read_contract("7c")) + 1].all()
