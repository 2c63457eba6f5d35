"""The page's Panel components. They are made once, and show each tool in its turn."""

from collections.abc import Callable
from typing import Any, Protocol

from panel.layout import Column
from panel.pane import Bokeh

from web.view import Page, Sheet
from web.widgets.block import Block, column
from web.widgets.chart import ChanceChart, Palette
from web.widgets.curves import CurveChart
from web.widgets.gains import GainChart
from web.widgets.picker import CardPicker
from web.widgets.trace import TraceChart

_TOOL_STYLES = ("tools", "preferans", "bridge", "poker", "tennis")


class Chart(Protocol):
    pane: Bokeh

    def show(self, content: Any, /) -> None: ...  # noqa: ANN401

    def paint(self, palette: Palette) -> None: ...


class ChartWhenNeeded:
    """It is made and put into its sheet on first use, so that it does not slow the start."""

    def __init__(self, make: Callable[[], Chart], sheet: Column) -> None:
        self._make, self._sheet, self._palette = make, sheet, Palette()
        self.chart: Chart | None = None

    def show(self, content: object) -> None:
        if content and not self.chart:
            self.chart = self._make()
            self.chart.paint(self._palette)
            self._sheet.insert(1, self.chart.pane)
        if self.chart:
            self.chart.show(content)

    def paint(self, palette: Palette) -> None:
        self._palette = palette
        if self.chart:
            self.chart.paint(palette)


class SheetColumn:
    def __init__(self, act: Callable[[str, str], None], name: str, *charts: object) -> None:
        self._head, self._foot = (Block(act, "form", "answer", *_TOOL_STYLES) for _ in range(2))
        self.layout = column(["sheet", name], self._head, *charts, self._foot)
        self.curves = ChartWhenNeeded(lambda: CurveChart(name), self.layout)

    def show(self, sheet: Sheet) -> None:
        self._head.html, self._foot.html = sheet.head, sheet.foot
        self.layout.visible = bool(sheet.head)
        self.curves.show(sheet.curves)


class Screen:
    """`listener(name, value)` is told of every control that is used."""

    def __init__(self) -> None:
        self.listener: Callable[[str, str], None] = lambda _name, _value: None

        def act(name: str, value: str) -> None:
            self.listener(name, value)

        self.header = Block(act)
        self.picker = CardPicker(act)
        self.above = Block(act, "form", *_TOOL_STYLES, "cloth", "paper")
        self.below = Block(act, "form", *_TOOL_STYLES)
        self.bars = ChanceChart()
        self.first = SheetColumn(act, "first", self.bars.pane)
        self.second = SheetColumn(act, "second")
        self.gains = ChartWhenNeeded(lambda: GainChart(act), self.first.layout)
        self.trace = ChartWhenNeeded(TraceChart, self.second.layout)
        question = column(["question"], self.above, self.picker, self.below)
        self.footer = Block(act, "form", "answer", "tools", "footer")
        answer = column(["answer"], self.first.layout, self.second.layout, self.footer)
        self.layout = column(["app"], self.header, question, answer)

    def show(self, page: Page) -> None:
        form, view = page.form, page.view
        self.header.html, self.footer.html = page.header, page.footer
        self.above.html, self.above.visible = form.above, bool(form.above)
        self.picker.lay(page.pack, form.picker, view.marks)
        self.below.html = form.below
        self.first.show(view.first)
        self.bars.show(view.bars)
        self.gains.show(view.gains)
        self.second.show(view.second)
        self.trace.show(view.trace if view.trace.checkpoints else None)

    def paint(self, palette: Palette) -> None:
        for part in (self.bars, self.gains, self.trace, self.first.curves, self.second.curves):
            part.paint(palette)
