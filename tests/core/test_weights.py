import numpy as np
import pytest

from cardprob.core.weights import Weighed, thinned


def test_thinning_keeps_a_mean_and_its_interval_is_honest():
    rng, covered = np.random.default_rng(1), 0
    for _ in range(400):
        values = rng.normal(size=2000)
        kept, weights = thinned(np.exp(values), 60, rng)  # That moves the mean to 1.
        mean = Weighed(weights, exact=False).mean(values[kept], 0)
        covered += mean.low <= 1 <= mean.high
    assert 0.91 <= covered / 400 <= 0.98


@pytest.mark.parametrize("weight", [1e-13, 1e-30])
def test_an_exact_chance_is_certain_only_if_every_case_agrees(weight):
    chance = Weighed(np.array([0.1, 0.7, weight, 0]), exact=True).chance
    assert 0 < chance([False, False, True, False]).value < 1e-11
    assert 0 < 1 - chance([True, True, False, True]).value < 1e-11
    assert chance([False, False, False, True]).value == 0
    assert chance([True, True, True, False]).value == 1
