"""The generator behind the benchmarks on other hands."""

import pytest

from cardprob.preferans import read_hand
from tests.preferans.answers import twelve
from tests.preferans.biddable import biddable_hands


@pytest.mark.slow
def test_a_seed_gives_whole_hands_of_every_kind_and_always_the_same():
    cases = list(biddable_hands(6, seed=7))
    assert all((len(read_hand(case["hand"])), len(twelve(case))) == (10, 12) for case in cases)
    assert [case["game"] for case in cases[4:]] == ["nt", "misere"]
    assert {case["game"] for case in cases[:4]} <= set("scdh")
    assert list(biddable_hands(2, seed=7)) == cases[:2] != list(biddable_hands(2, seed=8))


def test_tenaces_are_played_without_trumps():
    (case,) = biddable_hands(1, seed=7, kinds=["tenaces"])
    gaps = ("AQ", "KJ", "QT")
    assert case["game"] == "nt"
    assert sum(any(gap in suit for gap in gaps) for suit in case["hand"].split(".")) >= 3
