from dataclasses import replace

import numpy as np

from collinearity_lab.core import Array, pair_theory, theory
from collinearity_lab.scene import Scene, estimates, phrases, shapes, theme
from collinearity_lab.scene.charts import HERE, THIS_DATASET, TRUTH, UNCORRELATED, Chart, Drawing, Layer, Range
from collinearity_lab.scene.dataset import Dataset, refits_table
from collinearity_lab.scene.estimates import Scale
from collinearity_lab.scene.items import Cards, Paragraph
from collinearity_lab.scene.layout import READOUTS, Layout, Pane, Stack
from collinearity_lab.views import Pipeline
from collinearity_lab.views.plane import buttons, fence, words
from collinearity_lab.views.plane.compute import Plane, compute
from collinearity_lab.views.plane.settings import PlaneSettings

X_REACH = 3.6  # of a predictor
ACROSS_REACH = 4.5
LEAST_MISS_REACH = 4
LEAST_PILE = 8
FAN_LINES = 30

_CASE = Layer("marks", theme.SERIES[2], "square", weight=7, rim="white")

CLOUD = Chart("cloud", words.CLOUD, estimates.CLOUD_LAYERS, square=True, taps={"refits": "refit"})
HISTOGRAM = Chart(
    "histogram",
    words.HISTOGRAM,
    {
        "uncorrelated": UNCORRELATED,
        "refits": Layer("dots", theme.BETA1, fade=1.5),
        "truth": TRUTH,
        "this": THIS_DATASET,
    },
    y_ticks={},
    taps={"refits": "refit"},
)
FLOOR = Chart(
    "floor",
    words.FLOOR,
    {"rows": Layer("dots", theme.DATA), "across": HERE, "case": _CASE},
    square=True,
    picks={"x": "case_x1", "y": "case_x2"},
    handle="case",
    hint=words.DRAG_THE_CASE,
    controls=(buttons.CASE,),
)
FAN = Chart(
    "fan",
    words.FAN,
    {
        "planes": Layer("line", theme.JOINT, weight=1, fade=0.35),
        "truth": TRUTH,
        "predictions": replace(_CASE, weight=1, fade=0.7, rim=""),
    },
)
CASE = Pane("case", words.CASE, ("case_x1", "case_x2"), width=0.9)
OWN_PART = Chart(
    "own_part",
    words.OWN_PART,
    {
        "whole": Layer("dots", theme.AXIS, fade=0.7),
        "rows": Layer("dots", theme.BETA1, fade=1.3),
        "truth": TRUTH,
        "fit": Layer("line", theme.THIS, weight=3),
    },
    controls=("taken",),
)
WHY_VIF = Pane("vif", words.WHY_VIF)

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=("lift", "sigma", "n", "refits", "seed"),
    folded=("refit", "row", "turn", "tilt", "solver", "true_beta1", "true_beta2"),
    folded_title=words.FOLDED,
    rows=((fence.CHART, Stack(((CLOUD, HISTOGRAM), (READOUTS,)), width=1.25)), (FLOOR, FAN, CASE), (OWN_PART, WHY_VIF)),
    lead=fence.CHART,
    side_by_side=(CLOUD, HISTOGRAM, FLOOR, FAN),
    question_after=1,
)


def scene(result: Plane, pinned: Plane | None) -> Scene:
    scale, dataset = estimates.scale_around_the_truth(result.simulation), Dataset(result.this.predictors, result.this.y)
    of_fit, of_case, of_part = words.fit_readouts(result), words.case_readouts(result), words.part_readouts(result)
    return Scene(
        sentence=words.sentence(result),
        readouts=[*of_fit, *of_case, *of_part],
        tables=[refits_table(result.simulation), dataset.table()],
        drawings={
            fence.CHART: fence.draw(result),
            CLOUD: _cloud(result, scale),
            HISTOGRAM: _histogram(result, scale),
            FLOOR: _floor(result),
            FAN: _fan(result),
            OWN_PART: _own_part(result),
        },
        panes={
            READOUTS: [Cards(of_fit)],
            CASE: [Cards(of_case)],
            WHY_VIF: [Paragraph(words.why_vif(result)), Cards(of_part)],
        },
        refit_code=dataset.refit_code(),
    )


def _around(truth: float, scale: Scale) -> Range:
    return truth - scale.reach, truth + scale.reach


