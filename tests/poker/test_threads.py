"""No way of running poker's jobs may change an answer."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, zip_longest

import pytest

from cardprob.core.jobs import start
from cardprob.core.workers import Worker, perform
from cardprob.poker import equity, kuhn, leduc, read_hand, read_range, solve
from cardprob.poker.pots import odds

threaded = pytest.mark.skipif(sys.platform == "emscripten", reason="Pyodide has no threads")


@pytest.fixture(autouse=True)
def _small_samples_and_eager_threads(monkeypatch):
    monkeypatch.setattr(odds, "ENOUGH_DEALS", 10_000)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(usual)


def several():
    """One job is there twice, since a job can be run any number of times."""
    toy, anything = solve(leduc(), within=0.05), read_range("random")
    return [
        toy,
        toy,
        solve(kuhn(), within=0.001),
        equity([read_range("QQ+"), anything, anything]),
        equity([read_range("76s"), anything, anything]),
        equity([read_hand("AhKh"), read_range("QQ")]),
        equity([read_range("AK"), read_range("99+")], board=read_hand("Ks9h4h")),
    ]


def figures(answer):
    return answer.history if hasattr(answer, "history") else answer.players


@pytest.fixture
def alone():
    return [figures(job.result()) for job in several()]


@threaded
def test_parts_and_whole_jobs_on_threads(alone):
    with ThreadPoolExecutor(4) as pool:
        assert [figures(job.result(pool)) for job in several()] == alone
        assert list(pool.map(lambda job: figures(job.result()), several())) == alone


def test_jobs_interleaved(alone):
    turns = zip(*zip_longest(*(job.answers() for job in several())), strict=True)
    assert [figures([answer for answer in answers if answer][-1]) for answers in turns] == alone


def test_a_part_that_was_abandoned_or_finished_gives_the_same_again():
    def second_part():
        rounds = start(solve(leduc()))
        return rounds.send([*map(perform, next(rounds).parts)]).parts[0]

    part, twin = second_part(), second_part()
    list(islice(Worker().run(part), 2))
    assert perform(part).bounds == perform(part).bounds == perform(twin).bounds


@threaded
def test_a_worker_that_missed_the_earlier_rounds_comes_to_the_same():
    class Strangers:
        def map(self, _work, parts):
            for part in parts:
                with ThreadPoolExecutor(1) as thread:
                    yield thread.submit(perform, pickle.loads(pickle.dumps(part))).result()

    job = solve(leduc(), within=0.005)
    assert job.result(Strangers()).history == job.result().history
