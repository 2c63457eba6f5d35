import random

import numpy as np
import pytest

from cardprob.poker import Hand, best_five, categories, evaluate, read_hand
from cardprob.poker.pack import numbers
from cardprob.poker.strengths import (
    CATEGORIES,
    RANK_KEYS,
    by_flush,
    by_ranks,
    category_of,
    rank_sets,
)
from tests.poker import plain
from tests.poker.answers import ANSWERS


@pytest.mark.pyodide
@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_category_tables(size):
    assert [*categories(size).values()] == ANSWERS["categories"][str(size)]


@pytest.mark.pyodide
@pytest.mark.parametrize(("size", "strengths"), [(5, 7462), (7, 4824)])
def test_each_set_of_ranks_has_its_own_key_and_the_strengths_are_as_many_as_published(
    size, strengths
):
    sums = RANK_KEYS[size][rank_sets(size)].sum(axis=1)
    assert len(set(sums.tolist())) == len(sums)
    flushes = by_flush()[[mask for mask in range(1 << 13) if 5 <= mask.bit_count() <= size]]
    assert len({*by_ranks(size)[sums].tolist(), *flushes.tolist()}) == strengths


@pytest.mark.parametrize("size", [5, 6, 7])
def test_hands_are_ordered_as_by_the_rule_book(size):
    rng = random.Random(size)
    hands = [plain.sample(rng, size, *part) for part in [(13, 4), (3, 4), (7, 2), (9, 1)] * 150]
    strengths = evaluate(np.array([numbers(hand) for hand in hands])).tolist()
    pairs = sorted({(plain.value(hand), n) for hand, n in zip(hands, strengths, strict=True)})
    assert [n for _, n in pairs] == sorted(set(strengths))
    assert len(pairs) == len({value for value, _ in pairs})
    assert all(category_of()[n] == value[0] for value, n in pairs)
    for hand in hands[:40]:
        best = best_five(Hand(hand))
        assert plain.value(best.cards) == plain.value(hand)
        assert best.category == CATEGORIES[plain.value(hand)[0]]


@pytest.mark.pyodide
def test_a_batch_longer_than_a_block():
    hands = np.argsort(np.random.default_rng(0).random((20_000, 52)))[:, :7]
    assert (evaluate(hands)[-100:] == evaluate(hands[-100:].astype(np.uint8))).all()


def test_the_best_five_come_in_the_order_of_their_weight():
    assert "".join(map(str, best_five(read_hand("As 4h 4d 9c 9s 4c 2d")).cards)) == "4h4d4c9s9c"
