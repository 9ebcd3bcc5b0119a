import numpy as np
from numpy.typing import ArrayLike

from collinearity_lab.core import Array, pair_theory
from collinearity_lab.scene import Scene, phrases, shapes, theme
from collinearity_lab.scene.charts import ERROR_BARS, HERE, THEORY, TRUTH, Chart, Drawing, Layer, series
from collinearity_lab.scene.dataset import Dataset
from collinearity_lab.scene.items import Cards, Paragraph
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.remedies import words
from collinearity_lab.views.remedies.compute import THEORY_SIZES, Remedies, compute, update
from collinearity_lab.views.remedies.settings import CURVE_SIZES, PENALTIES, RemediesSettings

MARKS = {
    "ols": Layer("marks", theme.BETA1),
    "drop": series(1, "marks"),
    "ridge": series(2, "marks"),
    "pcr": series(3, "marks"),
}
BASES = {"ols": 1.95, "drop": 1.3, "ridge": 0.65, "pcr": 0}  # the histograms overlap, each a step lower
TOP = 3.0
RESTING_REACH = 3.0
MOST_NINES = 3  # the ρ axis counts nines: 1 is 0.9, and 2 is 0.99

DISTRIBUTIONS = Chart(
    "distributions",
    words.DISTRIBUTIONS,
    {key: Layer("area", marks.colour) for key, marks in MARKS.items()} | {"truth": TRUTH},
    y_ticks={base + 0.2: words.DRAWN_METHODS[key].replace("First ", "First\n") for key, base in BASES.items()},
    width=1.15,
)
CROSSOVER = Chart(
    "crossover",
    words.CROSSOVER,
    {
        "here": HERE,
        "bars": ERROR_BARS,
        **MARKS,
        "theory": THEORY,
        "crossover": Layer("marks", theme.INK, "cross", weight=9, reveals_truth=True),
    },
    x_ticks={0: "0", 1: "0.9", 2: "0.99", 3: "0.999"},
)
TRACE = Chart(
    "trace",
    words.TRACE,
    {
        "here": HERE,
        "truth": TRUTH,
        "beta1": Layer("line", theme.BETA1, weight=2.5),
        "beta2": Layer("line", theme.BETA2, dash="dotted", weight=3),
    },
    x_log=True,
    x_ticks={1e-4: "0.0001", 0.01: "0.01", 1: "1"},
    picks={"x": "penalty"},
    width=0.8,
)
TABLE = Pane("table", words.TABLE)

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=("penalty", "sigma", "n", "refits", "seed"),
    folded=("true_beta1", "true_beta2"),
    folded_title=phrases.TRUE_COEFFICIENTS,
    rows=((DISTRIBUTIONS, CROSSOVER, TRACE), (READOUTS,), (TABLE,)),
    lead=DISTRIBUTIONS,
)


def scene(result: Remedies, pinned: Remedies | None) -> Scene:
    readouts, table = words.readouts(result), words.table(result)
    X, y = result.simulation.dataset(0)
    dataset = Dataset(X.T[1:], y)
    return Scene(
        sentence=words.sentence(result),
        readouts=readouts,
        tables=[table, dataset.table()],
        drawings={DISTRIBUTIONS: _distributions(result), CROSSOVER: _crossover(result), TRACE: _trace(result)},
        panes={READOUTS: [Cards(readouts), Paragraph(words.readouts_help(result), "help")], TABLE: [table]},
        refit_code=dataset.refit_code(),
    )


def _reach_around_truth(result: Remedies) -> float:
    """Of all that it makes room for, only the SD of keeping both depends on ρ, so that spread never looks narrower."""
    uncorrelated = result.settings.population(0)
    most_bias = shapes.largest(uncorrelated.slopes)
    biased = most_bias + 3 * pair_theory.sd_without_x2(uncorrelated, result.settings.n)
    return shapes.largest(RESTING_REACH, biased, 3 * result.methods["ols"].sd_theory)


def _distributions(result: Remedies) -> Drawing:
    truth = result.settings.true_beta1
    errors = {key: result.methods[key].errors for key in BASES}
    reach = _reach_around_truth(result)
    layers: dict[str, shapes.Path] = {"truth": ([truth, truth], [0, TOP])}
    for key, values in errors.items():
        x, height = shapes.ridge(values, reach, BASES[key])
        layers[key] = (x + truth, height)
    if result.population.is_identified:
        note = phrases.beyond_the_axes(shapes.count_outside(reach, np.concatenate([*errors.values()])), "estimate")
    else:
        note = words.NO_ESTIMATE
    note = phrases.note(phrases.axes_widened(reach / RESTING_REACH), note)
    return Drawing((truth - reach, truth + reach), (-0.05, TOP), layers, words.distributions_alt(result), note)


def _nines(rho: ArrayLike) -> Array:
    return -np.log10(np.maximum(1 - np.abs(rho), 1e-17))


def _crossover(result: Remedies) -> Drawing:
    settings, keep, drop = result.settings, result.keep_theory, result.drop_theory
    places, theory_places = _nines(CURVE_SIZES), _nines(THEORY_SIZES)
    layers: dict[str, shapes.Path] = {key: (places, curve.values) for key, curve in result.curves.items()}
    layers["bars"] = shapes.join(shapes.error_bars(places, *curve) for curve in result.curves.values())
    layers["theory"] = shapes.join([(theory_places, keep), (theory_places, drop)])
    if 0 < (crossing := _nines(result.crossover)) <= MOST_NINES:
        layers["crossover"] = ([crossing], [np.interp(crossing, theory_places, drop)])
    here = float(_nines(settings.rho))
    small_sample = phrases.ERRATIC_SDS if settings.has_erratic_sds else ""
    return Drawing(
        x=(-0.1, MOST_NINES + 0.2),
        y=(0, shapes.round_up(max(1.05 * shapes.largest(keep, drop, *result.curves.values()), 1))),
        layers=layers,
        alt=words.crossover_alt(result),
        note=words.FURTHER_RIGHT if here > MOST_NINES + 0.1 else small_sample,
        caption=words.CROSSOVER_OF_NEGATIVE_RHO if settings.rho < 0 else words.CROSSOVER,
    ).with_upright("here", here)


def _trace(result: Remedies) -> Drawing:
    beta1, beta2 = result.trace
    reach = max(RESTING_REACH, 1.05 * shapes.largest(result.trace, result.population.slopes))
    ends = (PENALTIES[0], PENALTIES[-1])
    layers = {
        "beta1": (PENALTIES, beta1),
        "beta2": (PENALTIES, beta2),
        "truth": shapes.join((ends, [truth, truth]) for truth in result.population.slopes),
    }
    drawing = Drawing(
        ends, (-reach, reach), layers, words.trace_alt(result), phrases.axes_widened(reach / RESTING_REACH)
    )
    return drawing.with_upright("here", max(result.settings.penalty, ends[0]))


PIPELINE = Pipeline(RemediesSettings, compute, scene, LAYOUT, update=update)
