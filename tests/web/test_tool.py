"""What every tool gets from its base class: one job for one question, and no stale answer."""

import asyncio
from functools import partial
from types import SimpleNamespace

from cardprob.core.errors import InputError
from cardprob.core.jobs import Job, Round
from web.bundle.preview import LocalPool
from web.pages.tool import Tool
from web.view import Form, Sheet, View
from web.words import PageWords


class Nothing:
    def steps(self):
        yield from ()


def rounds(answers):
    for answer in answers[:-1]:
        yield Round(answer, [Nothing()])
    if isinstance(answers[-1], Exception):
        raise answers[-1]
    yield Round(answers[-1])


class SlowPool(LocalPool):
    """Gives other tasks a turn before each round's results."""

    def run(self, parts):
        return asyncio.ensure_future(super().run(parts))


class Echo(Tool):
    events = {"text": "a", "more": ""}

    def __init__(self):
        self.jobs, self.shown, self.ending = [], [], None
        host = SimpleNamespace(pool=SlowPool(), words=PageWords.of("en"), redraw=self.draw)
        super().__init__(host, {})

    def read(self):
        if self.values["text"] == "?":
            raise InputError("Unreadable.")
        return self.values["text"] or None

    def job(self, text):
        self.jobs.append(text)
        return Job(partial(rounds, [f"rough {text}", self.ending or f"final {text}"]))

    def follow_up(self, _text, answer):
        more = self.values["more"]
        return None if answer.endswith(more) else Job(partial(rounds, [answer + more]))

    def view(self, _text, answer):
        return View(Sheet(answer or "waiting"))

    def form(self, _fault):
        return Form()

    def prompt(self):
        return "prompt"

    def draw(self):
        if (head := self.show()[1].first.head) not in self.shown[-1:]:
            self.shown.append(head)

    async def enter(self, until="", **texts):
        self.values |= texts
        self.ask()
        self.draw()
        while self.runner.working and self.shown[-1] != until:
            await asyncio.sleep(0)


def used(use):
    tool = Echo()
    asyncio.run(use(tool))
    return tool


def test_a_job_is_made_once_and_a_follow_up_builds_on_its_answer():
    async def use(tool):
        await tool.enter(until="rough a")
        await tool.enter(more="!")
        await tool.enter(more="+")

    tool = used(use)
    assert tool.jobs == ["a"]
    assert tool.shown == ["waiting", "rough a", "final a", "final a!", "final a!+"]


def test_an_answer_never_outlives_its_question():
    async def use(tool):
        await tool.enter(until="rough a")
        await tool.enter(text="b")
        await tool.enter(text="")
        await tool.enter(text="?")

    *shown, fault = used(use).shown
    assert shown == ["waiting", "rough a", "waiting", "rough b", "final b", "prompt"]
    assert "Unreadable." in fault


def test_leaving_keeps_a_final_answer_and_drops_a_rough_one():
    async def use(tool):
        for until in "rough a", "", "":
            await tool.enter(until)
            tool.leave()

    tool = used(use)
    assert tool.jobs == ["a", "a"]
    assert tool.shown == ["waiting", "rough a", "waiting", "rough a", "final a"]


def test_a_job_that_refuses_or_breaks_down_takes_its_rough_answer_away():
    async def use(tool):
        tool.ending = InputError("Too rare.")
        await tool.enter()
        assert "Too rare." in tool.shown[-1]
        tool.ending = MemoryError()
        await tool.enter(text="b")
        assert "The search stopped." in tool.shown[-1]

    assert used(use).show()[1].faulty
