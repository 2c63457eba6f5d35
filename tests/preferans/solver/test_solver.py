import gc
import random
import weakref
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from cardprob.core.workers import perform
from cardprob.preferans.solver.search import Laid, Play, Solver
from cardprob.preferans.solver.search.owners import fill
from cardprob.preferans.solver.search.states import splits
from tests.preferans.minimax import minimax, pattern, random_ending

GAMES = [(0, False), (3, False), (None, False), (None, True)]


def sweep(solver, play, choices):
    wanted = np.ones([len(choice) for choice in choices], bool)
    return perform(SimpleNamespace(steps=lambda: solver.sweep(play, choices, wanted, 2)))


@pytest.mark.parametrize(("trump", "misere"), GAMES)
def test_one_layout_with_a_free_lead_and_with_each_fixed_lead(trump, misere):
    rng = random.Random(4)
    for _ in range(15):
        suits, leader = random_ending(rng, 4), rng.randrange(3)
        patterns, layout = tuple(map(pattern, suits)), [s.replace("D", "") for s in suits]
        leads = [
            (Laid(suit, place),)
            for suit, owners in enumerate(suits)
            for place, owner in enumerate(owners)
            if owner == "DLR"[leader]
        ]
        solver = Solver(patterns)
        for lead in ((), *leads):
            play = Play(patterns, trump, misere, leader, lead)
            found = solver.tricks(play, layout, guess=rng.randint(0, 4), least=0, most=4)
            assert found == minimax(suits, trump, misere, leader, lead), (suits, leader, lead)


@pytest.mark.pyodide
@pytest.mark.parametrize(("trump", "misere"), GAMES)
@pytest.mark.parametrize("most_proofs", [10_000, 5], ids=["roomy", "forgetful"])
def test_a_sweep_agrees_in_every_layout(trump, misere, most_proofs):
    rng = random.Random(most_proofs)
    for _ in range(8):
        suits, leader = random_ending(rng, 4), rng.randrange(3)
        patterns = tuple(map(pattern, suits))
        suit = next(i for i, owners in enumerate(suits) if "D" in owners)
        lead = (Laid(suit, suits[suit].rindex("D")),) if leader == 0 and rng.random() < 0.5 else ()
        choices = [splits(owners.count("L"), owners.count("R")) for owners in suits]
        swept = sweep(
            Solver(patterns, most_proofs), Play(patterns, trump, misere, leader, lead), choices
        )
        assert swept.ravel().tolist() == [
            minimax(list(map(fill, patterns, layout)), trump, misere, leader, lead)
            for layout in product(*choices)
        ]


def test_the_table_stays_within_its_bound():
    patterns = ("DxDxx", "xDxx", "DxxDx", "xDxx")
    choices = [splits(2, 1), splits(1, 2), splits(1, 2), splits(2, 1)]
    wanted, peaks = np.ones((3, 3, 3, 3), bool), {}
    for most in (100_000, 400):
        solver = Solver(patterns, most)
        plays = [Play(patterns, *game, leader) for game in GAMES for leader in range(3)]
        steps = (step for play in plays for step in solver.sweep(play, choices, wanted, 2))
        peaks[most] = max(solver.size for _ in steps)
    # Room is made between two searches, so the last may overshoot.
    assert peaks[400] < 600 < peaks[100_000] / 2


def test_a_solver_that_is_dropped_leaves_no_table_behind():
    patterns = ("DxDxx", "xDxx", "DxxDx", "xDxx")
    solver = Solver(patterns)
    for game in GAMES:
        solver.tricks(Play(patterns, *game, 0), ["LRL", "RLR", "LRR", "LLR"], 3, 0, 6)
    table = weakref.ref(solver._table)
    del solver
    gc.collect()
    assert table() is None
