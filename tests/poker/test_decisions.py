from dataclasses import replace
from math import exp

import pytest

from cardprob.core.errors import InputError
from cardprob.core.kelly import growth
from cardprob.poker import Bankroll, Decision, Kind, equity, find_outs, hits, kelly, read_hand


def test_nine_outs():
    chances = [hits(9, *draw).at_least(1).value for draw in ((47, 1), (46, 1), (47, 2))]
    assert chances == [9 / 47, 9 / 46, 378 / 1081]
    assert hits(4, 52, 5).counts[4] == 48


@pytest.mark.pyodide
def test_outs_from_the_cards():
    hand, board = read_hand("6h5h"), read_hand("AhJh9c2s")
    outs = find_outs(hand, board)
    assert (outs.count, outs.unseen, [*outs.cards]) == (9, 46, [Kind.FLUSH])
    assert find_outs(hand, board, at_least=Kind.WEAK_PAIR).count == 15
    against = find_outs(hand, board, against=read_hand("AsAd"))
    assert str(against.cards[Kind.FLUSH]) == "KhQhTh8h7h4h3h"
    won = equity([hand, read_hand("AsAd")], board=board).result().players[0].win.value
    assert won == pytest.approx(against.count / against.unseen)


def test_the_known_decisions():
    call = Decision(pot=80, bet=20, equity=9 / 46)
    assert (call.equity_to_call, call.values["call"]) == pytest.approx((1 / 6, 80 / 23))
    assert Decision(pot=50, bet=50, equity=9 / 46).implied_to_call == pytest.approx(950 / 9)
    bluff = Decision(pot=200, bet=100, folds=0.5)
    assert (bluff.folds_to_bluff, bluff.values["bluff"]) == (1 / 3, 50)


def test_each_break_even_point_breaks_even():
    spot = Decision(pot=70, bet=90, equity=0.2, folds=0.3)
    even = [
        replace(spot, equity=spot.equity_to_call).values["call"],
        replace(spot, implied=spot.implied_to_call).values["call"],
        replace(spot, folds=spot.folds_to_bluff).values["bluff"],
        replace(spot, folds=spot.folds_to_semi_bluff).values["semi_bluff"],
        replace(spot, folds=spot.folds_to_beat_a_check).values["semi_bluff"] - 0.2 * 70,
    ]
    assert even == pytest.approx([0] * 5, abs=1e-12)
    assert spot.values["semi_bluff"] == pytest.approx(0.3 * 70 + 0.7 * (0.2 * 160 - 0.8 * 90))


@pytest.mark.parametrize(("chance", "odds", "stake"), [(0.6, 1, 0.2), (0.4, 2, 0.1), (0.3, 2, 0)])
def test_the_kelly_stake_grows_fastest(chance, odds, stake):
    assert kelly(chance, odds) == pytest.approx(stake)
    assert max(range(101), key=lambda n: growth(chance, odds, n / 100)) == round(100 * stake)


def test_ruin_by_formula():
    bankroll = Bankroll(2000, 5, 80)
    assert bankroll.ruin() == pytest.approx(0.04393693362340742, abs=1e-12)
    assert bankroll.ruin(10**10) == pytest.approx(bankroll.ruin())
    assert bankroll.needed(exp(-3.125)) == pytest.approx(2000)
    loser = Bankroll(10**6, -50, 10)
    assert (loser.ruin(), loser.ruin(100), loser.ruin(10**9), loser.needed(0.05)) == (1, 0, 1, None)
    assert loser.ruin(2 * 10**6) == pytest.approx(0.5, abs=0.001)


@pytest.mark.pyodide
@pytest.mark.parametrize(("size", "win_rate"), [(2000, 5), (300, 5), (2000, -1)])
def test_simulated_paths_agree_with_the_formula(size, win_rate):
    bankroll = Bankroll(size, win_rate, 80)
    ruined = bankroll.simulate(100_000).ruined
    assert abs(ruined.value - bankroll.ruin(100_000)) < 1.5 * ruined.margin


def test_the_fan_far_from_ruin_is_normal():
    ends = {
        n: path[-1] - 10**6
        for n, path in Bankroll(10**6, 5, 80).simulate(10_000).percentiles.items()
    }
    assert [ends[5], ends[50], ends[95]] == pytest.approx([500 - 1316, 500, 500 + 1316], abs=70)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: hits(48, 47, 1),
        lambda: Decision(-1, 5),
        lambda: kelly(0.5, 0),
        lambda: Bankroll(1, 1, 0),
    ],
)
def test_nonsense_is_refused(ask):
    with pytest.raises(InputError):
        ask()
