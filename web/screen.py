"""The components of the page. They are made once, and each tool draws on them in its turn."""

from collections.abc import Callable
from typing import Protocol

from web.memory import Memory
from web.runtime.workers import Pool
from web.widgets.chart import ChanceChart, Palette
from web.widgets.curves import Curves, Drawing
from web.widgets.picker import CardPicker
from web.widgets.trace import TraceChart
from web.widgets.view import View, column
from web.words import PageWords

GAME_STYLES = ("bridge", "poker", "tennis")


class Host(Protocol):
    """What a tool can ask of the app."""

    words: PageWords
    pool: Pool
    screen: "Screen"
    memory: Memory
    download: tuple[str, str] | None  # A name and a text to be saved.

    @property
    def tools(self) -> list[str]: ...

    def redraw(self) -> None: ...

    def go(self, tool: str, link: dict[str, str]) -> None: ...


class Sheet:
    """A card of the answer: text, a chart, and more text."""

    def __init__(self, act: Callable[[str, str], None], chart: object, name: str) -> None:
        self._head, self._foot = (
            View(act, "form", "answer", "tools", *GAME_STYLES) for _ in range(2)
        )
        self.layout = column(["sheet", name], self._head, chart, self._foot)
        self._curves: Curves | None = None
        self._name, self._palette = name, Palette()

    def show(self, head: str = "", foot: str = "") -> None:
        self._head.html, self._foot.html = head, foot
        self.layout.visible = bool(head)

    def draw(self, drawing: Drawing | None) -> None:
        """This chart is made on first use, so that it does not slow the start."""
        if drawing and not self._curves:
            self._curves = Curves(self._name)
            self._curves.paint(self._palette)
            self.layout.insert(1, self._curves.pane)
        if self._curves:
            self._curves.show(drawing)

    def paint(self, palette: Palette) -> None:
        self._palette = palette
        if self._curves:
            self._curves.paint(palette)


class Screen:
    """`listener(name, value)` is told of every control that is used."""

    def __init__(self) -> None:
        self.listener: Callable[[str, str], None] = lambda _name, _value: None

        def act(name: str, value: str) -> None:
            self.listener(name, value)

        self.header = View(act)
        self.picker = CardPicker(act)
        self.above, self.form = (View(act, "form", "tools", *GAME_STYLES) for _ in range(2))
        self.bars, self.trace = ChanceChart(), TraceChart()
        self.first = Sheet(act, self.bars.pane, "first")
        self.second = Sheet(act, self.trace.pane, "second")
        question = column(["question"], self.above, self.picker, self.form)
        self.footer = View(act, "form", "answer", "tools", "footer")
        answer = column(["answer"], self.first.layout, self.second.layout, self.footer)
        self.layout = column(["app"], self.header, question, answer)

    def wipe(self, *, picker: bool) -> None:
        self.picker.visible = picker
        self.above.html = self.form.html = ""
        self.clear_answer()

    def clear_answer(self, instead: str = "") -> None:
        self.bars.show([])
        self.trace.show()
        for sheet, text in (self.first, instead), (self.second, ""):
            sheet.show(text)
            sheet.draw(None)

    def paint(self, palette: Palette) -> None:
        for part in (self.bars, self.trace, self.first, self.second):
            part.paint(palette)
