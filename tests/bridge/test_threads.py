"""No way of running jobs may change an answer."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, zip_longest

import pytest

from cardprob.bridge import Known, Seat, best_plans, read_condition, read_hand, read_holdings
from cardprob.bridge.measures import LENGTH
from cardprob.core.jobs import start

# Pyodide has no threads.
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(usual)


def several():
    known = Known({Seat.SOUTH: read_hand("KJ975.K4.Q83.762")}, read_condition("opened 1NT"))
    return [
        known.sample(read_condition("spades break 3-2"), size=300, keep=3),
        known.sample(read_condition("west has ♠A"), size=300, keep=3, seed=1),
        best_plans(*read_holdings("AJ9", "xxx")),
        best_plans(*read_holdings("AJ9", "xxx"), vacant=(11, 6)),
        best_plans(*read_holdings("AJTxx", "xxxx")),
    ]


@pytest.fixture(scope="module")
def alone():
    return [job.result() for job in several()]


def test_parts_on_threads(alone):
    with ThreadPoolExecutor(3) as pool:
        assert [job.result(pool) for job in several()] == alone


def test_whole_jobs_on_threads(alone):
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda job: job.result(), several() * 2)) == alone * 2


def test_jobs_interleaved(alone):
    turns = zip(*zip_longest(*(job.answers() for job in several())), strict=True)
    assert [[answer for answer in answers if answer][-1] for answers in turns] == alone


def test_a_job_abandoned_between_rounds_or_within_a_part(alone):
    jobs = several()
    for job in jobs:
        next(job.answers())
        list(islice(next(start(job)).parts[0].steps(), 1))
    assert [job.result() for job in jobs] == alone


def test_a_table_that_all_jobs_share_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        LENGTH.table[0] = 1
