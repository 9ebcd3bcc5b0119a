"""Geometry for charts. Every layer is a path of x and y, and NaN lifts the pen."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from collinearity_lab.core import Array

Path = tuple[ArrayLike, ArrayLike]

NOTHING: Path = ((), ())
BELL_GRID = np.sinh(np.linspace(-2.6, 2.6, 53))  # dense at a bell's peak, and far into its tails
_ANGLES = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def round_up(needed: float) -> float:
    """The next of 1, 1.5, 2.5, 5, 10, 15…"""
    decade = 10.0 ** math.floor(math.log10(needed))
    return next(step * decade for step in (1, 1.5, 2.5, 5, 10, 15) if step * decade >= needed)


def log_range(values: ArrayLike, low: float, high: float) -> tuple[float, float]:
    """From `low` to `high`, or as many more powers of ten as the positive values need."""
    values = np.asarray(values, float)
    logs = np.log10(values[np.isfinite(values) & (values > 0)])
    return (
        10.0 ** math.floor(logs.min(initial=math.log10(low))),
        10.0 ** math.ceil(logs.max(initial=math.log10(high))),
    )


def largest(*values: ArrayLike) -> float:
    """The largest finite size."""
    sizes = np.abs(np.concatenate([np.ravel(part) for part in values]))
    return float(sizes[np.isfinite(sizes)].max(initial=0))


def bulk(values: Array) -> float:
    """A size that all but a stray 2% of the values stay within."""
    sizes = np.abs(values[~np.isnan(values)])
    rank = int(0.98 * (len(sizes) - 1))
    return float(np.partition(sizes, rank)[rank]) if len(sizes) else 0.0


def count_outside(reach: float, *coordinates: Array) -> int:
    return int((np.abs(coordinates) > reach).any(axis=0).sum())


def bin_width(reach: float, spread: float) -> float:
    """A 20th to a 160th of the reach, halved until a bell of this spread has a shape."""
    return next((width for bins in (20, 40, 80) if (width := reach / bins) <= spread * 0.6), reach / 160)


def histogram(values: Array, reach: float, width: float) -> tuple[Array, Array]:
    """The outline of a density histogram. Bins are centred on multiples of `width`, as round truths are."""
    bins = np.rint(values[np.abs(values) <= reach] / width).astype(int)
    if not len(bins):
        return np.empty(0), np.empty(0)
    first = bins.min()
    density = np.bincount(bins - first) / (np.count_nonzero(~np.isnan(values)) * width)
    edges = (np.arange(len(density) + 1) + first - 0.5) * width
    return edges.repeat(2), np.concatenate([[0], density.repeat(2), [0]])


def ridge(values: Array, reach: float, base: float = 0) -> tuple[Array, Array]:
    """A histogram of height 1 that stands on `base`."""
    known = values[~np.isnan(values)]
    x, density = histogram(known, reach, bin_width(reach, known.std() if len(known) else 0))
    return x, base + density / (density.max(initial=0) or 1)


def piles(values: Array, width: float) -> tuple[Array, Array]:
    """A histogram of dots: each value goes to the middle of its bin, on top of those that came before it."""
    bins = np.rint(values / width)
    order = np.argsort(bins, kind="stable")
    heights = np.empty(len(bins))
    heights[order] = 1 + np.arange(len(bins)) - np.searchsorted(bins[order], bins[order])
    return bins * width, np.where(np.isnan(bins), np.nan, heights)


def band(reach: float, base: float, height: float) -> Path:
    return [-reach, -reach, reach, reach], [base, base + height, base + height, base]


def uprights(places: Iterable[float], bases: Iterable[float]) -> Path:
    """One line through each ridge."""
    return join(([x, x], [base, base + 1.03]) for x, base in zip(places, bases, strict=True))


def ellipse(centre: ArrayLike, half_axes: Array) -> Path:
    x, y = np.asarray(centre)[:, None] + half_axes @ _CIRCLE
    return x, y


def line_through(centre: Array, direction: Array, half_length: float) -> Path:
    x, y = centre[:, None] + np.outer(direction, [-half_length, half_length])
    return x, y


def crosshair(x: float, y: float, reach: float) -> Path:
    return [x, x, np.nan, -reach, reach], [-reach, reach, np.nan, y, y]


def error_bars(x: ArrayLike, centre: ArrayLike, error: ArrayLike) -> Path:
    """Two Monte Carlo errors either side."""
    centre, error = np.asarray(centre), 2 * np.asarray(error)
    return np.repeat(x, 3), np.column_stack([centre - error, centre + error, centre * np.nan]).ravel()


def join(paths: Iterable[Path]) -> Path:
    """Several paths in one layer."""
    xs: list[Any] = []
    ys: list[Any] = []
    for x, y in paths:
        xs += x, [np.nan]
        ys += y, [np.nan]
    return (np.concatenate(xs[:-1]), np.concatenate(ys[:-1])) if xs else NOTHING
