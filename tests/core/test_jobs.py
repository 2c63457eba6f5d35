import pickle
from dataclasses import dataclass

from cardprob import InputError
from cardprob.core.jobs import Job, Round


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


def test_an_error_keeps_its_facts_on_the_way_from_a_worker():
    error = pickle.loads(pickle.dumps(InputError("{card} appears twice.", card="As")))
    assert (str(error), error.facts) == ("As appears twice.", {"card": "As"})
