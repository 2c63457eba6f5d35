from itertools import permutations

import pytest

from cardprob.poker import Decision, Hand, prospects, read_hand, read_range
from cardprob.poker.pack import PACK
from tests.poker import plain


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("hand", "board", "calls"),
    [
        ("AhKh", "QhJhTh", True),
        ("AhKh", "9h6h2h", True),
        ("QsQd", "Qh7c2d", True),
        ("KsKd", "Qh7c2d", True),
        ("KsKd", "Qh7c2d9s", True),
        ("KsKd", "Qh7c2d9s3h", True),
        ("AsAd", "", True),
        ("7c2d", "AhKsJd", False),
        ("6h5h", "AhJh9c2sKd", False),
    ],
)
def test_made_hands_call_a_bet_of_the_pot_and_empty_hands_fold(hand, board, calls):
    found = prospects(read_hand(hand), read_hand(board)).result()
    assert found.assumed
    assert (Decision(100, 100, found.next_card).values["call"] > 0) == calls


def test_both_chances_agree_with_the_rule_book():
    hand, flop = read_hand("Th9h"), read_hand("Jh8c2h")
    against = read_range("JsJc,AhKh:0.5,Ts9s:0.25")
    total = all_cards = next_card = 0
    for held, weight in plain.holdings(against.weights):
        for turn, river in permutations(Hand(PACK) - (hand | flop | Hand(held)), 2):
            ours, his = (plain.value([*hole], [*flop, turn, river]) for hole in (hand, held))
            share = weight * ((ours > his) + (ours == his) / 2)
            ahead = plain.value([*hand], [*flop, turn]) >= plain.value(held, [*flop, turn])
            total, all_cards = total + weight, all_cards + share
            next_card += share * ahead
    found = prospects(hand, flop, against).result()
    assert (found.all_cards, found.next_card) == pytest.approx(
        (all_cards / total, next_card / total), abs=1e-9
    )


def test_before_the_flop_a_sample_comes_first_and_holds_the_exact_chance():
    first, *_, last = prospects(read_hand("9s8s"), Hand(), read_range("TT+,AK:0.5")).answers()
    assert first.sampled.low < last.all_cards < first.sampled.high
    assert (first.all_cards, last.sampled) == (first.sampled.value, None)
