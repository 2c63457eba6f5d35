"""Bars of chances, and the plain plot that every chart starts from."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any, NamedTuple

from bokeh.core.properties import value
from bokeh.models import ColumnDataSource, FactorRange, Range1d
from bokeh.models.annotations.labels import LabelSet
from bokeh.plotting import figure
from panel.pane import Bokeh

from web.view import Bar
from web.widgets.block import styled

FONT = "Inter, system-ui, sans-serif"
# Bokeh does not clear the first column of its canvas between drawings.
_NO_TRACES = ":host { clip-path: inset(0 0 0 2px); }"


class Palette(NamedTuple):
    """The page's colours, which it has to tell us: a canvas cannot read a style sheet."""

    text: str = "black"
    line: str = "black"
    bar: str = "black"
    stressed: str = "black"
    loss: str = "black"


def blank_plot(**settings: Any) -> figure:  # noqa: ANN401
    plot = figure(
        height=190,
        sizing_mode="stretch_width",
        tools="",
        toolbar_location=None,
        context_menu=None,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border=0,
        stylesheets=[_NO_TRACES],
        **settings,
    )
    plot.grid.visible = False
    for axis in plot.axis:
        axis.update(
            major_tick_line_color=None, minor_tick_line_color=None, major_label_text_font=FONT
        )
    return plot


def round_ticks(start: float, end: float, span: float, step: float | None = None) -> list[float]:
    """The ticks are our own, so that their numbers are written in the page's language."""
    power = 10.0 ** floor(log10(span / 5))
    step = step or next(n * power for n in (1, 2, 2.5, 5, 10) if span / (n * power) <= 5)
    return [round(n * step, 12) for n in range(ceil(start / step), floor(end / step) + 1)]


def pane_of(plot: figure, *classes: str) -> Bokeh:
    plot.visible = False  # Always set on the plot: the pane does not pass on every change.
    plot.css_classes = ["chart", *classes]  # Nor does it pass these on.
    return Bokeh(plot, **styled())  # type: ignore[no-untyped-call]


class ChanceChart:
    def __init__(self) -> None:
        self.bars: Sequence[Bar] = ()
        self._names = FactorRange(factors=[""])
        self._source = ColumnDataSource(name="chances", data=self._columns())
        self._heights = Range1d()
        self._plot = plot = blank_plot(x_range=self._names, y_range=self._heights)
        # Not a column of colours: Bokeh may paint new rows before it has their colours, and throws.
        self._plain, self._stressed = (
            plot.vbar(x="name", top=top, width=0.7, line_color=None, source=self._source).glyph
            for top in ("chance", "stressed")
        )
        whiskers = plot.segment("name", "low", "name", "high", line_width=1.5, source=self._source)
        self._whiskers = whiskers.glyph
        self._dots = plot.scatter(
            "name", "dot", size="dot_size", line_color=None, source=self._source
        ).glyph
        self._labels = LabelSet(
            x="name",
            y="top",
            text="label",
            source=self._source,
            y_offset=3,
            text_align="center",
            text_font=value(FONT),
            text_font_size="12px",
        )
        plot.add_layout(self._labels)
        plot.yaxis.visible = False
        self._axis = plot.xaxis[0]
        self._axis.update(major_label_standoff=0, major_label_text_font_size="14px")
        self.pane = pane_of(plot)

    def show(self, bars: Sequence[Bar]) -> None:
        if bars != self.bars:
            self.bars = bars
            self._names.factors = _distinct_names(bars) or self._names.factors
            self._heights.end = 1.15 * max((bar.top for bar in bars), default=0) or 1
            self._source.data = self._columns()
            self._plot.visible = bool(bars)

    def paint(self, palette: Palette) -> None:
        self._axis.update(axis_line_color=palette.line, major_label_text_color=palette.text)
        self._labels.text_color = self._dots.fill_color = self._whiskers.line_color = palette.text
        self._plain.fill_color, self._stressed.fill_color = palette.bar, palette.stressed

    def _columns(self) -> dict[str, list[object]]:
        bars = self.bars
        return {
            "name": _distinct_names(bars),
            "label": [bar.label for bar in bars],
            "chance": [bar.chance.value for bar in bars],
            "low": [bar.whisker.low for bar in bars],
            "high": [bar.whisker.high for bar in bars],
            "top": [bar.top for bar in bars],
            "dot": [bar.whisker.value for bar in bars],
            "dot_size": [5 if bar.sampled else 0 for bar in bars],
            "stressed": [bar.chance.value if bar.stressed else 0 for bar in bars],
        }


def _distinct_names(bars: Sequence[Bar]) -> list[Any]:
    """Bokeh tells bars apart by name, so each repeat of one gets more unseen spaces."""
    names = [bar.name for bar in bars]
    return [name + "\u200b" * names[:place].count(name) for place, name in enumerate(names)]
