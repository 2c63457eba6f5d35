"""Bars above and below zero, in groups. A tap on one chooses it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import fmean
from typing import Any

from bokeh.core.properties import value
from bokeh.events import Event, Tap
from bokeh.models import ColumnDataSource, FixedTicker, Range1d
from bokeh.models.annotations.geometry import Span
from bokeh.models.annotations.labels import LabelSet

from web.view import Gain, Gains
from web.widgets.chart import FONT, Palette, blank_plot, pane_of, round_ticks

_GAP = 0.7  # Between groups, in bars.
_HEADROOM = 0.16  # For the chosen bar's name, as a share of the height.


class GainChart:
    def __init__(self, act: Callable[[str, str], None]) -> None:
        self._act = act
        self._gains = Gains("", (), 0, str)
        self._across, self._heights = Range1d(), Range1d()
        self._source = source = ColumnDataSource(name="gains", data=self._columns())
        self._plot = plot = blank_plot(x_range=self._across, y_range=self._heights)
        # Not a column of colours: Bokeh may paint new rows before it has their colours, and throws.
        self._bars = [
            plot.vbar(
                x="x", top=top, width=0.74, fill_alpha="fill", line_alpha="outline", source=source
            ).glyph
            for top in ("won", "lost")
        ]
        self._arrows = plot.scatter(
            "x", "shown", size="arrow", marker="inverted_triangle", line_color=None, source=source
        ).glyph
        self._whiskers = plot.segment("x", "low", "x", "high", source=source).glyph
        self._zero = Span(location=0, dimension="width")
        self._names = LabelSet(
            x="x",
            y="top",
            text="name",
            text_align="align",
            source=source,
            y_offset=3,
            text_font=value(FONT),
            text_font_size="13px",
            text_font_style="bold",
        )
        plot.center += [self._zero, self._names]
        self._tickers = FixedTicker(), FixedTicker()
        plot.xaxis.ticker, plot.yaxis.ticker = self._tickers
        plot.axis.axis_line_color, plot.axis.major_label_standoff = None, 0
        plot.xaxis.major_label_text_font_size = "13px"
        plot.min_border_right = 18  # For the last group's name.
        plot.on_event(Tap, self._tapped)
        self.paint(Palette())
        self.pane = pane_of(plot, "tappable")

    def show(self, gains: Gains | None) -> None:
        self._plot.visible = gains is not None
        if gains is None or gains.bars == self._gains.bars:
            return
        self._gains, places = gains, _places(gains.bars)
        columns = self._source.data = self._columns()
        low, high = min(0, *columns["shown"], *columns["low"]), max(columns["top"])
        span = high - low or 1
        start, end = low - 0.05 * span, high + _HEADROOM * span
        self._heights.update(start=start, end=end)
        self._across.update(start=-0.8, end=places[-1] + 0.8)
        groups = groupby(zip(gains.bars, places, strict=True), lambda pair: pair[0].group)
        names = {fmean(place for _, place in members): group for group, members in groups}
        levels = {tick: gains.name_y(tick) for tick in round_ticks(start, end, span)}
        for axis, ticker, labels in zip(
            self._plot.axis, self._tickers, (names, levels), strict=True
        ):
            ticker.ticks = [*labels]
            axis.update(major_label_overrides=labels)

    def paint(self, palette: Palette) -> None:
        self._plot.axis.major_label_text_color = self._names.text_color = palette.text
        self._whiskers.line_color = self._zero.line_color = palette.text
        self._arrows.fill_color = palette.loss
        for bars, colour in zip(self._bars, (palette.stressed, palette.loss), strict=True):
            bars.fill_color = bars.line_color = colour

    def _tapped(self, event: Event) -> None:
        """A bar is thinner than a finger, so the nearest one counts."""
        if isinstance(event, Tap) and isinstance(x := event.x, int | float):
            pairs = zip(self._gains.bars, _places(self._gains.bars), strict=True)
            nearest, _ = min(pairs, key=lambda pair: abs(pair[1] - x))
            self._act(self._gains.control, nearest.key)

    def _columns(self) -> dict[str, Any]:
        """A guess is hollow. A bar that passes the floor ends there, in an arrow."""
        _, bars, floor, _ = self._gains
        ends = [
            (bar.estimate.low, bar.estimate.high) if bar.estimate else (bar.value, bar.value)
            for bar in bars
        ]
        return {
            "x": _places(bars),
            "name": [bar.name if bar.chosen else "" for bar in bars],
            "align": [
                {0: "left", len(bars) - 1: "right"}.get(n, "center") for n in range(len(bars))
            ],
            "value": [bar.value for bar in bars],
            "shown": [max(bar.value, floor) for bar in bars],
            "low": [max(low, floor) for low, _ in ends],
            "high": [max(high, floor) for _, high in ends],
            "top": [max(high, 0) for _, high in ends],
            "arrow": [9 if bar.value < floor else 0 for bar in bars],
            "won": [max(bar.value, 0) for bar in bars],
            "lost": [min(max(bar.value, floor), 0) for bar in bars],
            "fill": [0 if not bar.estimate else 1 if bar.chosen else 0.45 for bar in bars],
            "outline": [0 if bar.estimate else 1 for bar in bars],
        }


def _places(bars: Sequence[Gain]) -> list[float]:
    steps = (1 + _GAP * (one.group != other.group) for one, other in pairwise(bars))
    return [*accumulate(steps, initial=0.0)][: len(bars)]
