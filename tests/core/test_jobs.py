import pickle
import weakref
from dataclasses import dataclass
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from cardprob import InputError
from cardprob.core.jobs import Job, Round, converted
from cardprob.core.workers import Worker, borrow, perform


@dataclass
class Square:
    number: int
    log: list

    def steps(self):
        yield
        self.log.append(self.number)
        return self.number**2


def sum_of_squares(log):
    def rounds():
        total = sum((yield Round(None, [Square(1, log), Square(2, log)])))
        total += sum((yield Round(total, [Square(3, log)])))
        yield Round(total)

    return Job(rounds)


def test_a_job_can_be_run_again():
    job = sum_of_squares([])
    assert list(job.answers()) == [5, 14]
    assert job.result() == 14


def test_no_work_is_done_beyond_the_answer_asked_for():
    log = []
    answers = sum_of_squares(log).answers()
    assert log == []
    next(answers)
    assert log == [1, 2]


@pytest.mark.pyodide
def test_an_error_keeps_its_facts_on_the_way_from_a_worker():
    error = pickle.loads(pickle.dumps(InputError("{card} appears twice.", card="As")))
    assert (str(error), error.facts) == ("As appears twice.", {"card": "As"})


def test_a_converted_job_gives_each_answer_converted():
    job = sum_of_squares([])
    assert list(converted(job, str).answers()) == ["5", "14"]


def notebook(_key, frugal):
    return [frugal]


@dataclass
class Note:
    key: str
    fails: bool = False

    def steps(self):
        notes = yield from borrow(notebook, self.key)
        notes.append(self.key)
        yield
        if self.fails:
            raise KeyboardInterrupt
        return list(notes)


def finish(steps):
    return perform(SimpleNamespace(steps=lambda: steps))


def test_a_worker_keeps_what_it_lent_until_the_key_changes():
    one, other = Worker(), Worker(frugal=True)
    runs = [(one, "a"), (other, "a"), (one, "a"), (one, "b")]
    assert [finish(worker.run(Note(key))) for worker, key in runs] == [
        [False, "a"],
        [True, "a"],
        [False, "a", "a"],
        [False, "b"],
    ]


@pytest.mark.parametrize("frugal", [True, False], ids=["frugal", "after a long loan"])
def test_a_worker_frees_the_old_loan_before_it_makes_the_new(frugal, monkeypatch):
    monkeypatch.setattr("cardprob.core.workers.monotonic", count(step=0 if frugal else 2).__next__)
    alive = weakref.WeakSet()

    class Table:
        def __init__(self, _key, _frugal):
            self.others, self.cycle = len(alive), self
            alive.add(self)

    def others(key):
        return (yield from borrow(Table, key)).others

    worker = Worker(frugal=frugal)
    parts = [SimpleNamespace(steps=partial(others, key)) for key in "abc"]
    assert [finish(worker.run(part)) for part in parts] == [0, 0, 0]


def test_a_worker_drops_what_an_interrupted_part_had_borrowed():
    worker = Worker()
    with pytest.raises(KeyboardInterrupt):
        finish(worker.run(Note("a", fails=True)))
    assert finish(worker.run(Note("a"))) == [False, "a"]
