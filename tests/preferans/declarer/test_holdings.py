"""One suit, and the talon."""

from functools import cache
from itertools import combinations, product

import pytest

from cardprob import InputError
from cardprob.preferans import Hand, Suit, holding_odds, read_hand, read_holding, talon_odds
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.solver.search.one_suit import cashes
from tests.preferans.answers import ANSWERS


@pytest.mark.parametrize("case", ANSWERS["holdings"], ids=lambda case: case["holding"])
def test_tricks_of_a_holding(case):
    assert list(holding_odds(read_holding(case["holding"])).counts) == case["counts"]


def test_a_suit_is_played_as_well_as_by_trying_every_card():
    @cache
    def tricks(owners):
        mine, *theirs = ([i for i, o in enumerate(owners) if o == p] for p in "DLR")

        def worth(*trick):
            rest = "".join(owner for place, owner in enumerate(owners) if place not in trick)
            return (min(trick) == trick[0]) + tricks(rest)

        replies = list(product(*(cards or [99] for cards in theirs)))
        return max((min(worth(lead, *reply) for reply in replies) for lead in mine), default=0)

    assert all(cashes(suit) == tricks(suit) for suit in map("".join, product("DLR", repeat=8)))


@pytest.mark.parametrize("text", ["", "As Kh", "AAK"])
def test_what_is_no_holding(text):
    with pytest.raises(InputError):
        read_holding(text)


@pytest.mark.parametrize("case", ANSWERS["talon"], ids=lambda case: case["hand"])
def test_published_talons(case):
    hand = read_hand(case["hand"])
    odds = talon_odds(hand, Hand(list(Hand(PACK) - hand)[: case["wanted"]]))
    assert (sum(odds.counts[1:]), odds.total) == (case["talons"], 231)
    assert odds.at_least(1).value == pytest.approx(case["published_p"], abs=0.005)


def test_lengthening_a_suit_against_every_talon():
    hand = read_hand("KJ987.J987.A.")
    talons = list(combinations(Hand(PACK) - hand, 2))
    for suit in Suit:
        brought = [sum(card.suit is suit for card in talon) for talon in talons]
        assert talon_odds(hand, suit).counts == tuple(map(brought.count, range(3)))
    with pytest.raises(InputError, match="Ks is your own"):
        talon_odds(hand, read_hand("K..."))
