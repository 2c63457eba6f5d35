"""A chart of an estimate closing in on its exact value."""

from collections.abc import Sequence

from bokeh.models import ColumnDataSource, PrintfTickFormatter, Range1d

from cardprob.core.simulation import Checkpoint
from web.view import Trace
from web.widgets.chart import Palette, blank_plot, pane_of


class TraceChart:
    def __init__(self) -> None:
        self._source = ColumnDataSource(name="trace", data=_trace([], 0))
        self._deals, self._chances = Range1d(start=10, end=100), Range1d()
        self._plot = plot = blank_plot(
            x_axis_type="log", x_range=self._deals, y_range=self._chances
        )
        self._band = plot.varea("deals", "low", "high", source=self._source).glyph
        self._line = plot.line("deals", "chance", line_width=2, source=self._source).glyph
        self._exact = plot.line("deals", "exact", line_dash="dashed", source=self._source).glyph
        plot.yaxis.formatter = PrintfTickFormatter(format="%.3g%%")
        plot.xaxis.formatter = PrintfTickFormatter(format="%d")
        self.pane = pane_of(plot)

    def show(self, trace: Trace | None) -> None:
        checkpoints, exact = trace or Trace()
        if (data := _trace(checkpoints, exact)) != self._source.data:
            self._source.data = data
            if checkpoints:
                self._deals.end = 1.5 * checkpoints[-1].deals
                self._chances.update(start=min(data["low"]) - 2, end=max(data["high"]) + 2)
        self._plot.visible = bool(checkpoints)

    def paint(self, palette: Palette) -> None:
        for axis in self._plot.axis:
            axis.update(axis_line_color=palette.line, major_label_text_color=palette.text)
        self._band.update(fill_color=palette.bar, fill_alpha=0.5)
        self._line.line_color, self._exact.line_color = palette.stressed, palette.text


def _trace(checkpoints: Sequence[Checkpoint], exact: float) -> dict[str, list[float]]:
    return {
        "deals": [deals for deals, _ in checkpoints],
        "chance": [100 * chance.value for _, chance in checkpoints],
        "low": [100 * chance.low for _, chance in checkpoints],
        "high": [100 * chance.high for _, chance in checkpoints],
        "exact": [100 * exact] * len(checkpoints),
    }
