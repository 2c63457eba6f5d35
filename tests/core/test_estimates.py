"""Intervals must cover the true value as often as they claim."""

import numpy as np
import pytest

from cardprob.core.distributions import Distribution, expectation

NETS = [-200, -180, -160, -140, -120, -106, -88, -70, 28, 34, 40]
TRUTHS = {
    "even": (0, 0, 0, 0, 0, 0, 0, 0, 78536, 105626, 594),
    "rare disaster": (0, 0, 0, 0, 0, 147, 650, 2841, 176090, 5028, 0),
    "wide": (0, 0, 0, 12, 9566, 77078, 95140, 2960, 0, 0, 0),
}


@pytest.mark.parametrize("counts", TRUTHS.values(), ids=TRUTHS)
@pytest.mark.parametrize("size", [4, 16, 256])
def test_coverage(counts, size):
    truth, rng = Distribution(counts, exact=True), np.random.default_rng(size)
    draws = rng.multinomial(size, np.array(counts) / truth.total, 400).tolist()
    samples = [Distribution(tuple(draw), exact=False) for draw in draws]
    for figure in (Distribution.mean, lambda d: expectation(d, NETS), lambda d: d.at_least(8)):
        estimates = [figure(sample) for sample in samples]
        covered = sum(e.low <= figure(truth).value <= e.high for e in estimates)
        assert covered >= 0.92 * len(samples)
        assert not any(estimate.exact for estimate in estimates)


def test_a_large_sample_has_the_textbook_interval():
    assert Distribution((5000, 5000), exact=False).mean().margin == pytest.approx(0.0098, rel=0.01)


def test_a_sample_on_a_flat_payoff_is_still_not_exact():
    assert not expectation(Distribution((0, 0, 0, 9), exact=False), [0, 5, 5, 5]).exact


@pytest.mark.pyodide
def test_exact_figures():
    dice = Distribution((1, 2, 1), exact=True)
    figures = [
        dice.at_least(-1),
        dice.at_least(3),
        dice.at_most(1),
        dice.at_most(-2),
        dice.chance_of(1),
    ]
    assert [figure.value for figure in figures] == [1, 0, 0.75, 0, 0.5]
    assert all(figure.exact for figure in figures)
    assert dice.mean().value == 1


@pytest.mark.pyodide
def test_counts_beyond_32_bits():
    assert Distribution((2**40, 3 * 2**40), exact=True).mean().value == 0.75