def _cloud(result: Plane, scale: Scale) -> Drawing:
    settings, truth = result.settings, result.population.slopes
    layers = estimates.cloud(result.simulation, settings.dots, result.this.slopes, scale.reach + shapes.largest(truth))
    x, y = (_around(slope, scale) for slope in truth)
    if not result.population.is_identified:
        note = phrases.equal_fits(result.sign)
        return Drawing(x, y, layers, note, note, words.CLOUD_OF_EQUAL_FITS)
    del layers["ellipse"]  # it would show where the dots will fall
    outside = shapes.count_outside(scale.reach, *(result.simulation.coefficients[: settings.dots, 1:] - truth).T)
    note = phrases.note(phrases.axes_widened(scale.widening), phrases.beyond_the_axes(outside, "refit"))
    return Drawing(x, y, layers, words.cloud_alt(result), note)


def _histogram(result: Plane, scale: Scale) -> Drawing:
    """One dot for each refit, in piles. The axis has room for all the refits, so the piles are seen to grow."""
    population, settings, reach = result.population, result.settings, scale.reach
    width = shapes.bin_width(reach, theory.slope_scale(population, settings.n) if population.is_identified else reach)
    x, height = shapes.piles(result.simulation.coefficients[:, 1], width)
    top = 1.1 * max(shapes.largest(height), LEAST_PILE)
    at_rho_0 = estimates.uncorrelated(population)
    bell = estimates.bell(at_rho_0, settings.n, settings.true_beta1, theory.slope_scale(at_rho_0, settings.n))
    is_piled = settings.refit < settings.refits and not settings.lift
    this = slice(settings.refit, settings.refit + 1)
    layers: dict[str, shapes.Path] = {
        "uncorrelated": estimates.filled(bell, 0, top),
        "refits": (x[: settings.dots], height[: settings.dots]),
        "truth": ([settings.true_beta1] * 2, [0, top]),
        "this": (x[this], height[this]) if is_piled else (result.this.slopes[:1], [1]),
    }
    note = words.histogram_note(result, scale.widening)
    return Drawing(_around(settings.true_beta1, scale), (0, top), layers, words.histogram_alt(result), note)


def _floor(result: Plane) -> Drawing:
    x1, x2 = result.this.predictors[:, result.posts]
    layers: dict[str, shapes.Path] = {
        "rows": (x1, x2),
        "across": shapes.line_through(result.case, result.across, 4 * X_REACH),
        "case": (result.case[:1], result.case[1:]),
    }
    return Drawing.square(X_REACH, layers, words.floor_alt(result))


def _fan(result: Plane) -> Drawing:
    """Each plane, cut along the line that crosses the fence through the new case."""
    here, ends = result.off_the_fence, (-ACROSS_REACH, ACROSS_REACH)
    at_ends = np.array([result.misses(result.case + (end - here) * result.across)[:FAN_LINES] for end in ends])
    at_case = result.misses(result.case)[:FAN_LINES]
    layers: dict[str, shapes.Path] = {
        "planes": shapes.join((ends, misses) for misses in at_ends.T),
        "truth": (ends, (0, 0)),
        "predictions": (np.full(len(at_case), here), at_case),
    }
    reach = max(LEAST_MISS_REACH, _usual_miss(result))
    note = words.fan_note(result, reach / LEAST_MISS_REACH, shapes.count_outside(reach, at_case))
    return Drawing(ends, (-reach, reach), layers, words.fan_alt(result), note)


def _usual_miss(result: Plane) -> float:
    """What nearly all predictions stay within where the button “Off the fence” puts the case."""
    return shapes.largest(
        estimates.SDS_SHOWN * pair_theory.sd_fitted(result.population, result.settings.n, -result.sign)
    )


def _own_part(result: Plane) -> Drawing:
    part, y, reach = result.part_so_far, result.this.y, buttons.camera(result.settings).y_reach
    x1, ends = result.this.predictors[0], np.array([-X_REACH, X_REACH])

    def through_the_middle(slope: float) -> tuple[Array, Array]:
        return ends, y.mean() + slope * ends

    layers: dict[str, shapes.Path] = {
        "whole": ((x1 - x1.mean())[result.posts], y[result.posts]),
        "rows": (part.values[result.posts], y[result.posts]),
        "truth": through_the_middle(result.settings.true_beta1),
        "fit": through_the_middle(part.slope),
    }
    return Drawing((-X_REACH, X_REACH), (-reach, reach), layers, words.own_part_alt(result))


PIPELINE = Pipeline(PlaneSettings, compute, scene, LAYOUT)
