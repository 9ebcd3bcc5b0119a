"""Charts as Bokeh figures."""

from typing import Any, cast

from bokeh.models import ColumnDataSource, CustomJSTickFormatter, FixedTicker, Range1d
from bokeh.models.annotations.labels import LabelSet, Title
from bokeh.models.annotations.legends import Legend, LegendItem
from bokeh.plotting import figure

from collinearity_lab.scene import theme
from collinearity_lab.scene.charts import Chart, Drawing, Label, Layer

# Bokeh's own format prints ten million as 1.000e+7.
_SHORT_TICKS = """
const largest = Math.max(...ticks.map(Math.abs))
const tidy = Number(tick.toPrecision(12))
const text = tidy && (largest >= 1e5 || largest < 1e-3) ? tidy.toExponential() : String(tidy)
return text.replaceAll("-", "−").replace("+", "")
"""

_LABEL_STYLE: dict[str, Any] = {
    "text_align": "center",
    "text_baseline": "middle",
    "text_font": theme.FONT,
    "text_font_size": "13px",
    "text_color": theme.MUTED,
}


class Figure:
    """A complete figure, with its title, axis labels, legend and note. It can be drawn anew in place."""

    def __init__(self, chart: Chart, drawing: Drawing, **options: Any) -> None:
        self.chart = chart
        size = {"frame_width": 340 if chart.square else 480, "frame_height": 340}
        self.plot = frame(chart, **options or size, tools="pan,box_zoom,reset,save", toolbar_location="right")
        self._legend = Legend(border_line_color=None, margin=4, spacing=8, location="left")
        self._legend.update(
            padding=0, label_text_font=theme.FONT, label_text_font_size="12px", label_text_color=theme.MUTED
        )
        self._note = Title(text_font_size="12px", text_font_style="normal", text_color=theme.MUTED, align="center")
        self.plot.update(title=Title(text_font=theme.FONT, text_font_size="14px", text_color=theme.INK))
        self.plot.add_layout(self._legend, "below")
        self.plot.add_layout(self._note, "below")
        self.plot.toolbar.update(logo=None, autohide=True, active_drag=None)
        _style_axes(self.plot, chart)
        self._texts = ColumnDataSource({"x": [], "y": [], "text": []})
        self.plot.add_layout(LabelSet(source=self._texts, x="x", y="y", text="text", **_LABEL_STYLE))
        self._legend.background_fill_color = None
        self._labels: dict[str, str] = {}
        self.draw(drawing)

    def draw(self, drawing: Drawing) -> None:
        plot, caption = cast(Any, self.plot), self.chart.caption_of(drawing)
        plot.title.text, plot.xaxis.axis_label, plot.yaxis.axis_label = caption.title, caption.x, caption.y
        self._note.text = drawing.note
        if drawing.y_ticks:
            plot.yaxis.major_label_overrides = dict(drawing.y_ticks)
        if drawing.labels:
            self._texts.data = dict(zip(Label._fields, map(list, zip(*drawing.labels, strict=True)), strict=True))
        for span, ends in ((plot.x_range, drawing.x), (plot.y_range, drawing.y)):
            start, end = map(float, ends)
            span.update(start=start, end=end, reset_start=start, reset_end=end)
        renderers = dict(zip(self.chart.layers, plot.renderers, strict=True))
        for name, renderer in renderers.items():
            x, y = drawing.points(name)
            renderer.data_source.data = {"x": x, "y": y}
        if (labels := self.chart.legend(drawing)) != self._labels:
            self._labels = labels
            self._legend.ncols = 2 if sum(map(len, labels.values())) > 24 else 3
            self._legend.items = [
                LegendItem(label={"value": label}, renderers=[renderers[name]]) for name, label in labels.items()
            ]


def frame(chart: Chart, scale: float = 1, **options: Any) -> figure:
    """An empty data source for each layer, under the layer's name."""
    plot = figure(
        title=None,
        x_range=Range1d(start=1, end=10),
        y_range=Range1d(start=1, end=10),
        x_axis_type="log" if chart.x_log else "linear",
        y_axis_type="log" if chart.y_log else "linear",
        outline_line_color=None,
        background_fill_color=None,
        lod_threshold=None,
        **options,
    )
    for name, layer in chart.layers.items():
        _add(plot, layer, ColumnDataSource({"x": [], "y": []}, name=name), scale)
    return plot


def _style_axes(plot: figure, chart: Chart) -> None:
    for axis, grid, ticks, is_log in (
        (plot.xaxis[0], plot.xgrid[0], chart.x_ticks, chart.x_log),
        (plot.yaxis[0], plot.ygrid[0], chart.y_ticks, chart.y_log),
    ):
        axis.update(
            visible=chart.has_axes,
            axis_line_color=theme.AXIS,
            axis_label_text_color=theme.MUTED,
            axis_label_text_font=theme.FONT,
            axis_label_text_font_style="normal",
            major_tick_line_color=None,
            minor_tick_line_color=None,
            major_tick_out=0,
            major_label_text_color=theme.MUTED,
            major_label_text_font=theme.FONT,
            major_label_text_font_size="12px",
        )
        grid.grid_line_color = theme.GRID
        if ticks is not None:
            axis.update(ticker=FixedTicker(ticks=list(ticks)), major_label_overrides=dict(ticks))
        else:
            cast(Any, axis.ticker).update(desired_num_ticks=3 if chart.small else 5, num_minor_ticks=0)
            if not is_log:
                axis.formatter = CustomJSTickFormatter(code=_SHORT_TICKS)
    plot.ygrid[0].visible = chart.y_ticks is None


def _add(plot: figure, layer: Layer, source: ColumnDataSource, scale: float) -> None:
    shared: dict[str, Any] = {"x": "x", "y": "y", "source": source, "color": layer.colour}
    if layer.kind == "line":
        pen: dict[str, Any] = {"line_dash": layer.dash, "line_width": layer.weight * scale, "line_join": "round"}
        renderer: Any = plot.line(**shared, **pen, alpha=layer.opacity)
    elif layer.kind == "area":
        renderer = plot.patch(**shared, fill_alpha=layer.opacity, line_width=scale)
    else:
        size = layer.marker_size * scale
        renderer = plot.scatter(**shared, marker=layer.marker, size=size, alpha=layer.opacity, line_width=2 * scale)
        if layer.marker != "cross":  # which is all outline
            renderer.glyph.update(line_color=layer.rim or None, line_width=1.25 * scale)
    renderer.update(nonselection_glyph=None, muted_glyph=None)
