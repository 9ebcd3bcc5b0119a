"""Regressions with an indicator column: for one row, and for one of two groups."""

from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.ols import Ols


@dataclass(frozen=True)
class OneRow:
    """Three fits of data whose last row is special."""

    x: Array
    y: Array
    plain: Ols
    without_row: Ols
    with_indicator: Ols

    @staticmethod
    def fit(x: Array, y: Array) -> "OneRow":
        indicator = np.arange(len(x)) == len(x) - 1
        return OneRow(
            x,
            y,
            plain=Ols.of_rows(y, x),
            without_row=Ols.of_rows(y[:-1], x[:-1]),
            with_indicator=Ols.of_rows(y, x, indicator),
        )

    @property
    def prediction_error(self) -> float:
        """Of the last row, from the fit that never saw it."""
        return float(self.y[-1] - self.without_row.coefficients @ [1, self.x[-1]])

    @property
    def plain_leverage(self) -> float:
        return float(self.plain.leverage([1, self.x[-1]]))

    @property
    def leverage_with_indicator(self) -> float:
        return float(self.with_indicator.leverage([1, self.x[-1], 1]))


@dataclass(frozen=True)
class TwoGroups:
    """x and y have one row for each group."""

    x: Array
    y: Array
    separate_lines: Array  # each group's intercept and slope, fitted alone
    joint: Ols  # on x, the indicator of the second group, and their product

    @staticmethod
    def fit(x: Array, y: Array) -> "TwoGroups":
        second = np.repeat([0, 1], x.shape[1])
        separate = np.array([fit.coefficients for fit in map(Ols.of_rows, y, x)])
        return TwoGroups(x, y, separate, Ols.of_rows(y.ravel(), x.ravel(), second, second * x.ravel()))

    @property
    def joint_lines(self) -> Array:
        """Each group's intercept and slope, read from the one model."""
        return self.joint.coefficients.reshape(2, 2).cumsum(axis=0)
