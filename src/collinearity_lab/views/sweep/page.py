from dataclasses import replace
from functools import lru_cache
from urllib.parse import urlencode

import numpy as np
from markupsafe import Markup

from collinearity_lab.report.numbers import number, plain
from collinearity_lab.ui import html, shapes, theme
from collinearity_lab.ui.charts import HERE, THEORY, TRUTH, Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.sweep.model import CLOUD_RHOS, GRID, Curves, Sweep

RHO_RANGE = (-1.06, 1.06)
MOST_DOTS = 1000
BARS = Layer("line", theme.MUTED, weight=1)


def _against_rho(name: str, title: str, marks: dict[str, Layer], line: Layer = THEORY, y_log: bool = False) -> Chart:
    layers = {"here": HERE.unlabelled(), "bars": BARS} | marks | {"theory": line}
    return Chart(name, title, "ρ", "", layers, y_log=y_log, picks={"x": "rho"})


SPREAD = _against_rho(
    "spread",
    "SD across refits",
    {
        "sd_beta1": Layer("marks", theme.BETA1, "β̂₁"),
        "sd_sum": Layer("marks", theme.SUM, "sum", "square"),
        "sd_difference": Layer("marks", theme.DIFFERENCE, "difference", "triangle"),
    },
)
INFLATION = _against_rho(
    "inflation",
    "Mean VIF and raw κ",
    {"vif": series(0, "marks", "VIF"), "kappa": series(1, "marks", "κ(X)")},
    THEORY.labelled("population"),
    y_log=True,
)
CENTRE = _against_rho("centre", "Mean of β̂₁", {"mean_beta1": Layer("marks", theme.BETA1, "mean")}, TRUTH)
FIT = _against_rho("fit", "Mean R²", {"r_squared": series(0, "marks", "R²")}, THEORY.labelled("population"))
NOISE = _against_rho(
    "noise",
    "Residual SE and prediction error",
    {
        "residual_se": series(0, "marks", "residual SE"),
        "prediction_error": series(1, "marks", "squared error, new case"),
    },
)
CLOUDS = {
    rho: Chart(
        f"cloud{index}", f"ρ = {plain(rho)}", "β̂₁ − β₁", "β̂₂ − β₂", {"refits": Layer("dots", theme.JOINT)}, small=True
    )
    for index, rho in enumerate(CLOUD_RHOS)
}
OPEN = Pane("open")
TABLE = Pane("table", "Are the two estimation errors correlated?")


def draw(result: Sweep, pinned: None) -> Content:
    settings = result.settings
    content = dict(_backdrop(result.curves, settings.true_beta1, settings.true_beta2))
    for chart, drawing in content.items():
        if "here" in chart.layers:
            content[chart] = drawing.with_upright("here", settings.rho)
    content[SPREAD] = replace(content[SPREAD], note=settings.small_sample_note())
    shared = urlencode({name: text for name, text in settings.written().items() if name != "rho"})
    return content | {
        READOUTS: html.readouts(result.readouts),
        OPEN: html.link_button(f"Open ρ = {plain(settings.rho)} in Sampling", _home(shared, settings.rho)),
        TABLE: _table(result.curves, shared),
    }


def _home(shared: str, rho: float) -> str:
    return f"?view=sampling&rho={rho}&{shared}".removesuffix("&")


@lru_cache(maxsize=16)
def _table(curves: Curves, shared: str) -> Markup:
    note = "Choose a ρ to open it in Sampling. Every row uses the same draws, so the rows' errors are not independent."
    return html.table(curves.table, note, links=[_home(shared, rho) for rho in GRID])


@lru_cache(maxsize=16)
def _backdrop(curves: Curves, beta1: float, beta2: float) -> dict[Chart, Drawing]:
    """All that stays put while ρ moves."""
    _, errors, _ = curves.of("mean_beta1")
    around = shapes.round_up(max(5 * shapes.largest(errors), 0.5))
    errors_by_rho = {rho: slopes[:, :MOST_DOTS] - [[beta1], [beta2]] for rho, slopes in curves.clouds.items()}
    reach = shapes.round_up(max(1.15 * shapes.bulk(np.hstack([*errors_by_rho.values()]).ravel()), 1.5))
    clouds = {
        CLOUDS[rho]: Drawing.square(
            reach,
            {"refits": (first, second)},
            alt=f"The errors of β̂₂ against those of β̂₁ at ρ = {plain(rho)}, with correlation "
            f"{number(curves.points[rho]['error_correlation'].simulated.value)}.",
            note=shapes.off_plot(reach, "refit", first, second)
            or (f"First {MOST_DOTS:,} refits." if curves.refits > MOST_DOTS else ""),
        )
        for rho, (first, second) in errors_by_rho.items()
    }
    return clouds | {
        SPREAD: _curve(curves, SPREAD),
        INFLATION: _curve(curves, INFLATION),
        CENTRE: _curve(curves, CENTRE, (beta1 - around, beta1 + around)),
        FIT: _curve(curves, FIT, (0, 1.02)),
        NOISE: _curve(curves, NOISE),
    }


def _curve(curves: Curves, chart: Chart, y_range: tuple[float, float] | None = None) -> Drawing:
    marks = {key: curves.of(key) for key, layer in chart.layers.items() if layer.kind == "marks"}
    layers: dict[str, shapes.Path] = {key: (GRID, values) for key, (values, _, _) in marks.items()}
    layers["theory"] = shapes.join((GRID, expected) for _, _, expected in marks.values())
    layers["bars"] = shapes.join(shapes.error_bars(GRID, values, errors) for values, errors, _ in marks.values())
    highest = shapes.largest(*marks.values())
    if y_range is None:
        y_range = (
            (0.8, shapes.log_range([highest], 1, 100)[1])
            if chart.y_log
            else (0, shapes.round_up(max(highest * 1.05, 2.5)))
        )
    ends = [
        f"{chart.layers[key].label} is {number(values[0])} at ρ = −0.99, {number(values[len(GRID) // 2])} at 0 "
        f"and {number(values[-1])} at 0.99"
        for key, (values, _, _) in marks.items()
    ]
    return Drawing(RHO_RANGE, y_range, layers, f"{chart.title} against ρ: {'; '.join(ends)}.")


PAGE = Page(
    lead_controls=("rho",),
    controls=(OPEN, "sigma", "n", "refits", "solver", "seed"),
    folded=("true_beta1", "true_beta2"),
    rows=((SPREAD, INFLATION, CENTRE), (READOUTS,), tuple(CLOUDS.values()), (FIT, NOISE), (TABLE,)),
    lead=SPREAD,
    draw=draw,
)
