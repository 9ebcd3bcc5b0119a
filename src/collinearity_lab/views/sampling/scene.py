from dataclasses import replace

from collinearity_lab.scene import Scene, estimates, phrases, shapes, theme
from collinearity_lab.scene.charts import PINNED, Chart, Drawing, Layer
from collinearity_lab.scene.dataset import Dataset, refits_table
from collinearity_lab.scene.estimates import Scale
from collinearity_lab.scene.items import Cards, InlineReadout
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.sampling import histograms, words
from collinearity_lab.views.sampling.compute import Sampling, compute
from collinearity_lab.views.sampling.settings import SamplingSettings

DESIGN_REACH = 4.0

DESIGN = Chart("design", words.DESIGN, {"rows": Layer("dots", theme.DATA)}, square=True)
CLOUD = Chart(
    "cloud",
    words.CLOUD,
    {**estimates.CLOUD_LAYERS, "pinned": replace(PINNED, reveals_truth=True)},  # an ellipse around it
    square=True,
    taps={"refits": "refit"},
    hint=words.TAP_A_DOT,
)
DIGITS = Pane("digits")

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=("sigma", "n", "refits", "solver", DIGITS, "seed"),
    folded=("true_beta1", "true_beta2", "refit"),
    folded_title=words.FOLDED,
    rows=((DESIGN, histograms.CHART, CLOUD), (READOUTS,)),
    lead=histograms.CHART,
    side_by_side=(DESIGN, histograms.CHART),
    pinnable=True,
)


def scene(result: Sampling, pinned: Sampling | None) -> Scene:
    scale = max(estimates.scale(shown.simulation) for shown in (result, pinned) if shown)
    readouts, digits = words.readouts(result), words.digits(result)
    dataset = Dataset(result.this.predictors, result.this.y)
    return Scene(
        sentence=words.sentence(result),
        readouts=[*readouts, digits],
        tables=[refits_table(result.simulation), dataset.table()],
        drawings={
            DESIGN: _design(result),
            histograms.CHART: histograms.draw(result, pinned, scale),
            CLOUD: _cloud(result, pinned, scale),
        },
        panes={DIGITS: [InlineReadout(digits)], READOUTS: [Cards(readouts)]},
        refit_code=dataset.refit_code(),
    )


def _design(result: Sampling) -> Drawing:
    x1, x2 = result.this.predictors
    note = phrases.beyond_the_axes(shapes.count_outside(DESIGN_REACH, x1, x2), "row")
    return Drawing.square(DESIGN_REACH, {"rows": (x1, x2)}, words.design_alt(result), note)


def _cloud(result: Sampling, pinned: Sampling | None, scale: Scale) -> Drawing:
    layers = estimates.cloud(result.simulation, result.settings.refits, result.this.slopes, scale.reach)
    if pinned:
        layers["pinned"] = estimates.outline(pinned.population, pinned.settings.n, scale.reach)
    if not result.population.is_identified:
        note = phrases.equal_fits(result.sign)
        return Drawing.square(scale.reach, layers, note, note, words.CLOUD_OF_EQUAL_FITS)
    note = words.cloud_note(result, scale.widening, shapes.count_outside(scale.reach, *result.slopes))
    return Drawing.square(scale.reach, layers, words.cloud_alt(result), note)


PIPELINE = Pipeline(SamplingSettings, compute, scene, LAYOUT)
