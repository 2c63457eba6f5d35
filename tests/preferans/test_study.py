"""One hand's bids, sharpened in turn."""

from types import SimpleNamespace

import pytest

from cardprob.preferans import Seat, read_contract, read_hand, value_bids
from cardprob.preferans.bidding.study import Study
from cardprob.preferans.situation import Situation

HAND = read_hand("AKQJT987.A.7.")


@pytest.mark.slow
def test_a_second_bid_ends_as_if_asked_alone_and_no_deal_is_solved_twice():
    solved = []

    def noting(perform, parts):
        solved.extend(play for part in parts for play, _ in part.guessed)
        return map(perform, parts)

    study, executor = Study(Situation(Seat.FIRST, HAND)), SimpleNamespace(map=noting)
    six, ten = read_contract("6s"), read_contract("10s")
    first = study.sharpen(six).result(executor)
    later = list(study.sharpen(ten).answers(executor))
    alone = value_bids(HAND, Seat.FIRST, bid=ten).result()

    assert len(solved) == len(set(solved))
    assert (later[-1].chosen, later[-1].helpers) == (alone.chosen, alone.helpers)
    assert alone.at(six).deals < first.chosen.deals
    assert all(bidding.at(six) == first.chosen for bidding in later)
    assert all(worth.whists for bidding in later for worth in bidding.bids)
