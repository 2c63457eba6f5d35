"""One hand's bids, sharpened in turn; and its condition after the talon."""

import random
from types import SimpleNamespace

import pytest

from cardprob.preferans import Hand, Known, Seat, read_contract, read_hand, value_bids
from cardprob.preferans.declarer.bids.talons import defenders
from cardprob.preferans.engine.bids import BidStudy
from cardprob.preferans.odds.events.conditions import after_talon
from cardprob.preferans.rules.pack import PACK
from tests.preferans.declarer.test_bidding import before_the_calls
from tests.preferans.random_events import random_event

HAND = read_hand("AKQJT987.A.7.")


@pytest.mark.slow
def test_a_second_bid_ends_as_if_asked_alone_and_no_deal_is_solved_twice():
    solved = []

    def noting(perform, parts):
        solved.extend(play for part in parts for play, _ in getattr(part, "guessed", ()))
        return map(perform, parts)

    study, executor = (
        BidStudy(before_the_calls(HAND, Seat.FIRST, None)),
        SimpleNamespace(map=noting),
    )
    six, ten = read_contract("6s"), read_contract("10s")
    first = study.sharpen(six).result(executor)
    later = list(study.sharpen(ten).answers(executor))
    alone = value_bids(HAND, Seat.FIRST, bid=ten).result()

    assert len(solved) == len(set(solved))
    assert (later[-1].chosen, later[-1].helpers) == (alone.chosen, alone.helpers)
    assert alone.at(six).deals < first.chosen.deals
    assert all(bidding.at(six) == first.chosen for bidding in later)
    assert all(worth.whists for bidding in later for worth in bidding.bids)


def test_a_condition_admits_the_same_layouts_once_the_talon_is_seen():
    rng, changed = random.Random(0), 0
    for _ in range(150):
        cards = rng.sample(PACK, len(PACK))
        hand, talon, given = Hand(cards[:10]), Hand(cards[10:12]), random_event(rng, cards[10:])
        unseen, condition = defenders(before_the_calls(hand, Seat.FIRST, given), talon)
        if layouts := unseen.count(condition):
            rest = after_talon(given, hand | talon)
            assert Known(hand | talon, rest).layouts == layouts
            changed += rest != given
    assert changed > 20
