import numpy as np

from collinearity_lab.core.spectrum import Spectra
from collinearity_lab.report.numbers import number
from collinearity_lab.ui import html, shapes, slopes, theme
from collinearity_lab.ui.charts import TRUTH, Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.spectrum.model import Spectrum

CONTOURS = (0.05, 0.2, 0.45, 0.8)  # rises in RSS/n: the squares of evenly spaced distances
INDEPENDENT = Layer("line", theme.SERIES[1], "independent x₂")

EIGENVALUES = Pane("eigenvalues", "This dataset's eigenvalues")
VALLEY = Chart(
    "valley",
    "Contours of RSS",
    "β₁",
    "β₂",
    {
        "contours": Layer("line", theme.JOINT, weight=1.2),
        "steep": series(2, "line", "steep eigenvector"),
        "flat": Layer("line", theme.SERIES[3], "flat one", dash="dotted", weight=2.5),
        "truth": TRUTH,
        "estimate": Layer("marks", theme.INK, "β̂"),
    },
    square=True,
)
SMALLEST = Chart(
    "smallest",
    "Smallest λ across refits",
    "smallest λ",
    "",
    {"main": Layer("area", theme.JOINT, "this design"), "independent": INDEPENDENT},
    x_log=True,
    y_ticks={},
)
ESTIMATES = slopes.chart("estimates", {"independent": INDEPENDENT, "truth": TRUTH})
UNITS = Pane("units", "Is a large κ collinearity? Remeasure x₂ in this dataset", ("x2_units", "x2_origin"), width=1.25)


def draw(result: Spectrum, pinned: None) -> Content:
    settings, main = result.settings, result.main
    truth = (settings.true_beta1, settings.true_beta2)
    shown = [spectra.slopes.ravel() for spectra in (main, result.independent) if spectra]
    reach = shapes.coarse(max(shapes.bulk(np.concatenate(shown)), 1.05 * shapes.largest(truth, main.slopes[:, 0])))
    return {
        EIGENVALUES: html.macros("views/spectrum/panes.html").eigenvalues(
            zip(main.eigenvalues[:, 0], main.shares, strict=True), main.design.has_intercept
        ),
        VALLEY: _valley(result, truth, reach),
        SMALLEST: _smallest(result),
        ESTIMATES: _estimates(result, truth, reach),
        READOUTS: html.readouts(result.errors),
        UNITS: html.readouts(result.conditioning),
    }


def _valley(result: Spectrum, truth: tuple[float, float], reach: float) -> Drawing:
    estimate = result.main.slopes[:, 0]
    centre = np.where(np.isnan(estimate), truth, estimate)
    lengths, axes = result.valley
    half_axes = axes * np.minimum(lengths, 200 * reach)  # past the frame, a longer valley looks the same
    steep, flat = (centre[:, None] + np.outer(axis, [-3 * reach, 3 * reach]) for axis in axes.T)
    layers = {
        "contours": shapes.join(shapes.ellipse(centre, half_axes * rise**0.5) for rise in CONTOURS),
        "steep": (steep[0], steep[1]),
        "flat": (flat[0], flat[1]),
        "truth": shapes.crosshair(*truth, reach),
        "estimate": (estimate[:1], estimate[1:]),
    }
    if np.isnan(estimate).any():
        note = "The floor is flat: no single best point."
        return Drawing.square(reach, layers, f"Parallel contours. {note}", note)
    return Drawing.square(
        reach, layers, f"Elliptical contours, {number(lengths[1] / lengths[0], 3)} times as long as wide."
    )


def _smallest(result: Spectrum) -> Drawing:
    shown = {"main": result.main, "independent": result.independent}
    values = {name: spectra.eigenvalues[-1] for name, spectra in shown.items() if spectra}
    low, high = shapes.log_range(np.concatenate([*values.values()]), 0.1, 1000)
    if not values["main"].any():
        note = "The smallest λ is 0 in every refit."
        return Drawing((low, high), (0, 1.05), {}, note, note)
    layers = {}
    for name, smallest in values.items():
        logs = np.log10(smallest[smallest > 0])
        x, density = shapes.histogram(logs, np.inf, max(logs.std() / 2, np.log10(high / low) / 150))
        layers[name] = 10**x, density / density.max()
    alt = (
        f"Histogram of the smallest eigenvalue, from {number(values['main'].min())} to {number(values['main'].max())}."
    )
    return Drawing((low, high), (0, 1.05), layers, alt)


def _ridges(spectra: Spectra, reach: float) -> list[shapes.Path]:
    return [shapes.ridge(values, reach, base) for values, base in zip(spectra.slopes, slopes.BASES, strict=True)]


def _estimates(result: Spectrum, truth: tuple[float, float], reach: float) -> Drawing:
    main, other = result.main, result.independent
    beta1, beta2 = _ridges(main, reach)
    layers = {
        "beta1": beta1,
        "beta2": beta2,
        "independent": shapes.join(_ridges(other, reach) if other else []),
        "truth": shapes.uprights(truth, slopes.BASES),
    }
    if np.isnan(main.slopes).all():
        alt = note = slopes.NONE_TO_DRAW
    else:
        alt = f"Histograms of β̂₁ and β̂₂, with SDs {' and '.join(map(number, np.nanstd(main.slopes, axis=1, ddof=1)))}."
        note = shapes.off_plot(reach, "estimate", np.ravel([spectra.slopes for spectra in (main, other) if spectra]))
    return Drawing((-reach, reach), (-0.05, slopes.TOP), layers, alt, note)


PAGE = Page(
    lead_controls=("rho", "delta_sd"),
    controls=("design", "sigma", "n", "refits", "seed"),
    folded=("true_beta1", "true_beta2"),
    rows=((EIGENVALUES, VALLEY, SMALLEST), (READOUTS,), (ESTIMATES, UNITS)),
    lead=VALLEY,
    draw=draw,
)
