"""A chart as one SVG picture that needs nothing else, and no browser to make."""

import textwrap
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.notation.printing import printable
from collinearity_lab.render.axes import Axis
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scene.charts import Chart, Drawing, Layer

FRAME_HEIGHT = 340
WIDE_FRAME = 480
LETTER = 8  # the width of an average letter, in pixels, with some to spare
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
        needed = 38 + LETTER * len(label)
        if x and x + needed > width:
            x, line = 0, line + 1
        layer = chart.layers[name]
        keys.append(_Key(x, line, label, _Shape(name, layer, np.array(samples.get(layer.kind, [[11], [0]])))))
        x += needed
    return keys


def to_svg(chart: Chart, drawing: Drawing) -> str:
    across, up = Axis(drawing.x, chart.x_log, chart.x_ticks), Axis(drawing.y, chart.y_log, chart.y_ticks)
    frame_width = FRAME_HEIGHT if chart.square or chart.small else WIDE_FRAME

    def pixels(points: Array) -> Array:
        return np.array([frame_width * across.share(points[0]), FRAME_HEIGHT * (1 - up.share(points[1]))])

    y_ticks = {FRAME_HEIGHT * (1 - float(up.share(y))): label.split("\n") for y, label in up.ticks().items()}
    left = 44 + LETTER * max((len(line) for lines in y_ticks.values() for line in lines), default=0)
    width = left + frame_width + 40
    keys = _legend(chart, drawing, width - 24)
    top = 46 + LINE * (keys[-1].line + 1 if keys else 0)
    note = textwrap.wrap(drawing.note, int(width / LETTER))
    picture = TEMPLATES.get_template("render/templates/figure.svg").render(
        caption=chart.caption_of(drawing),
        alt=drawing.alt,
        note=note,
        keys=keys,
        shapes=[
            _Shape(name, layer, pixels(points))
            for name, layer in chart.layers.items()
            if (points := drawing.points(name)).size
        ],
        x_ticks={frame_width * float(across.share(x)): label for x, label in across.ticks().items()},
        y_ticks=y_ticks,
        has_y_grid=chart.y_ticks is None,
        frame={"left": left, "top": top, "width": frame_width, "height": FRAME_HEIGHT},
        width=width,
        height=top + FRAME_HEIGHT + 54 + LINE * len(note),
        line=LINE,
    )
    return "\n".join(map(printable, picture.split("\n")))  # XML allows no control codes, even in a column's name
