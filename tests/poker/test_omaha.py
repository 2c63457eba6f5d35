import pickle
import random
from itertools import combinations
from math import comb

import numpy as np
import pytest

from cardprob.core.errors import InputError
from cardprob.core.workers import perform
from cardprob.poker import Hand, equity, read_hand, read_omaha_range
from cardprob.poker.evaluator import showdowns, strengths_on
from cardprob.poker.pack import PACK, numbers
from cardprob.poker.pots.odds import Equity
from cardprob.poker.pots.sampling import Batch
from cardprob.poker.pots.table import Table
from cardprob.poker.range_notation import read_player
from tests.poker import plain
from tests.poker.test_equity import brute_force

ACES = 6 * comb(48, 2) + 4 * 48 + 1


@pytest.mark.pyodide
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("random", comb(52, 4)),
        ("AAxx", ACES),
        ("аахх", ACES),
        ("KK+", 2 * ACES - 36),
        ("AA**, KKxx:0.5", 1.5 * ACES - 36),
        ("double-suited", 6 * comb(13, 2) ** 2),
        ("радуга", 13**4),
        ("xxxxss", comb(52, 4) - 13**4 - 6 * comb(13, 2) ** 2),
        ("AAxx double suited", 6 * 12**2),
        ("AA двухмастные", 6 * 12**2),
        ("AA$ds", 6 * 12**2),
        ("AKQJ", 4**4),
        ("AKQJds", 6 * 6),
        ("JT98r", 24),
        ("AsKsxx", comb(50, 2)),
        ("AsAxx", comb(51, 3) - comb(48, 3)),
        ("AsKsQdJd, AhKhQcJc", 2),
    ],
)
def test_combinations_counted_on_paper(text, count):
    hands = read_omaha_range(text)
    assert hands.combinations == count
    assert read_omaha_range(str(hands)) == hands == read_player(text, omaha=True)


@pytest.mark.parametrize("text", ["AKs", "AKQJs", "AK+", "AAxxx", "AAAAds", "AsAsxx", "10%", "AKo"])
def test_a_misspelt_range_is_refused(text):
    with pytest.raises(InputError):
        read_omaha_range(text)


@pytest.mark.pyodide
def test_deal_by_deal_as_on_every_board():
    rng = random.Random(0)
    deals = np.array([numbers(plain.sample(rng, 9, 7, 2 + n % 3)) for n in range(150)])
    hands, boards = deals[:, :4], deals[:, 4:]
    assert (strengths_on([hands], boards)[0] == showdowns(hands, boards).diagonal()).all()


@pytest.mark.parametrize("board", ["7s8s", "7s8s3c4d"])
def test_counted_and_sampled_against_brute_force(board):
    board, rest = read_hand(board), read_hand("AsAhAdKsKh9s9h6s5d2c")
    ours, his = read_hand("QsJsTd9d"), read_omaha_range("AAxx:0.25,AAxxds")
    dead = Hand(PACK) - board - rest - ours
    options = [
        (hand, 1 if all(sum(a.suit == b.suit for b in hand) == 2 for a in hand) else 0.25)
        for hand in combinations(rest, 4)
        if sum(card.rank == 14 for card in hand) >= 2
    ]
    sums = brute_force([[(tuple(ours), 1)], options], tuple(board), list(rest))
    counted = equity([ours, his], board=board, dead=dead, omaha=True, exact=True).result()
    assert counted.players[0].equity.value == pytest.approx(share := sums[None, 0] / sums[None])
    tally = perform(Batch(Table((ours, his), board, dead, 4), 20_000, (0, 0)))
    sampled = Equity(exact=False, progress=1, _tally=tally).players[0].equity
    assert abs(sampled.value - share) < 1.5 * sampled.margin < 0.011


def test_nine_random_hands_are_dealt_and_travel_light():
    table = Table((read_omaha_range("random"),) * 9, Hand(), Hand(), 4)
    assert perform(Batch(table, 500, (0, 0))).results[0].sum() == 500
    assert len(pickle.dumps(table)) < 2000
