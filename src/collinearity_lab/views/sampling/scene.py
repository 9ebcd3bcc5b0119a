from dataclasses import replace
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import pair_theory, theory
from collinearity_lab.scene import Scene, phrases, shapes, slopes, theme
from collinearity_lab.scene.charts import PINNED, THEORY, TRUTH, Chart, Drawing, Layer
from collinearity_lab.scene.dataset import Dataset
from collinearity_lab.scene.items import Cards, InlineReadout
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.sampling import words
from collinearity_lab.views.sampling.compute import Sampling, compute
from collinearity_lab.views.sampling.settings import SamplingSettings

DESIGN_REACH = 4.0

DESIGN = Chart("design", words.DESIGN, {"rows": Layer("dots", theme.DATA)}, square=True)
HISTOGRAMS = slopes.chart(
    "histograms",
    words.HISTOGRAMS,
    {"pinned": PINNED, "theory": THEORY, "truth": TRUTH, "mean": Layer("marks", theme.INK, "triangle")},
    width=1.35,
)
CLOUD = Chart(
    "cloud",
    words.CLOUD,
    {
        "refits": Layer("dots", theme.JOINT),
        "pinned": replace(PINNED, reveals_truth=True),  # an ellipse around it
        "ellipse": THEORY,
        "truth": TRUTH,
    },
    square=True,
)
DIGITS = Pane("digits")

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=("sigma", "n", "refits", "solver", DIGITS, "seed"),
    folded=("true_beta1", "true_beta2"),
    folded_title=phrases.TRUE_COEFFICIENTS,
    rows=((DESIGN, HISTOGRAMS, CLOUD), (READOUTS,)),
    lead=HISTOGRAMS,
    pinnable=True,
)


def scene(result: Sampling, pinned: Sampling | None) -> Scene:
    reach = shapes.coarse(max(_reach(shown) for shown in (result, pinned) if shown))
    readouts, digits = words.readouts(result), words.digits(result)
    dataset = Dataset(result.this.predictors, result.this.y)
    return Scene(
        sentence=words.sentence(result),
        readouts=[*readouts, digits],
        tables=[words.refits_table(result), dataset.table()],
        drawings={
            DESIGN: _design(result),
            HISTOGRAMS: _histograms(result, pinned, reach),
            CLOUD: _cloud(result, pinned, reach),
        },
        panes={DIGITS: [InlineReadout(digits)], READOUTS: [Cards(readouts)]},
        refit_code=dataset.refit_code(),
    )


def _reach(result: Sampling) -> float:
    """Theory sets the axes, so that a new seed does not move them, unless rounding spreads the refits more."""
    past_truth = 1.05 * max(map(abs, result.population.slopes))
    if not result.population.is_identified:
        return past_truth
    return max(past_truth + 3.2 * result.sd_theory, shapes.bulk(result.slopes))


def _design(result: Sampling) -> Drawing:
    x1, x2 = result.this.predictors
    note = phrases.beyond_the_axes(shapes.count_outside(DESIGN_REACH, x1, x2), "row")
    return Drawing.square(DESIGN_REACH, {"rows": (x1, x2)}, words.design_alt(result), note)


class Profile(NamedTuple):
    histogram: shapes.Path = shapes.NOTHING
    curve: shapes.Path = shapes.NOTHING


def _profiles(result: Sampling, reach: float) -> list[Profile]:
    """Each slope's histogram and exact curve, scaled to the curve's peak so that only the width changes."""
    population, n = result.population, result.settings.n
    if not population.is_identified:
        return [Profile(), Profile()]
    scale = theory.slope_scale(population, n)
    bin_width = shapes.bin_width(reach, result.sds[0] if result.shows_rounding else scale)
    has_width = scale > reach * 1e-6
    errors = scale * shapes.BELL_GRID if has_width else np.empty(0)
    curve = theory.slope_density(population, n, errors) if has_width else np.empty(0)
    profiles = []
    for estimates, truth, base in zip(result.slopes, population.slopes, slopes.BASES, strict=True):
        x, density = shapes.histogram(estimates, reach, bin_width)
        peak = max(density.max(initial=0), 1.25 * curve.max(initial=0)) or 1
        profiles.append(Profile((x, base + density / peak), (truth + errors, base + curve / peak)))
    return profiles


def _histograms(result: Sampling, pinned: Sampling | None, reach: float) -> Drawing:
    first, second = _profiles(result, reach)
    layers = {
        "beta1": first.histogram,
        "beta2": second.histogram,
        "theory": shapes.join([first.curve, second.curve]),
        "truth": shapes.uprights(result.population.slopes, slopes.BASES),
        "mean": ([mean.value for mean in result.means], [base - 0.05 for base in slopes.BASES]),
    }
    if pinned:
        layers["pinned"] = shapes.join(profile.histogram for profile in _profiles(pinned, reach))
    note = words.histograms_note(result, pinned, shapes.count_outside(reach, result.slopes.ravel()))
    return Drawing((-reach, reach), (-0.12, slopes.TOP), layers, words.histograms_alt(result), note)


def _outline(result: Sampling, reach: float) -> shapes.Path:
    """The 95% ellipse. At |ρ| = 1 it has become the line of pairs that no data could tell apart."""
    population = result.population
    if population.is_identified:
        return shapes.ellipse(population.slopes, pair_theory.ellipse_axes(population, result.settings.n))
    (beta1, beta2), along = population.slopes, np.array([-2 * reach, 2 * reach])
    return beta1 + along, beta2 - pair_theory.stable_sign(population) * along


def _cloud(result: Sampling, pinned: Sampling | None, reach: float) -> Drawing:
    beta1, beta2 = result.slopes
    layers = {
        "refits": (beta1, beta2),
        "ellipse": _outline(result, reach),
        "truth": shapes.crosshair(result.settings.true_beta1, result.settings.true_beta2, reach),
    }
    if pinned:
        layers["pinned"] = _outline(pinned, reach)
    if not result.population.is_identified:
        note = words.equal_fits(result)
        return Drawing.square(reach, layers, note, note, words.CLOUD_OF_EQUAL_FITS)
    note = words.cloud_note(result, shapes.count_outside(reach, beta1, beta2))
    return Drawing.square(reach, layers, words.cloud_alt(result), note)


PIPELINE = Pipeline(SamplingSettings, compute, scene, LAYOUT)
