"""A chart is a fixed description; a drawing fills it with coordinates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.scene import theme
from collinearity_lab.scene.buttons import Buttons
from collinearity_lab.scene.shapes import Path

Range = tuple[float, float]

_NO_POINTS = np.empty((2, 0))


@dataclass(frozen=True)
class Layer:
    """Dots are many and faint, marks are few and solid."""

    kind: Literal["line", "area", "dots", "marks"]
    colour: str
    marker: str = "circle"
    dash: Literal["solid", "dashed", "dotted"] = "solid"
    weight: float = 2
    reveals_truth: bool = False  # so a figure for an exam leaves it out
    fade: float = 1  # its opacity, as a share of the usual one
    rim: str = ""  # the colour around a mark that must show among many others

    @property
    def marker_size(self) -> float:
        """In pixels across. Pointed shapes need more to look as large."""
        size = 5 if self.kind == "dots" else 5 + self.weight
        return size if self.marker in ("circle", "square") else 1.3 * size

    @property
    def opacity(self) -> float:
        return self.fade * {"area": 0.45, "dots": 0.5}.get(self.kind, 1)


TRUTH = Layer("line", theme.INK, dash="dashed", weight=1.25, reveals_truth=True)
THEORY = Layer("line", theme.INK, weight=1.1, reveals_truth=True)
PINNED = Layer("line", theme.PINNED)
HERE = Layer("line", theme.MUTED, dash="dotted", weight=1.6)
THIS_DATASET = Layer("marks", theme.THIS, "diamond", weight=4, rim=theme.INK)
UNCORRELATED = Layer("area", theme.UNCORRELATED, fade=0.7, reveals_truth=True)
ERROR_BARS = Layer("line", theme.MUTED, weight=1)


def series(index: int, kind: Literal["line", "area", "marks"]) -> Layer:
    """The look of one of several things compared: its own colour and its own marker."""
    return Layer(kind, theme.SERIES[index % len(theme.SERIES)], theme.MARKERS[index % len(theme.MARKERS)])


@dataclass(frozen=True)
class Caption:
    """All the words around a chart."""

    title: str
    x: str = ""
    y: str = ""
    legend: Mapping[str, str] = field(default_factory=dict)  # by layer


class Label(NamedTuple):
    """Text inside the frame, centred on its place."""

    x: float
    y: float
    text: str


class Grip(NamedTuple):
    """How a drag changes a setting: from `start`, by so much for each unit that the pointer moves along each axis."""

    setting: str
    start: float
    per_x: float = 0
    per_y: float = 0


BACKGROUND = ""
"""In place of a layer's name: what a pointer holds when it is on none of the others."""


@dataclass(frozen=True, eq=False)
class Drawing:
    x: Range
    y: Range
    layers: Mapping[str, Path]  # those left out are empty
    alt: str
    note: str = ""
    caption: Caption | None = None  # where the words depend on the result
    y_ticks: Mapping[float, str] | None = None  # likewise
    labels: Sequence[Label] = ()
    grips: Mapping[str, Sequence[Grip]] = field(default_factory=dict)  # by the layer that can be dragged

    def points(self, layer: str) -> Array:
        """x and y as two rows, with no columns if there is nothing to see."""
        return self._points.get(layer, _NO_POINTS)

    @cached_property
    def _points(self) -> dict[str, Array]:
        arrays = {name: np.asarray(path, "<f8") for name, path in self.layers.items()}
        return {name: points for name, points in arrays.items() if not np.isnan(points[0] + points[1]).all()}

    def with_upright(self, layer: str, x: float) -> "Drawing":
        return replace(self, layers={**self.layers, layer: ([x, x], self.y)})

    @staticmethod
    def square(
        reach: float, layers: Mapping[str, Path], alt: str, note: str = "", caption: Caption | None = None
    ) -> "Drawing":
        return Drawing((-reach, reach), (-reach, reach), layers, alt, note, caption)


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    caption: Caption
    layers: Mapping[str, Layer]
    x_log: bool = False
    y_log: bool = False
    x_ticks: Mapping[float, str] | None = None
    y_ticks: Mapping[float, str] | None = None
    width: float = 1  # its share of the row
    small: bool = False
    square: bool = False  # its axes share a scale
    picks: Mapping[str, str] = field(default_factory=dict)  # axis → the setting that a pointer sets
    handle: str = ""  # the layer whose one point a finger can take hold of
    taps: Mapping[str, str] = field(default_factory=dict)  # layer → the setting that takes a tapped point's number
    hint: str = ""  # what a pointer can do here, for the hosts where it can
    controls: Sequence[str | Buttons] = ()  # that belong with it: the last under it, and any others above

    @property
    def has_axes(self) -> bool:
        """A picture in three dimensions draws its own."""
        return (self.x_ticks, self.y_ticks) != ({}, {})

    def y_ticks_of(self, drawing: Drawing) -> Mapping[float, str] | None:
        return drawing.y_ticks or self.y_ticks

    def caption_of(self, drawing: Drawing) -> Caption:
        return drawing.caption or self.caption

    def check_layers(self, drawing: Drawing) -> None:
        named = {*drawing.layers, *self.caption_of(drawing).legend, *self.taps, *drawing.grips} - {BACKGROUND}
        if unknown := named - self.layers.keys():
            raise KeyError(f"the chart {self.name} has no layer {', '.join(sorted(unknown))}")

    @property
    def has_truth(self) -> bool:
        return any(layer.reveals_truth for layer in self.layers.values())

    def without_truth(self) -> "Chart":
        return replace(self, layers={name: layer for name, layer in self.layers.items() if not layer.reveals_truth})

    def legend(self, drawing: Drawing) -> dict[str, str]:
        """The label of each layer that has one, and that has something to see."""
        labels = self.caption_of(drawing).legend
        return {name: labels[name] for name in self.layers if name in labels and drawing.points(name).size}
