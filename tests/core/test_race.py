"""The race, on a game of its own: bets on one die."""

from dataclasses import dataclass, field, replace

import numpy as np
import pytest

from cardprob.core.distributions import Distribution
from cardprob.core.race import Guess, Record, laps, leader_of

BETS = {
    "even": (0, 6, 0, 6, 0, 6),
    "even, and a little on the one": (1, 6, 0, 6, 0, 6),
    "odd": (5, 0, 5, 0, 5, 0),
    "six": (0, 0, 0, 0, 0, 3),
}
PLACES = {8: None, 64: None, 512: None, 4096: None}


@dataclass(eq=False)
class Bettor:
    bet: str
    records: list = field(default_factory=list)


def record(throws, payoff):
    counts = tuple(np.bincount(throws, minlength=6).tolist())
    return Record(throws, Distribution(counts, exact=False), payoff)


def throws(seed, size=4096):
    return np.random.default_rng(seed).integers(6, size=size, dtype=np.int8)


def race(seed, places=PLACES):
    bettors = [Bettor(bet) for bet in BETS]
    for size, runners in laps(bettors, places):
        for bettor in runners:
            bettor.records = [record(throws(seed)[:size], BETS[bettor.bet])]
    return {bettor.bet: bettor.records[0] for bettor in bettors}


@pytest.mark.pyodide
@pytest.mark.parametrize("seed", range(5))
def test_the_best_bet_wins_and_a_hopeless_one_stops_early(seed):
    records = race(seed)
    assert leader_of(records.values()) is records["even, and a little on the one"]
    assert len(records["six"].sample) <= 64


def test_a_lap_has_only_so_many_places():
    sizes = [len(each.sample) for each in race(0, {4: None, 8: 1}).values()]
    assert sorted(sizes) == [4, 4, 4, 8]


def test_shared_luck_cancels():
    plain, better = (record(throws(1), payoff) for payoff in list(BETS.values())[:2])
    gain = better.gain_over(plain)
    assert gain.low < 1 / 6 < gain.high
    assert gain.margin < plain.worth.margin / 5

    exact = Record(plain.sample, Distribution((1,) * 6, exact=True), plain.payoff)
    assert better.worth_beside(exact).value == pytest.approx(3 + gain.value)


def test_a_guess_decides_while_the_sample_is_small_and_gives_way_to_a_large_one():
    def may_beat(size):
        plain, better = (record(throws(1)[:size], payoff) for payoff in list(BETS.values())[:2])
        leader = replace(plain, guess=Guess(3, 0.1))
        return replace(better, guess=Guess(2, 0.1)).may_beat(leader), better.may_beat(leader)

    assert may_beat(8) == (False, True)
    assert may_beat(4096) == (True, True)


def test_two_equal_beliefs_blend_halfway():
    assert Guess(0, 2).blended(Guess(4, 2)) == pytest.approx((2, 2**0.5))


def test_the_worth_beside_a_longer_sample_is_finer_and_still_holds_the_truth():
    held = 0
    for seed in range(200):
        sample = throws(seed)
        plain, better = list(BETS.values())[:2]
        brief = record(sample[:32], better)
        worth = brief.worth_beside(record(sample[:512], plain))
        assert worth.margin < brief.worth.margin
        held += worth.low <= np.mean(better) <= worth.high
    assert held >= 186
