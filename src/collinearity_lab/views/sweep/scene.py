from dataclasses import replace
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from collinearity_lab.scene import Scene, phrases, shapes, theme
from collinearity_lab.scene.charts import ERROR_BARS, HERE, THEORY, TRUTH, Caption, Chart, Drawing, Layer, Range, series
from collinearity_lab.scene.items import Cards, Link
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.scene.tables import Table
from collinearity_lab.views import Pipeline
from collinearity_lab.views.sweep import words
from collinearity_lab.views.sweep.compute import CLOUD_RHOS, Grid, Sweep, compute, update
from collinearity_lab.views.sweep.settings import GRID, SweepSettings

RHO_RANGE = (-1.06, 1.06)
MOST_DOTS = 1000


def _against_rho(
    name: str, caption: Caption, marks: dict[str, Layer], line: Layer = THEORY, y_log: bool = False
) -> Chart:
    layers = {"here": HERE, "bars": ERROR_BARS, **marks, "theory": line}
    caption = replace(caption, legend={**caption.legend, "here": words.HERE})
    return Chart(name, caption, layers, y_log=y_log, picks={"x": "rho"})


SPREAD = _against_rho(
    "spread",
    words.SPREAD,
    {
        "sd_beta1": Layer("marks", theme.BETA1),
        "sd_sum": Layer("marks", theme.SUM, "square"),
        "sd_difference": Layer("marks", theme.DIFFERENCE, "triangle"),
    },
)
INFLATION = _against_rho(
    "inflation", words.INFLATION, {"vif": series(0, "marks"), "kappa": series(1, "marks")}, y_log=True
)
CENTRE = _against_rho("centre", words.CENTRE, {"mean_beta1": Layer("marks", theme.BETA1)}, TRUTH)
FIT = _against_rho("fit", words.FIT, {"r_squared": series(0, "marks")})
NOISE = _against_rho("noise", words.NOISE, {"residual_se": series(0, "marks"), "prediction_error": series(1, "marks")})
CLOUDS = {
    rho: Chart(f"cloud{index}", words.cloud_caption(rho), {"refits": Layer("dots", theme.JOINT)}, small=True)
    for index, rho in enumerate(CLOUD_RHOS)
}
OPEN = Pane("open")
TABLE = Pane("table", words.TABLE)

LAYOUT = Layout(
    lead_controls=("rho",),
    controls=(OPEN, "sigma", "n", "refits", "solver", "seed"),
    folded=("true_beta1", "true_beta2"),
    folded_title=phrases.TRUE_COEFFICIENTS,
    rows=((SPREAD, INFLATION, CENTRE), (READOUTS,), tuple(CLOUDS.values()), (FIT, NOISE), (TABLE,)),
    lead=SPREAD,
)


def scene(result: Sweep, pinned: Sweep | None) -> Scene:
    grid, rho = result.grid, result.settings.rho
    readouts, table = words.readouts(result), _table(grid)
    curves = {chart: _with_present_rho(drawing, result) for chart, drawing in _curves(grid).items()}
    return Scene(
        sentence=words.sentence(result),
        readouts=readouts,
        tables=[table],
        drawings=curves | _clouds(grid),
        panes={
            READOUTS: [Cards(readouts)],
            OPEN: [Link(words.open_in_sampling(rho), _in_sampling(grid, rho))],
            TABLE: [table],
        },
    )


def _with_present_rho(drawing: Drawing, result: Sweep) -> Drawing:
    """Beyond the grid a line would run through the last mark, and seem to claim its value."""
    if result.is_beyond_the_grid:
        return replace(drawing, note=phrases.note(words.off_the_plot(result.settings.rho), drawing.note))
    return drawing.with_upright("here", result.settings.rho)


def _in_sampling(grid: Grid, rho: float) -> str:
    return f"?{urlencode({'view': 'sampling', 'rho': rho} | grid.settings.written())}"


# What follows stays put while ρ moves, so it is made once for each grid, and goes with it.


def _itself(grid: Grid) -> Grid:
    return grid


@cached(WeakKeyDictionary(), key=_itself)
def _table(grid: Grid) -> Table:
    return words.table(grid, links=[_in_sampling(grid, rho) for rho in GRID])


@cached(WeakKeyDictionary(), key=_itself)
def _clouds(grid: Grid) -> dict[Chart, Drawing]:
    drawn = {rho: errors[:, :MOST_DOTS] for rho, errors in grid.errors.items()}
    reach = shapes.round_up(max(1.15 * shapes.bulk(np.hstack([*drawn.values()]).ravel()), 1.5))
    return {
        CLOUDS[rho]: Drawing.square(
            reach,
            {"refits": (first, second)},
            alt=words.cloud_alt(grid, rho),
            note=words.cloud_note(grid, rho, len(first), shapes.count_outside(reach, first, second)),
        )
        for rho, (first, second) in drawn.items()
    }


@cached(WeakKeyDictionary(), key=_itself)
def _curves(grid: Grid) -> dict[Chart, Drawing]:
    truth = grid.settings.true_beta1
    around = shapes.round_up(max(5 * shapes.largest(grid.curves["mean_beta1"].errors), 0.5))
    spread, small_sample = _drawing(grid, SPREAD), phrases.ERRATIC_SDS if grid.settings.has_erratic_sds else ""
    return {
        SPREAD: replace(spread, note=phrases.note(spread.note, small_sample)),
        INFLATION: _drawing(grid, INFLATION),
        CENTRE: _drawing(grid, CENTRE, (truth - around, truth + around)),
        FIT: _drawing(grid, FIT, (0, 1.02)),
        NOISE: _drawing(grid, NOISE),
    }


def _drawing(grid: Grid, chart: Chart, y_range: Range | None = None) -> Drawing:
    curves = {key: grid.curves[key] for key, layer in chart.layers.items() if layer.kind == "marks"}
    layers: dict[str, shapes.Path] = {key: (GRID, curve.values) for key, curve in curves.items()}
    layers["theory"] = shapes.join((GRID, curve.theory) for curve in curves.values())
    layers["bars"] = shapes.join(shapes.error_bars(GRID, curve.values, curve.errors) for curve in curves.values())
    y_range = y_range or _up_to(shapes.largest(*curves.values()), chart.y_log)
    note = words.left_out(sum(grid.failed_refits.values()))
    return Drawing(RHO_RANGE, y_range, layers, words.curves_alt(chart.caption, curves), note)


def _up_to(highest: float, is_log: bool) -> Range:
    if is_log:
        return 0.8, shapes.log_range([highest], 1, 100)[1]
    return 0, shapes.round_up(max(1.05 * highest, 2.5))


PIPELINE = Pipeline(SweepSettings, compute, scene, LAYOUT, update=update)
