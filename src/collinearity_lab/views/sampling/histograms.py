"""β̂₁, β̂₂ and their stable combination, one above the other on one scale."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array, pair_theory, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.scene import estimates, shapes, theme
from collinearity_lab.scene.charts import PINNED, THEORY, THIS_DATASET, TRUTH, UNCORRELATED, Chart, Drawing, Layer
from collinearity_lab.scene.estimates import Scale
from collinearity_lab.scene.phrases import COMBINATIONS
from collinearity_lab.views.sampling import words
from collinearity_lab.views.sampling.compute import Sampling

BASES = (2.5, 1.25, 0.0)  # where each histogram stands
Y_RANGE = (-0.2, 3.56)
CURVE_HEIGHT = 0.8  # of the highest that a histogram may be, since its bars pass the curve by chance
TRUTH_HEIGHT = 0.72  # low enough that the spike of ρ = 0 shows above it
BAND_HEIGHT = 0.12


def _ticks(sign: int) -> dict[float, str]:
    return {base + 0.45: label for base, label in zip(BASES, words.histogram_labels(sign), strict=True)}


CHART = Chart(
    "histograms",
    words.HISTOGRAMS,
    {
        "uncorrelated": UNCORRELATED,
        "beta1": Layer("area", theme.BETA1),
        "beta2": Layer("area", theme.BETA2),
        "sum": Layer("area", theme.SUM),
        "difference": Layer("area", theme.DIFFERENCE),
        "any": Layer("area", theme.JOINT, fade=0.5),
        "pinned": PINNED,
        "theory": THEORY,
        "truth": TRUTH,
        "mean": Layer("marks", theme.INK, "triangle"),
        "this": THIS_DATASET,
    },
    y_ticks=_ticks(1),
    width=1.25,
)


class Ridge(NamedTuple):
    """One quantity, and the place of its histogram."""

    layer: str
    weights: tuple[int, int]
    base: float

    def truth(self, population: Correlated) -> float:
        return float(np.dot(self.weights, population.slopes))

    def width(self, population: Correlated, n: int) -> float:
        """Its error is this multiple of a t variable."""
        if all(self.weights):
            return pair_theory.combination_scale(population, n, self.weights[1])
        return theory.slope_scale(population, n)

    def bell(self, population: Correlated, n: int) -> tuple[Array, Array]:
        return estimates.bell(population, n, self.truth(population), self.width(population, n))


def ridges(sign: int) -> list[Ridge]:
    quantities = {"beta1": (1, 0), "beta2": (0, 1), COMBINATIONS[sign].name: (1, sign)}
    return [Ridge(layer, weights, base) for (layer, weights), base in zip(quantities.items(), BASES, strict=True)]


def _profile(result: Sampling, ridge: Ridge, reach: float) -> tuple[shapes.Path, shapes.Path]:
    """The histogram and its exact curve, scaled to the curve's peak so that only the width changes."""
    population, n, values = result.population, result.settings.n, result.simulation.estimates(*ridge.weights)
    width, known = ridge.width(population, n), values[~np.isnan(values)]
    if not len(known):
        return shapes.NOTHING, shapes.NOTHING
    x, density = shapes.histogram(
        values, reach, shapes.bin_width(reach, known.std() if result.shows_rounding else width)
    )
    if not width > reach * 1e-6:
        return (x, ridge.base + density / (density.max(initial=0) or 1)), shapes.NOTHING
    curve_x, shape = ridge.bell(population, n)
    curve = shape * theory.t_peak(n - population.rank + 1) / width
    peak = max(density.max(initial=0), curve.max() / CURVE_HEIGHT)
    return (x, ridge.base + density / peak), (curve_x, ridge.base + curve / peak)


def _mean(simulation: Simulation, ridge: Ridge) -> float:
    values = simulation.estimates(*ridge.weights)
    return float(np.nanmean(values)) if not np.isnan(values).all() else np.nan


def draw(result: Sampling, pinned: Sampling | None, scale: Scale) -> Drawing:
    population, n, reach = result.population, result.settings.n, scale.reach
    strokes: dict[str, list[shapes.Path]] = defaultdict(list)
    outside = 0
    for ridge in ridges(result.sign):
        histogram, curve = _profile(result, ridge, reach)
        strokes[ridge.layer].append(histogram)
        strokes["theory"].append(curve)
        strokes["uncorrelated"].append(
            estimates.filled(ridge.bell(estimates.uncorrelated(population), n), ridge.base, 1)
        )
        strokes["truth"].append(([ridge.truth(population)] * 2, [ridge.base, ridge.base + TRUTH_HEIGHT]))
        strokes["mean"].append(([_mean(result.simulation, ridge)], [ridge.base - 0.09]))
        strokes["this"].append((result.this.fit.estimates(*ridge.weights), [ridge.base + 0.12]))
        if np.isnan(ridge.width(population, n)):
            strokes["any"].append(shapes.band(reach, ridge.base, BAND_HEIGHT))
        if pinned:
            strokes["pinned"].append(_profile(pinned, ridge, reach)[0])
        outside += shapes.count_outside(reach, result.simulation.estimates(*ridge.weights))
    return Drawing(
        x=(-reach, reach),
        y=Y_RANGE,
        layers={layer: shapes.join(paths) for layer, paths in strokes.items()},
        alt=words.histograms_alt(result),
        note=words.histograms_note(result, pinned, scale.widening, outside),
        y_ticks=_ticks(result.sign),
    )
