"""An x in a hand is any small card."""

from collections import Counter
from itertools import combinations

import pytest

from cardprob.bridge import Known, Seat, read_condition, read_hand
from cardprob.core.cards import Suit

SOUTH, XS = {Seat.SOUTH: read_hand("AKxxx.AKQ.AKQ.AK")}, read_hand("xxx...")


def test_every_three_small_cards_are_dealt_equally_often():
    deals = Known(SOUTH, low_cards=XS).sample(size=2800, keep=2800).result().deals
    counts = Counter(deal[Seat.SOUTH].holding(Suit.SPADES) for deal in deals)
    assert set(counts) == {(14, 13, *small) for small in combinations(range(9, 1, -1), 3)}
    assert sum((n - 50) ** 2 / 50 for n in counts.values()) < 94  # Chi-squared, 55 degrees, 0.1%.
    assert all(len({card for hand in deal.values() for card in hand}) == 52 for deal in deals)


@pytest.mark.parametrize(
    ("given", "event", "chance"),
    [
        (None, "north has ♠2", 5 / 8 / 3),
        (None, "north has ♠9", 5 / 8 / 3),
        (None, "south has ♠98", 3 / 28),
        ("north has ♠2", "south has ♠9", 3 / 7),
        ("south has ♠9", "west has ♠8", 5 / 7 / 3),
    ],
)
def test_a_question_about_a_card_that_an_x_may_be_is_dealt(given, event, chance):
    known, event = Known(SOUTH, given and read_condition(given), XS), read_condition(event)
    assert known.chance(event) is None
    sampled = known.sample(event, size=10_000).result().chance
    assert abs(sampled.value - chance) < 2 * sampled.margin


@pytest.mark.parametrize("event", ["3+ spades", "♠Q10", "♠Qxx", "♥2", "5 points", "8 losers"])
def test_any_other_count_is_the_same_whichever_cards_they_are(event):
    named = Known({Seat.SOUTH: read_hand("AK975.AKQ.AKQ.AK")})
    event = read_condition(event)
    assert Known(SOUTH, low_cards=XS).chance(event) == named.chance(event)


def test_an_x_is_no_card_that_another_hand_names():
    hands = SOUTH | {Seat.NORTH: read_hand("9876...")}
    deals = Known(hands, low_cards=XS).sample(size=100, keep=100).result().deals
    assert {deal[Seat.SOUTH].holding(Suit.SPADES)[2] for deal in deals} == {4, 5}
