"""Charts: a fixed description that Bokeh builds once for each process, and drawings that fill it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, cast

from bokeh.document import Document
from bokeh.embed import json_item
from bokeh.models import ColumnDataSource, CustomJSTickFormatter, FixedTicker, Range1d
from bokeh.plotting import figure

from collinearity_lab.ui import theme
from collinearity_lab.ui.shapes import Path

# Bokeh's own format prints ten million as 1.000e+7.
_SHORT_TICKS = """
const largest = Math.max(...ticks.map(Math.abs))
const tidy = Number(tick.toPrecision(12))
const text = tidy && (largest >= 1e5 || largest < 1e-3) ? tidy.toExponential() : String(tidy)
return text.replaceAll("-", "−").replace("+", "")
"""


@dataclass(frozen=True)
class Layer:
    """Dots are many and faint, marks are few and solid. A layer with a label is in the legend."""

    kind: Literal["line", "area", "dots", "marks"]
    colour: str
    label: str = ""
    marker: str = "circle"
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    weight: float = 2

    def labelled(self, label: str) -> "Layer":
        return replace(self, label=label)

    def unlabelled(self) -> "Layer":
        return self.labelled("")


TRUTH = Layer("line", theme.INK, "truth", dash="dashed", weight=1.25)
THEORY = Layer("line", theme.INK, "theory", weight=1.1)
PINNED = Layer("line", theme.PINNED, "pinned", weight=2)
HERE = Layer("line", theme.MUTED, "present ρ", dash="dotted", weight=1.6)


def series(index: int, kind: Literal["line", "marks"], label: str = "") -> Layer:
    """The look of one of several things compared: its own colour and its own marker."""
    count = len(theme.SERIES)
    return Layer(kind, theme.SERIES[index % count], label, theme.MARKERS[index % count])


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    title: str
    x_label: str
    y_label: str
    layers: Mapping[str, Layer]
    x_log: bool = False
    y_log: bool = False
    x_ticks: Mapping[float, str] | None = None
    y_ticks: Mapping[float, str] | None = None
    width: float = 1  # its share of the row
    small: bool = False
    square: bool = False  # its axes share a scale, so it must not be stretched much
    picks: Mapping[str, str] = field(default_factory=dict)  # axis → the setting that a pointer sets


@dataclass(frozen=True)
class Drawing:
    x: tuple[float, float]
    y: tuple[float, float]
    layers: Mapping[str, Path]  # layers left out are emptied
    alt: str
    note: str = ""
    labels: tuple[str, str] | None = None  # for axes whose meaning depends on the result
    legend: Mapping[str, str] = field(default_factory=dict)  # likewise for layers

    def with_upright(self, layer: str, x: float) -> "Drawing":
        return replace(self, layers={**self.layers, layer: ([x, x], self.y)})

    @staticmethod
    def square(reach: float, layers: Mapping[str, Path], alt: str, note: str = "") -> "Drawing":
        return Drawing((-reach, reach), (-reach, reach), layers, alt, note)


@cache
def figure_json(chart: Chart, scale: float) -> Any:
    """The empty figure. Titles, labels and legend are HTML around it, which costs no painting time."""
    plot = figure(
        name="plot",
        title=None,
        x_range=Range1d(start=1, end=10),
        y_range=Range1d(start=1, end=10),
        x_axis_type="log" if chart.x_log else "linear",
        y_axis_type="log" if chart.y_log else "linear",
        tools="",
        toolbar_location=None,
        context_menu=None,
        sizing_mode="stretch_both",
        outline_line_color=None,
        min_border=round(10 * scale),
        min_border_left=34,
        min_border_bottom=22,
        lod_threshold=None,
    )
    for axis, grid, ticks, is_log in (
        (plot.xaxis[0], plot.xgrid[0], chart.x_ticks, chart.x_log),
        (plot.yaxis[0], plot.ygrid[0], chart.y_ticks, chart.y_log),
    ):
        axis.update(
            axis_line_color=theme.AXIS,
            major_tick_line_color=None,
            minor_tick_line_color=None,
            major_tick_out=0,
            major_label_text_color=theme.MUTED,
            major_label_text_font=theme.FONT,
            major_label_text_font_size=f"{round(12 * scale)}px",
        )
        grid.grid_line_color = theme.GRID
        if ticks is not None:
            axis.update(ticker=FixedTicker(ticks=list(ticks)), major_label_overrides=dict(ticks))
        else:
            cast(Any, axis.ticker).update(desired_num_ticks=3 if chart.small else 5, num_minor_ticks=0)
            if not is_log:
                axis.formatter = CustomJSTickFormatter(code=_SHORT_TICKS)
    plot.ygrid[0].visible = chart.y_ticks is None
    for name, layer in chart.layers.items():
        _add(plot, layer, ColumnDataSource({"x": [], "y": []}, name=name), scale)
    document = Document()
    document.config.notifications = None
    document.add_root(plot)
    item = json_item(plot)
    item["doc"].pop("defs", None)  # Panel's own models, which no chart uses
    return item


def _add(plot: figure, layer: Layer, source: ColumnDataSource, scale: float) -> None:
    shared: dict[str, Any] = {"x": "x", "y": "y", "source": source, "color": layer.colour}
    if layer.kind == "line":
        renderer: Any = plot.line(**shared, line_dash=layer.dash, line_width=layer.weight * scale, line_join="round")
    elif layer.kind == "area":
        renderer = plot.patch(**shared, fill_alpha=0.45, line_width=scale)
    else:
        size, alpha = (5, 0.5) if layer.kind == "dots" else (5 + layer.weight, 1)
        size *= 1 if layer.marker in ("circle", "square") else 1.3
        renderer = plot.scatter(**shared, marker=layer.marker, size=size * scale, alpha=alpha, line_width=2 * scale)
        if layer.marker != "cross":  # which is all outline
            renderer.glyph.line_color = None
    renderer.update(nonselection_glyph=None, muted_glyph=None)
