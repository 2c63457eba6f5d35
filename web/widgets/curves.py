"""A chart of up to four lines, over bands."""

from collections.abc import Callable

from bokeh.models import ColumnDataSource, FixedTicker, Range1d

from web.view import Curves, Figures
from web.widgets.chart import Palette, blank_plot, pane_of, round_ticks

_DASHES = ("solid", "solid", "dashed", "dotted")


class CurveChart:
    def __init__(self, name: str) -> None:
        self._ranges = Range1d(), Range1d()
        self._plot = plot = blank_plot(x_range=self._ranges[0], y_range=self._ranges[1])
        self._bands = ColumnDataSource(data={"xs": [], "ys": []})
        self._fill = plot.patches(
            "xs", "ys", line_color=None, fill_alpha=0.35, source=self._bands
        ).glyph
        self._lines = [
            ColumnDataSource(name=f"{name} {n}", data={"x": [], "y": []})
            for n in range(len(_DASHES))
        ]
        self._strokes = [
            plot.line("x", "y", line_width=2.5, line_dash=dash, source=source).glyph
            for dash, source in zip(_DASHES, self._lines, strict=True)
        ]
        self._tickers = FixedTicker(), FixedTicker()
        plot.xaxis.ticker, plot.yaxis.ticker = self._tickers
        plot.min_border_top, plot.min_border_right = 8, 22  # For the last labels.
        self.pane = pane_of(plot)

    def show(self, curves: Curves | None) -> None:
        self._plot.visible = curves is not None
        if not curves:
            return
        xs = list(curves.xs)
        own_xs = curves.own_xs or [xs] * len(curves.lines)
        for n, source in enumerate(self._lines):
            source.data = (
                {"x": list(own_xs[n]), "y": list(curves.lines[n])}
                if any(map(len, curves.lines[n : n + 1]))
                else {"x": [], "y": []}
            )
        outlines = [[*low, *high[::-1]] for low, high in curves.bands]
        self._bands.data = {"xs": [xs + xs[::-1]] * len(outlines), "ys": outlines}
        ys = [y for figures in (*curves.lines, *outlines) for y in figures]
        self._scale(0, [x for each in (xs, *own_xs) for x in each], curves.name_x, None, margin=0)
        self._scale(1, ys, curves.name_y, curves.y_step, margin=0.04)

    def paint(self, palette: Palette) -> None:
        for axis in self._plot.axis:
            axis.update(axis_line_color=palette.line, major_label_text_color=palette.text)
        self._fill.fill_color = palette.bar
        for stroke, colour in zip(
            self._strokes,
            (palette.stressed, palette.bar, palette.text, palette.stressed),
            strict=True,
        ):
            stroke.line_color = colour

    def _scale(
        self,
        axis: int,
        figures: Figures,
        name: Callable[[float], str],
        step: float | None,
        margin: float,
    ) -> None:
        low, high = min(figures), max(figures)
        span = high - low or max(abs(high), 1)
        start, end = low - margin * span, low + (1 + margin) * span
        ticks = round_ticks(start, end, span, step)
        self._ranges[axis].update(start=start, end=end)
        self._tickers[axis].ticks = ticks
        (self._plot.yaxis if axis else self._plot.xaxis).major_label_overrides = {
            t: name(t) for t in ticks
        }
