import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.report.numbers import number, plain
from collinearity_lab.ui import html, shapes, theme
from collinearity_lab.ui.charts import Chart, Drawing, Layer, series
from collinearity_lab.ui.page import READOUTS, Content, Page, Pane
from collinearity_lab.views.indicator.model import Indicator

X_RANGE = (-10.5, 10.5)
GROUP_X_RANGE = (-5.5, 5.5)
Y_REACH = 16

FITS = Chart(
    "fits",
    "Three fits, two lines",
    "x",
    "y",
    {
        "without_row": Layer("line", theme.AXIS, "without the row", weight=8),
        "with_indicator": Layer("line", theme.BETA1, "with z"),
        "plain": Layer("line", theme.SERIES[1], "plain fit", dash="dashed", weight=2.5),
        "error": Layer("line", theme.SERIES[3], "coefficient of z", dash="dotted"),
        "rows": Layer("marks", theme.DATA),
        "point": Layer("marks", theme.SERIES[3], "the point", "diamond", weight=10),
    },
    picks={"x": "point_x", "y": "point_y"},
)
GROUPS = Chart(
    "groups",
    "Two samples, one model",
    "x",
    "y",
    {
        "separate": Layer("line", theme.AXIS, "fitted alone", weight=8),
        "joint": Layer("line", theme.BETA1, "one model"),
        "a": series(0, "marks", "group A"),
        "b": series(1, "marks", "group B"),
    },
)
TEST = Pane("test", "Are the two slopes equal?", ("slope_gap",))


def draw(result: Indicator, pinned: None) -> Content:
    return {
        FITS: _fits(result),
        READOUTS: html.readouts(result.row_readouts),
        GROUPS: _groups(result),
        TEST: html.readouts(result.test_readouts) + html.table(result.lines),
    }


def _line(coefficients: Array, ends: tuple[float, float]) -> shapes.Path:
    return ends, coefficients[0] + coefficients[1] * np.array(ends)


def _fits(result: Indicator) -> Drawing:
    fits = result.one_row
    x, y = fits.x[-1], fits.y[-1]
    layers = {
        "without_row": _line(fits.without_row.coefficients, X_RANGE),
        "with_indicator": _line(fits.with_indicator.coefficients, X_RANGE),
        "plain": _line(fits.plain.coefficients, X_RANGE),
        "error": ([x, x], [y, y - fits.prediction_error]),
        "rows": (fits.x[:-1], fits.y[:-1]),
        "point": ([x], [y]),
    }
    alt = (
        f"Scatter plot with the special point at ({plain(x)}, {plain(y)}). The lines without the row and with z "
        f"coincide; the plain fit has slope {number(fits.plain.coefficients[1])}."
    )
    return Drawing(X_RANGE, (-Y_REACH, Y_REACH), layers, alt, shapes.off_plot(Y_REACH, "row", fits.y))


def _groups(result: Indicator) -> Drawing:
    groups = result.groups
    layers = {
        "separate": shapes.join(_line(fit.coefficients, GROUP_X_RANGE) for fit in groups.separate),
        "joint": shapes.join(_line(line, GROUP_X_RANGE) for line in groups.joint_lines),
        "a": (groups.x[0], groups.y[0]),
        "b": (groups.x[1], groups.y[1]),
    }
    reach = shapes.coarse(shapes.largest(groups.y), least=20)
    alt = f"Two groups of points, with slopes {' and '.join(map(number, groups.joint_lines[:, 1]))}."
    return Drawing(GROUP_X_RANGE, (-reach, reach), layers, alt)


PAGE = Page(
    lead_controls=("point_y",),
    controls=("point_x", "sigma", "seed"),
    rows=((FITS,), (READOUTS,), (GROUPS, TEST)),
    lead=FITS,
    draw=draw,
)
