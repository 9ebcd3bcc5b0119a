import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.spectrum import Spectra, error_bounds
from collinearity_lab.notation.numbers import number, percent
from collinearity_lab.scene import Scene, phrases, shapes, slopes, theme
from collinearity_lab.scene.charts import TRUTH, Chart, Drawing, Layer, series
from collinearity_lab.scene.dataset import Dataset
from collinearity_lab.scene.items import Bar, Bars, Cards, Paragraph
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.spectrum import words
from collinearity_lab.views.spectrum.compute import Spectrum, compute
from collinearity_lab.views.spectrum.settings import SpectrumSettings

CONTOURS = (0.05, 0.2, 0.45, 0.8)  # rises in RSS/n: the squares of evenly spaced distances
RESTING_REACH = 5.0
SHARE_ON_THE_AXIS = 0.995
INDEPENDENT = series(1, "line")

EIGENVALUES = Pane("eigenvalues", words.EIGENVALUES)
VALLEY = Chart(
    "valley",
    words.VALLEY,
    {
        "contours": Layer("line", theme.JOINT, weight=1.2),
        "steep": series(2, "line"),
        "flat": Layer("line", theme.SERIES[3], dash="dotted", weight=2.5),
        "truth": TRUTH,
        "estimate": Layer("marks", theme.INK),
    },
    square=True,
)
SMALLEST = Chart(
    "smallest", words.SMALLEST, {"main": Layer("area", theme.JOINT), "independent": INDEPENDENT}, x_log=True, y_ticks={}
)
ESTIMATES = slopes.chart("estimates", words.ESTIMATES, {"independent": INDEPENDENT, "truth": TRUTH})
UNITS = Pane("units", words.UNITS, ("x2_units", "x2_origin"), width=1.25)

LAYOUT = Layout(
    lead_controls=("rho", "delta_sd"),
    controls=("design", "sigma", "n", "refits", "seed"),
    folded=("true_beta1", "true_beta2"),
    folded_title=phrases.TRUE_COEFFICIENTS,
    rows=((EIGENVALUES, VALLEY, SMALLEST), (READOUTS,), (ESTIMATES, UNITS)),
    lead=VALLEY,
)


def scene(result: Spectrum, pinned: Spectrum | None) -> Scene:
    main, truth = result.main, (result.settings.true_beta1, result.settings.true_beta2)
    reach = _reach(result, truth)
    errors, conditioning = words.error_readouts(result), words.conditioning_readouts(result)
    dataset = Dataset(main.predictors, main.columns[-1], main.has_intercept)
    return Scene(
        sentence=words.sentence(result),
        readouts=errors + conditioning,
        tables=[
            words.refits_table(result),
            words.eigenvalues_table(main),
            dataset.table(),
            words.remeasured_table(result),
        ],
        drawings={
            VALLEY: _valley(result, truth, reach),
            SMALLEST: _smallest(result),
            ESTIMATES: _estimates(result, truth, reach),
        },
        panes={
            EIGENVALUES: [_shares(main), Paragraph(words.eigenvalues_help(main), "help")],
            READOUTS: [Cards(errors), Paragraph(words.errors_help(result), "help")],
            UNITS: [Cards(conditioning), Paragraph(words.UNITS_HELP, "help")],
        },
        refit_code=dataset.refit_code(),
    )


def _reach(result: Spectrum, truth: tuple[float, float]) -> float:
    """From theory, so that it grows smoothly and stays put for a new seed."""
    designs = [spectra.design for spectra in (result.main, result.independent) if spectra]
    errors = [error_bounds(design, result.settings.n, SHARE_ON_THE_AXIS)[:2] for design in designs]
    return max(RESTING_REACH, 1.05 * shapes.largest(truth) + shapes.largest(*errors))


def _all_drawn(result: Spectrum) -> Array:
    """β̂₁ and β̂₂ of every refit, in both designs if there are two."""
    return np.ravel([spectra.slopes[:2] for spectra in (result.main, result.independent) if spectra])


def _shares(spectra: Spectra) -> Bars:
    pairs = zip(spectra.eigenvalues[:, 0], spectra.shares, strict=True)
    bars = [Bar(number(eigenvalue), share, percent(share), theme.JOINT) for eigenvalue, share in pairs]
    return Bars(bars, words.EIGENVALUE_HEADINGS)


def _valley(result: Spectrum, truth: tuple[float, float], reach: float) -> Drawing:
    estimate = result.main.slopes[:2, 0]
    reach = max(reach, 1.05 * shapes.largest(estimate))
    widened = phrases.axes_widened(reach / RESTING_REACH)
    centre, lengths, axes = result.valley
    half_axes = axes * np.minimum(lengths, 200 * reach)  # past the frame, a longer valley looks the same
    steep, flat = (shapes.line_through(centre, axis, 3 * reach) for axis in axes.T)
    layers = {
        "contours": shapes.join(shapes.ellipse(centre, half_axes * rise**0.5) for rise in CONTOURS),
        "steep": steep,
        "flat": flat,
        "truth": shapes.crosshair(*truth, reach),
        "estimate": (estimate[:1], estimate[1:]),
    }
    if np.isnan(estimate).any():
        return Drawing.square(reach, layers, words.FLAT_FLOOR_ALT, phrases.note(widened, words.FLAT_FLOOR))
    return Drawing.square(reach, layers, words.valley_alt(result), widened)


def _smallest(result: Spectrum) -> Drawing:
    designs = {"main": result.main, "independent": result.independent}
    values = {name: spectra.eigenvalues[-1] for name, spectra in designs.items() if spectra}
    low, high = shapes.log_range(np.concatenate([*values.values()]), 0.1, 1000)
    if not values["main"].any():
        return Drawing((low, high), (0, 1.05), {}, words.ALWAYS_SINGULAR, words.ALWAYS_SINGULAR)
    layers = {}
    for name, smallest in values.items():
        logs = np.log10(smallest[smallest > 0])
        x, density = shapes.histogram(logs, np.inf, max(logs.std() / 2, np.log10(high / low) / 150))
        layers[name] = 10**x, density / density.max()
    return Drawing((low, high), (0, 1.05), layers, words.smallest_alt(result.main))


def _ridges(spectra: Spectra, reach: float) -> list[shapes.Path]:
    return [shapes.ridge(values, reach, base) for values, base in zip(spectra.slopes[:2], slopes.BASES, strict=True)]


def _estimates(result: Spectrum, truth: tuple[float, float], reach: float) -> Drawing:
    beta1, beta2 = _ridges(result.main, reach)
    layers = {"beta1": beta1, "beta2": beta2, "truth": shapes.uprights(truth, slopes.BASES)}
    if result.independent:
        layers["independent"] = shapes.join(_ridges(result.independent, reach))
    if np.isnan(result.main.slopes).all():
        alt = note = phrases.NO_SEPARATE_SLOPES
    else:
        alt = words.estimates_alt(result.main)
        note = phrases.beyond_the_axes(shapes.count_outside(reach, _all_drawn(result)), "estimate")
    note = phrases.note(phrases.axes_widened(reach / RESTING_REACH), note)
    return Drawing((-reach, reach), (-0.05, slopes.TOP), layers, alt, note)


PIPELINE = Pipeline(SpectrumSettings, compute, scene, LAYOUT)
