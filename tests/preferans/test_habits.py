from math import comb

import numpy as np
import pytest

from cardprob.preferans import Hand, Rules, Seat, habits, read_contract, read_hand
from cardprob.preferans.auction import Auction
from cardprob.preferans.contracts import BIDS, LOWEST_BID, TRICK_CONTRACTS
from cardprob.preferans.estimator import bid_worths
from cardprob.preferans.estimator.suits import DISCARDS
from cardprob.preferans.masks import dealt, hand_of, handfuls, mask_of, sizes
from cardprob.preferans.pack import PACK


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
    tens = masks("AKQJ9.AK7.A8.", "AKJ98.K87.Q7.", "QT7.KJT.7.K98")
    strong, middling, weak = habits.calling(tens, Seat.FIRST, Auction(tuple(calls)))
    assert middling > 20 * max(strong, weak) > 0


def test_the_chances_of_all_contracts_and_of_all_discards_add_up_to_one():
    twelves = masks("AKQJ9.AK7.A8.87", "QT7.KJT.987.K98")
    named = [habits.declaring(twelves, Seat.THIRD, c, [LOWEST_BID]) for c in TRICK_CONTRACTS]
    assert np.sum(named, axis=0) == pytest.approx(1)
    assert TRICK_CONTRACTS[np.argmax(named, axis=0)[0, 0]] == read_contract("8s")
    thrown = habits.discarding(twelves, Seat.THIRD, read_contract("8s"))
    assert thrown.sum(axis=1) == pytest.approx(1)
    assert DISCARDS[thrown[0].argmax()].min() >= 7  # He keeps his trumps and his top clubs.
