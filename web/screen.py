"""The components of the page. They are made once, and each tool draws on them in its turn."""

from collections.abc import Callable
from typing import Protocol

from cardprob.core.cards import Card
from cardprob.preferans.pack import PACK
from web.runtime.workers import Pool
from web.widgets.chart import ChanceChart, TraceChart
from web.widgets.picker import CardPicker
from web.widgets.view import View, column
from web.words import PageWords


class Host(Protocol):
    """What a tool can ask of the app."""

    words: PageWords
    pool: Pool
    screen: "Screen"

    def redraw(self) -> None: ...

    def go(self, tool: str, link: dict[str, str]) -> None: ...


class Sheet:
    """A card of the answer: text, a chart, and more text."""

    def __init__(self, act: Callable[[str, str], None], chart: object, name: str) -> None:
        self._head, self._foot = (View(act, "form", "answer", "tools") for _ in range(2))
        self.layout = column(["sheet", name], self._head, chart, self._foot)

    def show(self, head: str = "", foot: str = "") -> None:
        self._head.html, self._foot.html = head, foot
        self.layout.visible = bool(head)


class Screen:
    def __init__(
        self,
        act: Callable[[str, str], None],
        tapped: Callable[[list[Card]], None],
        typed: Callable[[str], None],
    ) -> None:
        self.header = View(act)
        self.picker = CardPicker(PACK, tapped, typed)
        self.above, self.form = (View(act, "form", "tools") for _ in range(2))
        self.bars, self.trace = ChanceChart(), TraceChart()
        self.first = Sheet(act, self.bars.pane, "first")
        self.second = Sheet(act, self.trace.pane, "second")
        question = column(["question"], self.above, self.picker, self.form)
        answer = column(["answer"], self.first.layout, self.second.layout)
        self.layout = column(["app"], self.header, question, answer)

    def wipe(self, *, picker: bool) -> None:
        self.picker.visible = picker
        self.above.html = self.form.html = ""
        self.bars.show([])
        self.trace.show()
        self.first.show()
        self.second.show()

    def paint(self, *, dark: bool) -> None:
        self.bars.paint(dark=dark)
        self.trace.paint(dark=dark)
