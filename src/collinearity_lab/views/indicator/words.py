"""All that the view says."""

import numpy as np

from collinearity_lab.core.indicators import OneRow, TwoGroups
from collinearity_lab.notation.numbers import number, p_value, plain
from collinearity_lab.scene.charts import Caption
from collinearity_lab.scene.readouts import Readout
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.views.indicator.compute import GROUP_ROWS, ROWS, Indicator

_LINES = {"without_row": "point left out", "with_indicator": "own column", "plain": "plain fit"}

FITS = Caption(
    "Three fits, two lines",
    "x",
    "y",
    _LINES
    | {"with_indicator": "point given its own column", "error": "its column's coefficient", "point": "the point"},
)
GROUPS = Caption(
    "Two samples, one model",
    "x",
    "y",
    {"separate": "fitted alone", "joint": "one model", "a": "group A", "b": "group B"},
)
TEST = "Are the two slopes equal?"


def sentence(fits: OneRow) -> str:
    slope, plain_slope = (number(fit.coefficients[1], 3) for fit in (fits.with_indicator, fits.plain))
    return (
        "A column that rests on a single row takes that row out of the fit: "
        f"the slope is {slope}, just as if the point were left out, where the plain fit gives {plain_slope}."
    )


def row_readouts(fits: OneRow) -> list[Readout]:
    by_key = {"without_row": fits.without_row, "with_indicator": fits.with_indicator, "plain": fits.plain}
    slopes, intercepts = [], []
    for key, fit in by_key.items():
        intercept, slope = fit.coefficients[:2]
        slopes.append(Readout(f"slope_{key}", f"Slope, {_LINES[key]}", slope, f"intercept {number(intercept)}"))
        intercepts.append(Readout(f"intercept_{key}", f"Intercept, {_LINES[key]}", intercept, folded=True))
    return [
        *slopes,
        Readout("indicator_coefficient", "Its column's coefficient", fits.with_indicator.coefficients[2]),
        Readout("prediction_error", "Point's prediction error", fits.prediction_error, "from the other rows"),
        Readout(
            "leverage", "Leverage, own column", fits.leverage_with_indicator, f"plain fit {number(fits.plain_leverage)}"
        ),
        *intercepts,
    ]


def slope_test_readouts(result: Indicator) -> list[Readout]:
    joint = result.groups.joint
    return [
        Readout("interaction", "Estimated gap", joint.coefficients[-1], "B's slope minus A's"),
        Readout("interaction_t", "t statistic", result.t, f"{joint.df_residual} degrees of freedom"),
        Readout("interaction_p_value", "p-value", result.p_value, "for equal slopes", show=p_value),
    ]


def rows_table(fits: OneRow) -> Table:
    columns = [Column("x", "x", fits.x), Column("y", "y", fits.y), Column("z", "Its own column", [0] * ROWS + [1])]
    return Table("rows", "The rows", columns)


def lines_table(groups: TwoGroups) -> Table:
    separate, joint = groups.separate_lines, groups.joint_lines
    columns = [
        Column("group", "Group", ["A", "B"]),
        Column("intercept_separate", "Intercept, alone", separate[:, 0]),
        Column("intercept_joint", "Intercept, one model", joint[:, 0]),
        Column("slope_separate", "Slope, alone", separate[:, 1]),
        Column("slope_joint", "Slope, one model", joint[:, 1]),
    ]
    return Table("lines", "The two lines", columns)


def groups_table(groups: TwoGroups) -> Table:
    columns = [
        Column("group", "Group", np.repeat(["A", "B"], GROUP_ROWS)),
        Column("x", "x", groups.x.ravel()),
        Column("y", "y", groups.y.ravel()),
    ]
    return Table("groups", "The two samples", columns)


def fits_alt(fits: OneRow) -> str:
    x, y, slope = plain(fits.x[-1]), plain(fits.y[-1]), number(fits.plain.coefficients[1])
    return (
        f"Scatter plot with the special point at ({x}, {y}). "
        f"The lines with the point left out and with its own column coincide; the plain fit has slope {slope}."
    )


def groups_alt(groups: TwoGroups) -> str:
    first, second = map(number, groups.joint_lines[:, 1])
    return f"Two groups of points, with slopes {first} and {second}."
