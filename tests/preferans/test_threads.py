"""A solver changes as it works. No way of running jobs may let that change an answer."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, zip_longest
from types import SimpleNamespace

import pytest

from cardprob.core.jobs import start
from cardprob.core.workers import Worker, perform
from cardprob.preferans import (
    Deal,
    Game,
    Seat,
    advise,
    read_contract,
    read_hand,
    trick_odds,
    value_bids,
    value_whists,
)
from cardprob.preferans.solver.search import Solver

pytestmark = pytest.mark.slow

CLASSIC = (78536, 105626, 594)
LAY_DOWN, TEN = read_hand("AKQJT987.AK.."), read_contract("10s")


@pytest.fixture(autouse=True)
def _eager_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    yield
    sys.setswitchinterval(usual)


def classic(discard="..7.7", game=Game.NO_TRUMP):
    discard = read_hand(discard)
    return trick_odds(read_hand("AKQ.AKQ.AQ7.AQ7") - discard, discard, game, Seat.FIRST)


def several():
    hands = tuple(map(read_hand, ["T987.8.987.98", "AK.QJT.A.AKQT", "QJ.97.KQJT.J7"]))
    return [
        classic(),
        classic("..Q7."),
        Deal(hands, Game.MISERE, Seat.SECOND).outcomes(),
        Deal(hands, Game.MISERE, Seat.THIRD).outcomes(),
        advise(LAY_DOWN | read_hand("..87."), Seat.FIRST, bid=TEN),
    ]


@pytest.fixture(scope="module")
def alone():
    return [job.result() for job in several()]


def test_parts_on_threads(alone):
    with ThreadPoolExecutor(3) as pool:
        assert [job.result(pool) for job in several()] == alone
    assert classic().result().tricks.counts[8:] == CLASSIC


def test_whole_jobs_on_threads(alone):
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda job: job.result(), several())) == alone
    assert gc.isenabled()


def test_jobs_interleaved(alone):
    turns = zip(*zip_longest(*(job.answers() for job in several())), strict=True)
    assert [[answer for answer in answers if answer][-1] for answers in turns] == alone


def test_a_job_abandoned_between_rounds_or_within_a_part():
    next(classic(game=Game.SPADES).answers())
    assert classic().result().tricks.counts[8:] == CLASSIC

    worker, part = Worker(), next(start(classic())).parts[0]
    list(islice(worker.run(part), 1))
    again = SimpleNamespace(steps=lambda: worker.run(part))
    assert perform(again).tolist() == perform(part).tolist()


def test_a_worker_holds_one_solver_whatever_it_is_asked():
    def solvers():
        gc.collect()
        return sum(isinstance(each, Solver) for each in gc.get_objects())

    def ask_in_turn():
        before, ten = solvers(), read_hand("KQJ.AK.AK8.AK")
        known = {"declarer": 1, "contract": read_contract("6s"), "talon": read_hand(".7.7.")}
        next(bids for bids in value_bids(LAY_DOWN, 1).answers() if bids.chosen.whists)
        value_whists(ten, 2, **known, deals=8).result()
        advise(LAY_DOWN | read_hand("..87."), 1, bid=TEN, open_cards=True).result()
        return solvers() - before

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(ask_in_turn).result() == 1
