import math
from dataclasses import replace

import numpy as np

from collinearity_lab.core import Array, theory
from collinearity_lab.experiment import COMBINATIONS
from collinearity_lab.report.numbers import brief, counted, number, plain
from collinearity_lab.ui import html, shapes, slopes, theme
from collinearity_lab.ui.charts import PINNED, THEORY, TRUTH, Chart, Drawing, Layer
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.sampling.model import Sampling

DESIGN_REACH = 4.0

DESIGN = Chart(
    "design", "This dataset's predictors", "x₁", "x₂", {"rows": Layer("dots", theme.DATA, "one row")}, square=True
)
HISTOGRAMS = slopes.chart(
    "histograms",
    {"pinned": PINNED, "theory": THEORY, "truth": TRUTH, "mean": Layer("marks", theme.INK, "mean", marker="triangle")},
    width=1.35,
)
CLOUD = Chart(
    "cloud",
    "The cloud of estimates",
    "β̂₁",
    "β̂₂",
    {
        "refits": Layer("dots", theme.JOINT, "one refit"),
        "pinned": PINNED.unlabelled(),
        "ellipse": THEORY.labelled("95% ellipse"),
        "truth": TRUTH,
    },
    square=True,
)
DIGITS = Pane("digits")


def draw(result: Sampling, pinned: Sampling | None) -> Content:
    reach = shapes.coarse(max(_reach(shown) for shown in (result, pinned) if shown))
    digits = result.readouts[-1]
    return {
        DESIGN: _design(result),
        HISTOGRAMS: _histograms(result, pinned, reach),
        CLOUD: _cloud(result, pinned, reach),
        DIGITS: html.inline_readout(digits),
        READOUTS: html.readouts([item for item in result.readouts if item is not digits]),
    }


def _slopes(result: Sampling) -> Array:
    """β̂₁ and β̂₂, in the refits that have them."""
    estimates = result.simulation.coefficients.T[1:]
    return estimates[:, ~np.isnan(estimates[0])]


def _reach(result: Sampling) -> float:
    """Theory sets the axes, so that a new seed does not move them, unless rounding spreads the refits more."""
    population = result.population
    truth = max(abs(population.beta1), abs(population.beta2))
    if not population.identified:
        return truth * 1.05
    expected = truth * 1.05 + 3.2 * theory.sd_slope(population, result.simulation.n)
    return max(expected, shapes.bulk(_slopes(result)))


def _design(result: Sampling) -> Drawing:
    x1, x2 = result.columns[1:3]
    return Drawing.square(
        DESIGN_REACH,
        {"rows": (x1, x2)},
        alt=f"Scatter plot of x₂ against x₁ for {len(x1):,} rows drawn with correlation "
        f"{plain(result.population.rho)}.",
        note=shapes.off_plot(DESIGN_REACH, "row", x1, x2),
    )


def _profiles(result: Sampling, reach: float) -> tuple[list[shapes.Path], list[shapes.Path]]:
    """Each slope's histogram and exact curve, scaled to the curve's peak so that only the width changes."""
    population, n = result.population, result.simulation.n
    if not population.identified:
        return [shapes.NOTHING] * 2, []
    scale = theory.slope_scale(population, n)
    bin_width = shapes.bin_width(reach, result.sds[0].value if result.rounding_shows else scale)
    histograms: list[shapes.Path] = []
    curves: list[shapes.Path] = []
    for estimates, truth, base in zip(_slopes(result), population.beta[1:], slopes.BASES, strict=True):
        x, density = shapes.histogram(estimates, reach, bin_width)
        peak = density.max(initial=0) or 1
        if scale > reach * 1e-6:
            errors = scale * shapes.BELL_GRID
            curve = theory.slope_density(population, n, errors)
            peak = max(peak, curve.max() * 1.25)
            curves.append((truth + errors, base + curve / peak))
        histograms.append((x, base + density / peak))
    return histograms, curves


def _histograms(result: Sampling, pinned: Sampling | None, reach: float) -> Drawing:
    histograms, curves = _profiles(result, reach)
    layers = {
        "beta1": histograms[0],
        "beta2": histograms[1],
        "theory": shapes.join(curves),
        "truth": shapes.uprights(result.population.beta[1:], slopes.BASES),
        "mean": ([mean.value for mean in result.means], [base - 0.05 for base in slopes.BASES]),
        "pinned": shapes.join(_profiles(pinned, reach)[0] if pinned else []),
    }
    if result.population.identified:
        described = [
            f"{name} has mean {number(mean.value)} and SD {number(sd.value)}"
            for name, mean, sd in zip(("β̂₁", "β̂₂"), result.means, result.sds, strict=True)
        ]
        alt = f"Two histograms: {described[0]}; {described[1]}."
        note = shapes.off_plot(reach, "estimate", _slopes(result).ravel())
    else:
        alt = note = slopes.NONE_TO_DRAW
    return Drawing(
        (-reach, reach),
        (-0.12, slopes.TOP),
        layers,
        alt,
        note or _pin_note(pinned) or result.settings.small_sample_note(),
    )


def _pin_note(pinned: Sampling | None) -> str:
    if pinned is None:
        return ""
    settings = pinned.settings
    return f"Pinned: ρ = {plain(settings.rho)}, σ = {plain(settings.sigma)}, n = {settings.n:,}"


def _outline(result: Sampling, reach: float) -> shapes.Path:
    """The 95% ellipse. At |ρ| = 1 it has become the line of pairs that no data could tell apart."""
    population = result.population
    if population.identified:
        return shapes.ellipse(population.beta[1:], theory.ellipse_axes(population, result.simulation.n))
    along = np.array([-2 * reach, 2 * reach])
    return population.beta1 + along, population.beta2 - population.sign * along


def _cloud(result: Sampling, pinned: Sampling | None, reach: float) -> Drawing:
    population, estimates = result.population, _slopes(result)
    layers = {
        "refits": (estimates[0], estimates[1]),
        "ellipse": _outline(result, reach),
        "truth": shapes.crosshair(population.beta1, population.beta2, reach),
        "pinned": _outline(pinned, reach) if pinned else shapes.NOTHING,
    }
    if not population.identified:
        note = f"Every pair on the line has the same {COMBINATIONS[population.sign]}."
        return replace(Drawing.square(reach, layers, alt=note, note=note), legend={"ellipse": "equal fits"})
    failed = result.simulation.failed_refits
    notes = [shapes.off_plot(reach, "refit", *estimates), f"{counted(failed, 'refit')} failed." if failed else ""]
    spreads = [brief(result.combination_sds[sign].value / math.sqrt(2)) for sign in (1, -1)]
    return Drawing.square(
        reach,
        layers,
        alt=f"Scatter plot of β̂₂ against β̂₁ for {counted(estimates.shape[1], 'refit')}, with SD {spreads[0]} along "
        f"the rising diagonal and {spreads[1]} along the falling one.",
        note=" ".join(notes).strip(),
    )


PAGE = Page(
    lead_controls=("rho",),
    controls=("sigma", "n", "refits", "solver", DIGITS, "seed"),
    folded=("true_beta1", "true_beta2"),
    rows=((DESIGN, HISTOGRAMS, CLOUD), (READOUTS,)),
    lead=HISTOGRAMS,
    draw=draw,
    pinnable=True,
)
