"""A bar chart of chances, with whiskers on those that are sampled."""

from collections.abc import Sequence
from typing import NamedTuple

from bokeh.core.properties import value
from bokeh.models import ColumnDataSource, FactorRange, Range1d
from bokeh.models.annotations.labels import LabelSet
from bokeh.plotting import figure
from panel.pane import Bokeh

from cardprob.core.estimates import Estimate
from web.widgets.view import styled

_FONT = "Inter, system-ui, sans-serif"


class Bar(NamedTuple):
    name: str
    chance: Estimate
    label: str
    stressed: bool


class Palette(NamedTuple):
    text: str
    line: str
    bar: str
    stressed: str


# A canvas cannot read the colours of page.css.
_LIGHT = Palette(text="#1f2623", line="#c9cec8", bar="#a9cbb9", stressed="#1d6b4c")
_DARK = Palette(text="#e8ece9", line="#46514b", bar="#3f6553", stressed="#6fd0a2")


class ChanceChart:
    def __init__(self) -> None:
        self._bars: Sequence[Bar] = ()
        self._palette = _LIGHT
        self._names = FactorRange()
        self._source = ColumnDataSource(name="chances", data=self._columns())
        plot = figure(
            x_range=self._names,
            y_range=Range1d(start=0, end=1.15),
            height=190,
            sizing_mode="stretch_width",
            tools="",
            toolbar_location=None,
            context_menu=None,
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
            min_border=0,
        )
        plot.vbar(x="name", top="chance", width=0.7, color="colour", source=self._source)
        whiskers = plot.segment("name", "low", "name", "high", line_width=1.5, source=self._source)
        self._whiskers = whiskers.glyph
        self._labels = LabelSet(
            x="name",
            y="high",
            text="label",
            source=self._source,
            y_offset=3,
            text_align="center",
            text_font=value(_FONT),
            text_font_size="12px",
        )
        plot.add_layout(self._labels)
        plot.yaxis.visible = plot.grid.visible = False
        self._axis = plot.xaxis[0]
        self._axis.update(
            major_tick_line_color=None,
            major_label_standoff=0,
            major_label_text_font=_FONT,
            major_label_text_font_size="14px",
        )
        self.pane = Bokeh(plot, css_classes=["chart"], visible=False, **styled())  # type: ignore[no-untyped-call]
        self.paint(dark=False)

    def show(self, bars: Sequence[Bar]) -> None:
        if bars != self._bars:
            self._bars = bars
            self._names.factors = [bar.name for bar in bars] or self._names.factors
            self._source.data = self._columns()
            self.pane.visible = bool(bars)

    def paint(self, *, dark: bool) -> None:
        self._palette = palette = _DARK if dark else _LIGHT
        self._axis.update(axis_line_color=palette.line, major_label_text_color=palette.text)
        self._labels.text_color = self._whiskers.line_color = palette.text
        self._source.data = self._columns()

    def _columns(self) -> dict[str, list[object]]:
        bars, palette = self._bars, self._palette
        return {
            "name": [bar.name for bar in bars],
            "label": [bar.label for bar in bars],
            "chance": [bar.chance.value for bar in bars],
            "low": [bar.chance.low for bar in bars],
            "high": [bar.chance.high for bar in bars],
            "colour": [palette.stressed if bar.stressed else palette.bar for bar in bars],
        }
