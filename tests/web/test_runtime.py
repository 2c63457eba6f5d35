"""The Python halves of the workers."""

import asyncio
import subprocess
import sys
from types import SimpleNamespace

import pytest

from cardprob import tennis
from web.runtime.compute import Task
from web.runtime.runner import JobRunner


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


@pytest.mark.slow
def test_the_start_loads_no_other_game():
    start = "from web import session; from web.runtime import compute"
    start += "; session.warm_up(); compute.warm_up()"
    code = f"import sys; {start}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "web.pages.preferans.advice" in loaded
    assert [game for game in ("bridge", "poker", "tennis") if game in loaded] == []
