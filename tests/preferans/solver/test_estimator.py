"""The estimator against exact distributions, and its shortcuts against the long way."""

import hashlib
import random
from importlib.resources import files
from statistics import fmean

import numpy as np
import pytest

from cardprob.preferans import Game, Hand, Rules, Seat, read_hand
from cardprob.preferans.rules.contracts import BIDS
from cardprob.preferans.rules.pack import PACK
from cardprob.preferans.rules.scoring import payoff
from cardprob.preferans.solver.estimator import guess, shortlist, worth
from cardprob.preferans.solver.estimator.network import WEIGHTS_FILE
from cardprob.preferans.solver.estimator.suits import (
    DISCARDS,
    GAMES,
    card_numbers,
    pattern_number,
    patterns_after,
)
from cardprob.preferans.solver.lines import Line, patterns
from cardprob.preferans.solver.plans import distinct_discards
from tests.preferans.answers import ANSWERS, twelve

TWELVES = [Hand(random.Random(seed).sample(PACK, 12)) for seed in range(8)]


def discard(hand, number):
    return Hand([*hand][place] for place in DISCARDS[number])


def error(case):
    """The tricks by which the guessed distribution must be shifted, on average, to be exact."""
    line = Line(twelve(case), read_hand(case["discard"]), Game(case["game"]), Seat(case["seat"]))
    weights, counts = guess([line])[0], np.array(case["counts"])
    return np.abs(np.cumsum(weights / weights.sum() - counts / counts.sum())).sum()


@pytest.mark.pyodide
def test_guesses_are_near_exact_distributions():
    errors = [error(case) for case in ANSWERS["benchmark"] + ANSWERS["classic"]]
    assert fmean(errors) < 0.1
    assert max(errors) < 0.4


def test_the_weights_are_small():
    assert len((files("cardprob.preferans.solver.estimator") / WEIGHTS_FILE).read_bytes()) < 200_000


@pytest.mark.parametrize("hand", TWELVES, ids=str)
def test_patterns_in_bulk_are_the_solvers(hand):
    expected = [[*map(pattern_number, patterns(hand, discard(hand, n)))] for n in range(66)]
    assert patterns_after(np.array([card_numbers(hand)]))[0].tolist() == expected


@pytest.mark.parametrize("seat", Seat)
def test_a_shortlist_holds_distinct_discards_and_their_own_guesses(seat):
    found = shortlist(TWELVES, seat)
    for (hand, game), numbers, weights in zip(
        ((hand, game) for hand in TWELVES for game in GAMES),
        found.discards.reshape(len(TWELVES) * len(GAMES), -1),
        found.weights.reshape(len(TWELVES) * len(GAMES), -1, 11),
        strict=True,
    ):
        discards = [discard(hand, number) for number in numbers]
        assert set(discards) <= set(distinct_discards(hand))
        assert (guess([Line(hand, each, game, seat) for each in discards]) == weights).all()


def test_the_names_of_suits_do_not_matter():
    one = Line(read_hand("AKJ98.K87.Q87.7"), read_hand("..7.7"), Game.SPADES, Seat.SECOND)
    other = Line(read_hand("7.Q87.AKJ98.K87"), read_hand("7.7.."), Game.DIAMONDS, Seat.SECOND)
    assert (guess([one]) == guess([other])).all()


@pytest.mark.pyodide
def test_every_machine_guesses_the_same_to_the_last_bit():
    """This runs under CPython and under Pyodide. Training again changes the digest."""
    found = shortlist(TWELVES, Seat.THIRD)
    whists = [worth(found.weights, payoff(Rules("leningrad", 4), bid)).tolist() for bid in BIDS]
    digest = hashlib.sha256(repr((found.discards.tolist(), whists)).encode()).hexdigest()
    assert digest[:16] == "4305a72b73df2db6"
