"""No way of running jobs, and nothing done to one answer, may change another answer."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, zip_longest

import pytest

from cardprob.core.jobs import start
from cardprob.core.workers import Worker
from cardprob.tennis import Match, Serves, price_fixtures, rate
from cardprob.tennis.ratings.sample import simulated_season

# Pyodide has no threads.
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(usual)


def fixtures(best_of, form):
    """More rows than a round takes. With a form they are simulated, and without it exact."""
    rows = (f"X,Y,{1500 + n},1510,1540,1495,100,{best_of},{form},A -2.5" for n in range(90))
    header = "player_a,player_b,serve_a,return_a,serve_b,return_b,offset,best_of,form,bet"
    return price_fixtures("\n".join([header, *rows]))


def several():
    seasons = (rate(simulated_season(8, 20, seed=seed).text) for seed in (0, 1))
    return [fixtures(3, 0), fixtures(3, 30), fixtures(5, 30), *seasons]


@pytest.fixture(scope="module")
def alone():
    return [job.result() for job in several()]


def test_parts_on_threads(alone):
    with ThreadPoolExecutor(3) as pool:
        assert [job.result(pool) for job in several()] == alone


def test_whole_jobs_on_threads(alone):
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda job: job.result(), several())) == alone


def test_jobs_interleaved(alone):
    turns = zip(*zip_longest(*(job.answers() for job in several())), strict=True)
    assert [[answer for answer in answers if answer][-1] for answers in turns] == alone


def test_a_job_abandoned_between_rounds_or_within_a_part(alone):
    for job, whole in zip(several(), alone, strict=True):
        next(job.answers())
        list(islice(Worker().run(next(start(job)).parts[0]), 2))
        assert job.result() == whole


def test_a_shared_simulation_cannot_be_changed_but_can_be_sent():
    outlook = Match(Serves(0.65, 0.62)).simulated()
    with pytest.raises(TypeError):
        outlook.set_shares[2, 0] = 0
    with pytest.raises(ValueError, match="read-only"):
        outlook.total.shares[:] = 0
    assert pickle.loads(pickle.dumps(outlook)).sets == outlook.sets
