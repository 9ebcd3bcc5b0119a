"""A column for one row, and a column for one group."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.controls import Amount, steps
from collinearity_lab.core import draws
from collinearity_lab.core.indicators import OneRow, TwoGroups
from collinearity_lab.core.montecarlo import SMALLEST_P
from collinearity_lab.experiment import Seeded, Sigma
from collinearity_lab.progress import Progress
from collinearity_lab.report import Column, Readout, Table, table
from collinearity_lab.report.numbers import number, p_value
from collinearity_lab.views import Model

ROWS = 12
GROUP_ROWS = 20
TRUE_LINE = (1.0, 0.8)
GROUP_SHIFT = 3.0
NEGLIGIBLE_NOISE = 1e-10  # below this the residuals are rounding error, and a t test of them means nothing


class IndicatorSettings(Sigma, Seeded):
    point_y = Amount(-8.0, "The point's y", "Or drag the point on the plot.", steps(-15, 15, 0.25))
    point_x = Amount(8.0, "The point's x", "Far from the other rows, it pulls harder.", steps(-10, 10, 0.25))
    slope_gap = Amount(0.5, "True gap between the slopes", "Group B's slope minus group A's.", steps(-2, 2, 0.05))


@dataclass(frozen=True)
class Indicator:
    settings: IndicatorSettings
    one_row: OneRow
    groups: TwoGroups

    @property
    def sentence(self) -> str:
        _, slope, own = self.one_row.with_indicator.coefficients
        return (
            f"With its own column z, the point has no say: the slope is {number(slope)}, as without the row, "
            f"while the plain fit gives {number(self.one_row.plain.coefficients[1])}. "
            f"The coefficient of z, {number(round(own, 12))}, is the row's prediction error."
        )

    @cached_property
    def row_readouts(self) -> list[Readout]:
        fits = self.one_row
        lines = {
            "without_row": ("without the row", fits.without_row),
            "with_indicator": ("with z", fits.with_indicator),
            "plain": ("plain fit", fits.plain),
        }
        return [
            *(
                Readout(
                    f"slope_{key}", f"Slope, {label}", fit.coefficients[1], f"intercept {number(fit.coefficients[0])}"
                )
                for key, (label, fit) in lines.items()
            ),
            Readout("indicator_coefficient", "Coefficient of z", fits.with_indicator.coefficients[2]),
            Readout("prediction_error", "Row's prediction error", fits.prediction_error, "y − ŷ without it"),
            Readout(
                "leverage",
                "Leverage, with z",
                fits.with_indicator.leverage(-1),
                f"plain fit {number(fits.plain.leverage(-1))}",
            ),
            *(
                Readout(f"intercept_{key}", f"Intercept, {label}", fit.coefficients[0], folded=True)
                for key, (label, fit) in lines.items()
            ),
        ]

    @cached_property
    def test_readouts(self) -> list[Readout]:
        joint = self.groups.joint
        t, p = joint.test_last() if self.settings.sigma > NEGLIGIBLE_NOISE else (math.nan, math.nan)
        return [
            Readout("interaction", "Estimated gap", joint.coefficients[-1], "coefficient of g·x"),
            Readout("interaction_t", "t", t, f"{joint.df_residual} degrees of freedom"),
            Readout(
                "interaction_p_value", "p-value", float(np.maximum(p, SMALLEST_P)), "for equal slopes", show=p_value
            ),
        ]

    @property
    def readouts(self) -> list[Readout]:
        return self.row_readouts + self.test_readouts

    @cached_property
    def lines(self) -> Table:
        separate = np.array([fit.coefficients for fit in self.groups.separate])
        columns = [
            Column("group", "Group"),
            Column("intercept_separate", "Intercept, alone"),
            Column("intercept_joint", "in one model"),
            Column("slope_separate", "Slope, alone"),
            Column("slope_joint", "in one model"),
        ]
        joint = self.groups.joint_lines
        return table("The two lines", columns, "AB", separate[:, 0], joint[:, 0], separate[:, 1], joint[:, 1])

    @property
    def tables(self) -> dict[str, Table]:
        fits, groups = self.one_row, self.groups
        x, y = Column("x", "x"), Column("y", "y")
        labels = np.repeat(["A", "B"], GROUP_ROWS).tolist()
        return {
            "rows": table("The rows", [x, y, Column("z", "z")], fits.x, fits.y, [0] * ROWS + [1]),
            "lines": self.lines,
            "groups": table(
                "The two samples", [Column("group", "Group"), x, y], labels, groups.x.ravel(), groups.y.ravel()
            ),
        }


def compute(settings: IndicatorSettings, progress: Progress) -> Indicator:
    random = draws.generator(settings.seed, 2)
    intercept, slope = TRUE_LINE

    x = np.linspace(-5, 5, ROWS) + random.uniform(-0.4, 0.4, ROWS)
    y = intercept + slope * x + settings.sigma * random.standard_normal(ROWS)
    one_row = OneRow.fit(np.append(x, settings.point_x), np.append(y, settings.point_y))

    group_x = random.uniform(-5, 5, (2, GROUP_ROWS))
    group_y = intercept + slope * group_x + settings.sigma * random.standard_normal((2, GROUP_ROWS))
    group_y[1] += GROUP_SHIFT + settings.slope_gap * group_x[1]
    return Indicator(settings, one_row, TwoGroups.fit(group_x, group_y))


MODEL = Model(IndicatorSettings, compute, work=lambda settings: 0)
