"""A chart as one SVG picture that needs nothing else, and no browser to make."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.notation.printing import printable
from collinearity_lab.render.axes import Axis
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scene.charts import Chart, Drawing, Layer

FRAME_HEIGHT = 340
WIDE = 1.4  # a frame's width over its height, unless it is square
SMALL = 0.6  # a small chart's frame over the others'
PICTURE = 1.5  # the same for a picture with no axes, whose frame has room to turn it in
LETTER = 8  # the width of an average letter, in pixels, with some to spare
CAPITAL = 10  # the same for capitals and bold letters
LINE = 20

_DASHES = {"solid": "none", "dashed": "6 5", "dotted": "2 4"}


@dataclass(frozen=True)
class _Shape:
    """A layer, in pixels."""

    name: str
    layer: Layer
    points: Array

    @property
    def dashes(self) -> str:
        return _DASHES[self.layer.dash]

    @property
    def paths(self) -> list[str]:
        """One for a line or an area, and one for each marker, so that faint ones add up where they overlap."""
        is_known = np.isfinite(self.points[0] + self.points[1])
        places = [f"{x:.2f} {y:.2f}" for x, y in self.points[:, is_known].T]
        if self.layer.kind in ("dots", "marks"):
            outline = _outline(self.layer)
            return [f"M{place}{outline}" for place in places]
        follows_a_point = np.r_[False, is_known[:-1]][is_known]
        return ["".join(pen + place for pen, place in zip(np.where(follows_a_point, "L", "M"), places, strict=True))]


def _outline(layer: Layer) -> str:
    """A marker's path, from its centre."""
    r = round(layer.marker_size / 2, 2)
    return {
        "circle": f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z",
        "square": f"m{-r} {-r}h{2 * r}v{2 * r}h{-2 * r}z",
        "triangle": f"m0 {-r}l{r} {1.7 * r:g}h{-2 * r}z",
        "diamond": f"m0 {-r}l{0.7 * r:g} {r}l{-0.7 * r:g} {r}l{-0.7 * r:g} {-r}z",
        "cross": f"m{-r} 0h{2 * r}m{-r} {-r}v{2 * r}",
    }[layer.marker]


class _Key(NamedTuple):
    """One entry of the legend."""

    x: float
    line: int
    label: str
    sample: _Shape


def _legend(chart: Chart, drawing: Drawing, width: float) -> list[_Key]:
    samples = {"line": [[0, 22], [0, 0]], "area": [[5, 17, 17, 5, 5], [-6, -6, 6, 6, -6]]}
    keys, x, line = [], 0.0, 0
    for name, label in chart.legend(drawing).items():
        needed = 42 + LETTER * len(label)
        if x and x + needed > width:
            x, line = 0, line + 1
        layer = chart.layers[name]
        keys.append(_Key(x, line, label, _Shape(name, layer, np.array(samples.get(layer.kind, [[11], [0]])))))
        x += needed
    return keys


def _frame_size(chart: Chart, height: int) -> tuple[int, int]:
    if chart.small:
        height = round(SMALL * height)
    if not chart.has_axes:
        height = round(PICTURE * height)
    return height if chart.square or chart.small else round(WIDE * height), height


def _shapes(chart: Chart, drawing: Drawing, across: Axis, up: Axis, size: tuple[int, int]) -> list[_Shape]:
    shapes = []
    for name, layer in chart.layers.items():
        x, y = drawing.points(name)
        shares = np.array([across.share(x), 1 - up.share(y)])
        if layer.kind in ("dots", "marks"):  # whole or not at all, so that one on the edge is not cut in half
            shares = shares[:, (np.abs(shares - 0.5) <= 0.5 + 1e-9).all(axis=0)]
        if shares.size:
            shapes.append(_Shape(name, layer, shares * np.array(size)[:, None]))
    return shapes


def _widest(labels: Iterable[str]) -> int:
    return LETTER * max((len(line) for label in labels for line in label.split("\n")), default=0)


def _axis_label(text: str, length: float) -> list[str]:
    """A user's column name can be of any length, and all in capitals."""
    return textwrap.wrap(text, int(length / CAPITAL), max_lines=3, placeholder="…")


def to_svg(chart: Chart, drawing: Drawing, height: int = FRAME_HEIGHT) -> str:
    """`height` is that of the frame. The letters keep their size, so a lower one stays legible when printed small."""
    across, up = Axis(drawing.x, chart.x_log, chart.x_ticks), Axis(drawing.y, chart.y_log, chart.y_ticks_of(drawing))
    frame_width, frame_height = size = _frame_size(chart, height)
    caption = chart.caption_of(drawing)
    x_label, y_label = _axis_label(caption.x, frame_width), _axis_label(caption.y, frame_height)
    x_ticks = across.ticks(room=(_widest(across.ticks().values()) + LETTER) / frame_width)
    y_ticks = up.ticks(room=LINE / frame_height)

    overhang = _widest(x_ticks.values()) // 2 + LETTER  # of a label at either end of the axis
    left = max(20 + LINE * len(y_label) + _widest(y_ticks.values()), overhang)
    width = max(left + frame_width + overhang, 24 + CAPITAL * len(caption.title))
    keys = _legend(chart, drawing, width - 12)
    top = 46 + LINE * (keys[-1].line + 1 if keys else 0)
    note = textwrap.wrap(drawing.note, int(width / LETTER))
    hides_layers = not drawing.layers.keys() <= chart.layers.keys()
    picture = TEMPLATES.get_template("render/templates/figure.svg").render(
        title=caption.title,
        alt="" if hides_layers else drawing.alt,  # it may quote what an exam's figure hides
        x_label=x_label,
        y_label=y_label,
        note=note,
        keys=keys,
        shapes=_shapes(chart, drawing, across, up, size),
        x_ticks={frame_width * float(across.share(x)): label for x, label in x_ticks.items()},
        y_ticks={frame_height * (1 - float(up.share(y))): label.split("\n") for y, label in y_ticks.items()},
        has_y_grid=chart.y_ticks is None,
        has_axes=chart.has_axes,
        labels=[
            (frame_width * float(across.share(x)), frame_height * (1 - float(up.share(y))), text)
            for x, y, text in drawing.labels
        ],
        frame={"left": left, "top": top, "width": frame_width, "height": frame_height},
        width=width,
        height=top + frame_height + 34 + LINE * (len(x_label) + len(note)),
        line=LINE,
    )
    return "\n".join(map(printable, picture.split("\n")))  # XML allows no control codes, even in a column's name
