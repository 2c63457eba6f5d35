"""The Python halves of the workers."""

import asyncio
import subprocess
import sys
from types import SimpleNamespace

from cardprob import tennis
from web.runtime.compute import Task
from web.runtime.workers import Follower


def sent(content):
    return SimpleNamespace(to_bytes=lambda: content)


class ComputePool:
    async def run(self, parts):
        tasks = [Task(sent(part)) for part in parts]
        return [sent(next(filter(None, iter(task.advance, b"")))) for task in tasks]

    def cancel(self):
        pass


def test_a_job_is_made_once_for_its_question_and_a_workers_refusal_comes_back():
    made = []

    def job():
        made.append(tennis.rate("no,header"))
        return made[-1]

    async def follow():
        follower = Follower(ComputePool(), lambda: None)
        for _ in range(5):
            follower.follow("the question", job)
            await asyncio.sleep(0)
        return follower

    follower = asyncio.run(follow())
    assert (len(made), follower.state) == (1, None)
    assert "No header" in str(follower.refusal)


def test_the_start_loads_no_other_game():
    start = "from web.runtime import compute, session; session.warm_up(); compute.warm_up()"
    code = f"import sys; {start}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "web.pages.preferans.advice" in loaded
    assert [game for game in ("bridge", "poker", "tennis") if game in loaded] == []
