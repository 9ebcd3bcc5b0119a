import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.indicators import OneRow
from collinearity_lab.scene import Scene, phrases, shapes, theme
from collinearity_lab.scene.charts import Chart, Drawing, Layer, Range, series
from collinearity_lab.scene.items import Cards
from collinearity_lab.scene.layout import READOUTS, Layout, Pane
from collinearity_lab.views import Pipeline
from collinearity_lab.views.indicator import words
from collinearity_lab.views.indicator.compute import Indicator, compute
from collinearity_lab.views.indicator.settings import IndicatorSettings

X_RANGE = (-10.5, 10.5)
GROUP_X_RANGE = (-5.5, 5.5)
Y_REACH = 16
RESTING_GROUP_REACH = 20.0

FITS = Chart(
    "fits",
    words.FITS,
    {
        "without_row": Layer("line", theme.AXIS, weight=8),
        "with_indicator": Layer("line", theme.BETA1),
        "plain": Layer("line", theme.SERIES[1], dash="dashed", weight=2.5),
        "error": Layer("line", theme.SERIES[3], dash="dotted"),
        "rows": Layer("marks", theme.DATA),
        "point": Layer("marks", theme.SERIES[3], "diamond", weight=10),
    },
    picks={"x": "point_x", "y": "point_y"},
    handle="point",
)
GROUPS = Chart(
    "groups",
    words.GROUPS,
    {
        "separate": Layer("line", theme.AXIS, weight=8),
        "joint": Layer("line", theme.BETA1),
        "a": series(0, "marks"),
        "b": series(1, "marks"),
    },
)
TEST = Pane("test", words.TEST, ("slope_gap",))

LAYOUT = Layout(
    lead_controls=("point_y",),
    controls=("point_x", "sigma", "seed"),
    rows=((FITS,), (READOUTS,), (GROUPS, TEST)),
    lead=FITS,
)


def scene(result: Indicator, pinned: Indicator | None) -> Scene:
    fits, groups = result.one_row, result.groups
    of_row, of_test, lines = words.row_readouts(fits), words.slope_test_readouts(result), words.lines_table(groups)
    return Scene(
        sentence=words.sentence(fits),
        readouts=of_row + of_test,
        tables=[words.rows_table(fits), lines, words.groups_table(groups)],
        drawings={FITS: _fits(fits), GROUPS: _groups(result)},
        panes={READOUTS: [Cards(of_row)], TEST: [Cards(of_test), lines]},
    )


def _line(coefficients: Array, ends: Range) -> shapes.Path:
    return ends, coefficients[0] + coefficients[1] * np.array(ends)


def _fits(fits: OneRow) -> Drawing:
    x, y = fits.x[-1], fits.y[-1]
    layers = {
        "without_row": _line(fits.without_row.coefficients, X_RANGE),
        "with_indicator": _line(fits.with_indicator.coefficients, X_RANGE),
        "plain": _line(fits.plain.coefficients, X_RANGE),
        "error": ([x, x], [y, y - fits.prediction_error]),
        "rows": (fits.x[:-1], fits.y[:-1]),
        "point": ([x], [y]),
    }
    note = phrases.beyond_the_axes(shapes.count_outside(Y_REACH, fits.y), "row")
    return Drawing(X_RANGE, (-Y_REACH, Y_REACH), layers, words.fits_alt(fits), note)


def _groups(result: Indicator) -> Drawing:
    groups = result.groups
    layers = {
        "separate": shapes.join(_line(line, GROUP_X_RANGE) for line in groups.separate_lines),
        "joint": shapes.join(_line(line, GROUP_X_RANGE) for line in groups.joint_lines),
        "a": (groups.x[0], groups.y[0]),
        "b": (groups.x[1], groups.y[1]),
    }
    reach = max(RESTING_GROUP_REACH, result.largest_group_mean + 3 * result.settings.sigma)
    outside = phrases.beyond_the_axes(shapes.count_outside(reach, groups.y.ravel()), "row")
    note = phrases.note(phrases.axes_widened(reach / RESTING_GROUP_REACH), outside)
    return Drawing(GROUP_X_RANGE, (-reach, reach), layers, words.groups_alt(groups), note)


PIPELINE = Pipeline(IndicatorSettings, compute, scene, LAYOUT)
