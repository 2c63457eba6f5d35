"""The page's Panel components. They are made once, and show each tool in its turn."""

from collections.abc import Callable

from web.view import Page, Sheet
from web.widgets.block import Block, column
from web.widgets.chart import ChanceChart, Palette
from web.widgets.curves import CurveChart
from web.widgets.gains import GainChart
from web.widgets.picker import CardPicker
from web.widgets.trace import TraceChart

_TOOL_STYLES = ("tools", "preferans", "bridge", "poker", "tennis")


class SheetColumn:
    def __init__(self, act: Callable[[str, str], None], name: str, *charts: object) -> None:
        self._head, self._foot = (Block(act, "form", "answer", *_TOOL_STYLES) for _ in range(2))
        self.layout = column(["sheet", name], self._head, *charts, self._foot)
        self._curves: CurveChart | None = None
        self._name, self._palette = name, Palette()

    def show(self, sheet: Sheet) -> None:
        self._head.html, self._foot.html = sheet.head, sheet.foot
        self.layout.visible = bool(sheet.head)
        # This chart is made on first use, so that it does not slow the start.
        if sheet.curves and not self._curves:
            self._curves = CurveChart(self._name)
            self._curves.paint(self._palette)
            self.layout.insert(1, self._curves.pane)
        if self._curves:
            self._curves.show(sheet.curves)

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

        self.header = Block(act)
        self.picker = CardPicker(act)
        self.above = Block(act, "form", *_TOOL_STYLES, "cloth", "paper")
        self.below = Block(act, "form", *_TOOL_STYLES)
        self.bars, self.gains, self.trace = ChanceChart(), GainChart(act), TraceChart()
        self.first = SheetColumn(act, "first", self.bars.pane, self.gains.pane)
        self.second = SheetColumn(act, "second", self.trace.pane)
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
        self.trace.show(view.trace)

    def paint(self, palette: Palette) -> None:
        for part in (self.bars, self.gains, self.trace, self.first, self.second):
            part.paint(palette)
