"""The counting engine against dealing every card."""

import random
from collections import Counter
from itertools import permutations
from math import comb, factorial

import numpy as np
import pytest

from cardprob import InputError
from cardprob.core.cards import Card, Rank, Suit
from cardprob.core.counting import CERTAIN, Count, Unseen
from cardprob.core.logic import And, Or
from cardprob.core.simulation import simulate
from tests.preferans.random_events import random_tree, walk

PACK = tuple(Card(suit, rank) for suit in Suit for rank in Rank)
SPADES = frozenset(PACK[:13])


@pytest.mark.pyodide
@pytest.mark.parametrize("places", [(3, 4), (0, 5), (2, 3, 2), (2, 1, 2, 2)])
def test_any_event_for_any_hands(places):
    rng = random.Random(sum(places))
    cards = tuple(rng.sample(PACK, sum(places)))
    seats = [hand for hand, size in enumerate(places) for _ in range(size)]
    deals = [dict(zip(cards, owners, strict=True)) for owners in set(permutations(seats))]

    def held(deal, hand, lot):
        return sum(deal[card] == hand for card in lot)

    def count():
        lot, least = frozenset(rng.sample(cards, rng.randint(1, 4))), rng.randint(-1, 2)
        return Count(rng.randrange(len(places)), lot, least, least + rng.randint(0, 2))

    for _ in range(25):
        event, lot = random_tree(rng, count, 2), count().cards
        good = [
            d
            for d in deals
            if walk(event, lambda c, d=d: c.least <= held(d, c.hand, c.cards) <= c.most)
        ]
        assert Unseen(cards, places).count(event) == len(good)
        assert Unseen(cards, places).spread(1, [lot], event) == Counter(
            (held(d, 1, lot),) for d in good
        )


@pytest.mark.pyodide
def test_counts_beyond_64_bits():
    bridge = Unseen(PACK, (13, 13, 13, 13))
    assert bridge.count(CERTAIN) == factorial(52) // factorial(13) ** 4
    somebody_has_all_spades = Or(tuple(Count(hand, SPADES, 13, 13) for hand in range(4)))
    assert bridge.count(somebody_has_all_spades) == 4 * factorial(39) // factorial(13) ** 3
    assert Unseen(PACK, (13, 39)).count(Count(0, SPADES, 5, 5)) == comb(13, 5) * comb(39, 8)


def test_too_many_cases_are_refused():
    each_card = And(tuple(Count(0, frozenset([card]), 1, 1) for card in PACK[:26]))
    with pytest.raises(InputError, match="cases"):
        Unseen(PACK, (13, 39)).count(each_card)


@pytest.mark.pyodide
def test_random_deals_close_in_on_the_count():
    unseen, aces = Unseen(PACK, (13, 13, 26)), frozenset(c for c in PACK if c.rank is Rank.ACE)
    event, given = Count(0, aces, 2, 4), Count(1, SPADES, 4, 13)
    exact = unseen.count(And((event, given))) / unseen.count(given)
    first, *_, last = simulate(unseen, event, given, 20_000, seed=1)
    assert last.chance.low < exact < last.chance.high
    assert last.chance.margin < first.chance.margin / 10
    assert simulate(unseen, event, Count(1, SPADES, 12, 13), 1000, seed=1) == []


def test_random_deals_are_even_among_those_that_meet_the_condition():
    cards, rng = PACK[10:16], np.random.default_rng(1)  # Three spades and three others.
    given = Or((Count(0, frozenset(cards[:3]), 2, 3), Count(1, frozenset(cards[3:]), 0, 0)))
    dealt = Counter(frozenset(Unseen(cards, (3, 3)).deal(0, given, rng)) for _ in range(1100))
    assert {len(hand & SPADES) for hand in dealt} == {0, 2, 3}
    assert len(dealt) == 11
    assert all(70 < times < 130 for times in dealt.values())
