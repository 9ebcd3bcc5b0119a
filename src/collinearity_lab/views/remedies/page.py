import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.report.numbers import number, plain
from collinearity_lab.ui import html, shapes, theme
from collinearity_lab.ui.charts import HERE, THEORY, TRUTH, Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.remedies.methods import LABELS
from collinearity_lab.views.remedies.model import CURVE_SIZES, PENALTIES, Remedies

NINES = np.linspace(0, 3, 31)  # the ρ axis counts nines: 1 is 0.9, and 2 is 0.99

BASES = dict(zip(LABELS, (1.95, 1.3, 0.65, 0), strict=True))  # the histograms overlap, each a step lower
TOP = 3.0

DISTRIBUTIONS = Chart(
    "distributions",
    "β̂₁ across refits",
    "estimate of β₁",
    "",
    {key: Layer("area", theme.SERIES[index] if index else theme.BETA1) for index, key in enumerate(LABELS)}
    | {"truth": TRUTH},
    y_ticks={base + 0.2: LABELS[key].replace("First ", "First\n") for key, base in BASES.items()},
    width=1.15,
)
CROSSOVER = Chart(
    "crossover",
    "RMSE of β̂₁ against ρ",
    "ρ",
    "",
    {
        "here": HERE.unlabelled(),
        "bars": Layer("line", theme.MUTED, weight=1),
        "ols": Layer("marks", theme.BETA1, LABELS["ols"]),
    }
    | {key: series(index, "marks", label) for index, (key, label) in enumerate(LABELS.items()) if index}
    | {"theory": THEORY, "crossover": Layer("marks", theme.INK, "crossover", "cross", weight=9)},
    x_ticks={0: "0", 1: "0.9", 2: "0.99", 3: "0.999"},
)
TRACE = Chart(
    "trace",
    "Ridge trace, this dataset",
    "penalty",
    "",
    {
        "here": HERE.unlabelled(),
        "truth": TRUTH,
        "beta1": Layer("line", theme.BETA1, "β̂₁", weight=2.5),
        "beta2": Layer("line", theme.BETA2, "β̂₂", dash="dotted", weight=3),
    },
    x_log=True,
    x_ticks={1e-4: "0.0001", 0.01: "0.01", 1: "1"},
    picks={"x": "penalty"},
    width=0.8,
)
TABLE = Pane("table", "Estimating β₁, on the same datasets")


def draw(result: Remedies, pinned: None) -> Content:
    sign = result.population.sign
    note = (
        "Under each figure: ± its Monte Carlo error, and theory in brackets. The last row answers another question, "
        "so it does not compete with the rest. More data needs datasets of its own. Prediction MSE is the mean "
        f"squared error on a new case. On the data is (x₁, x₂) = (1, {plain(sign)}), and off it is (1, {plain(-sign)})."
    )
    return {
        DISTRIBUTIONS: _distributions(result),
        CROSSOVER: _crossover(result),
        TRACE: _trace(result),
        READOUTS: html.readouts(result.readouts),
        TABLE: html.macros("views/remedies/panes.html").methods(result.tables["remedies"], note),
    }


def _distributions(result: Remedies) -> Drawing:
    truth = result.population.beta1
    errors = {key: result.methods[key].errors for key in LABELS}
    reach = shapes.coarse(max(map(shapes.bulk, errors.values())), least=3)
    layers: dict[str, shapes.Path] = {"truth": ([truth, truth], [0, TOP])}
    for key, values in errors.items():
        x, height = shapes.ridge(values, reach, BASES[key])
        layers[key] = (x + truth, height)
    described = [f"{label}: RMSE {number(result.methods[key].rmse.value)}" for key, label in LABELS.items()]
    note = shapes.off_plot(reach, "estimate", np.concatenate([*errors.values()]))
    return Drawing(
        (truth - reach, truth + reach),
        (-0.05, TOP),
        layers,
        f"Overlaid histograms of β̂₁, each drawn to the same height. {'; '.join(described)}.",
        note if result.population.identified else "Keeping both gives no estimate.",
    )


def _nines(sizes: Array | float) -> Array:
    return -np.log10(np.maximum(1 - np.abs(sizes), 1e-17))


def _span(values: Array | list[float]) -> str:
    return f"from {number(values[0])} to {number(values[-1])}"


def _crossover(result: Remedies) -> Drawing:
    places = _nines(np.array(CURVE_SIZES))
    keep, drop = result.theory_curves(1 - 10**-NINES)
    layers: dict[str, shapes.Path] = {key: (places, values) for key, (values, _) in result.curves.items()}
    layers["bars"] = shapes.join(shapes.error_bars(places, *curve) for curve in result.curves.values())
    layers["theory"] = shapes.join([(NINES, keep), (NINES, drop)])
    if 0 < (crossing := _nines(result.crossover)) <= NINES[-1]:
        layers["crossover"] = ([crossing], [np.interp(crossing, NINES, drop)])
    top = shapes.round_up(max(1.05 * shapes.largest(keep, drop, *result.curves.values()), 1))
    alt = f"RMSE against |ρ|. Keeping both goes {_span(keep)}, and dropping x₂ {_span(drop)}."
    labels = "−ρ" if result.population.rho < 0 else "ρ", ""
    here = float(_nines(result.population.rho))
    note = "The present ρ is further right." if here > NINES[-1] + 0.1 else result.settings.small_sample_note()
    return Drawing((-0.1, 3.2), (0, top), layers, alt, note, labels).with_upright("here", here)


def _trace(result: Remedies) -> Drawing:
    population, (beta1, beta2) = result.population, result.trace
    reach = shapes.coarse(1.05 * shapes.largest(result.trace, population.beta), least=3)
    ends = (PENALTIES[0], PENALTIES[-1])
    layers = {
        "beta1": (PENALTIES, beta1),
        "beta2": (PENALTIES, beta2),
        "truth": shapes.join((ends, [truth, truth]) for truth in population.beta[1:]),
    }
    alt = f"As the penalty grows, β̂₁ goes {_span(beta1)}, and β̂₂ {_span(beta2)}."
    return Drawing(ends, (-reach, reach), layers, alt).with_upright("here", max(result.settings.penalty, ends[0]))


PAGE = Page(
    lead_controls=("rho",),
    controls=("penalty", "sigma", "n", "refits", "seed"),
    folded=("true_beta1", "true_beta2"),
    rows=((DISTRIBUTIONS, CROSSOVER, TRACE), (READOUTS,), (TABLE,)),
    lead=DISTRIBUTIONS,
    draw=draw,
)
