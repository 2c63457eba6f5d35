"""The Python halves of the workers."""

import asyncio
import json
import pickle
import subprocess
import sys
from types import SimpleNamespace

import pytest

from cardprob import tennis
from cardprob.core.jobs import Job, Round
from tests.tennis.test_ratings import CLEAN
from tests.web.visits import IdlePool
from web.runtime.compute import Task
from web.runtime.runner import JobRunner
from web.session import Session, empty_page


def sent(content):
    return SimpleNamespace(to_bytes=lambda: content)


class ComputePool:
    async def run(self, parts):
        tasks = [Task(sent(part)) for part in parts]
        return [sent(next(filter(None, iter(task.advance, b"")))) for task in tasks]

    def cancel(self):
        pass


def test_a_workers_refusal_comes_back():
    async def run():
        runner = JobRunner(ComputePool(), lambda: None)
        runner.start(tennis.rate("no,header"))
        while runner.working:
            await asyncio.sleep(0)
        return runner

    runner = asyncio.run(run())
    assert not runner.failed
    assert "No header" in str(runner.fault)


@pytest.mark.parametrize("error", [MemoryError, KeyError])
def test_an_answer_that_cannot_be_shown_fails_the_job_and_names_memory_truly(error):
    def show():
        if not (runner.working or runner.failed):
            raise error

    async def run():
        runner.start(tennis.rate(CLEAN))
        while runner.working:
            await asyncio.sleep(0)

    runner = JobRunner(ComputePool(), show)
    asyncio.run(run())
    assert runner.failed
    assert runner.out_of_memory == (error is MemoryError)


class TimedPool:
    """A part is the seconds that it takes."""

    async def run(self, parts):
        await asyncio.sleep(pickle.loads(*parts))
        return []

    def cancel(self):
        pass


@pytest.mark.parametrize(
    ("glance", "waits", "shown"),
    [(60, [0, 0, 0], [0, 3]), (0, [0, 0, 0], [0, 1, 2, 3]), (0.01, [0, 0.1], [0, 1, 2])],
    ids=["overtaken", "due", "followed by a long round"],
)
def test_an_answer_is_left_out_only_if_it_is_overtaken_at_once(monkeypatch, glance, waits, shown):
    def rounds():
        for number, wait in enumerate(waits):
            yield Round(number, [wait])
        yield Round(len(waits))

    async def run():
        runner.start(Job(rounds))
        while runner.working:
            await asyncio.sleep(0)

    monkeypatch.setattr("web.runtime.runner._GLANCE", glance)
    seen = []
    runner = JobRunner(TimedPool(), lambda: seen.append(runner.answer))
    asyncio.run(run())
    assert seen == shown


def start_session(*messages, **opening):
    """What a session posts, given messages that were waiting for it, as on a return visit."""

    async def start():
        usual = {"query": "", "language": "en", "site": "", "stored": "", "palette": {}}
        session = Session(json.dumps(usual | opening), IdlePool(), posted.append)
        for number, message in enumerate(messages, 1):
            session.receive(json.dumps({**message, "number": number}))
        for _ in range(3):
            await asyncio.sleep(0)

    posted = []
    empty_page.cache_clear()
    asyncio.run(start())
    return [next(iter(json.loads(text).items())) for text in posted]


@pytest.mark.parametrize(
    "message", [{"act": ["seat", "2"]}, {"act": ["hand", "A..."]}, {"stored": ""}, {"palette": {}}]
)
def test_no_update_is_sent_before_the_drawing(message):
    posted = start_session(message)
    assert [kind for kind, _ in posted[:3]] == ["early", "draw", "update"]
    assert posted[2][1]["answered"] == 1


@pytest.mark.slow
def test_the_start_loads_no_other_game():
    start = "from web import session, tools; from web.runtime import compute"
    start += "; session.warm_up(); compute.warm_up(*tools.URGENT_MODULES)"
    code = f"import sys; {start}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "web.pages.preferans.advice" in loaded
    assert [game for game in ("bridge", "poker", "tennis") if game in loaded] == []
