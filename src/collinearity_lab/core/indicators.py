"""Regressions with an indicator column: for one row, and for one of two groups."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from collinearity_lab.core import Array
from collinearity_lab.core.solvers import SOLVERS, as_batch


@dataclass(frozen=True)
class SmallFit:
    """The intercept comes first."""

    X: Array
    coefficients: Array
    triangle: Array
    rss: float

    @staticmethod
    def of(y: Array, *predictors: Array) -> "SmallFit":
        X = np.column_stack([np.ones(len(y)), *predictors])
        fits = SOLVERS["qr"].fit(as_batch(X, y))
        return SmallFit(X, fits.coefficients[:, 0], fits.triangle[:-1, :-1, 0], float(fits.rss[0]))

    @property
    def df_residual(self) -> int:
        return self.X.shape[0] - self.X.shape[1]

    def leverage(self, row: int) -> float:
        return float((np.linalg.solve(self.triangle.T, self.X[row]) ** 2).sum())

    def test_last(self) -> tuple[float, float]:
        """The t statistic and two-sided p-value for "the last coefficient is 0"."""
        standard_error = math.sqrt(self.rss / self.df_residual) / self.triangle[-1, -1]
        t = float(self.coefficients[-1] / standard_error)
        return t, float(2 * special.stdtr(self.df_residual, -abs(t)))


@dataclass(frozen=True)
class OneRow:
    """Three fits of data whose last row is special."""

    x: Array
    y: Array
    plain: SmallFit
    without_row: SmallFit
    with_indicator: SmallFit

    @staticmethod
    def fit(x: Array, y: Array) -> "OneRow":
        indicator = np.arange(len(x)) == len(x) - 1
        return OneRow(x, y, SmallFit.of(y, x), SmallFit.of(y[:-1], x[:-1]), SmallFit.of(y, x, indicator))

    @property
    def prediction_error(self) -> float:
        """Of the last row, from the fit that never saw it."""
        return float(self.y[-1] - self.without_row.coefficients @ self.plain.X[-1])


@dataclass(frozen=True)
class TwoGroups:
    """x and y have one row for each group."""

    x: Array
    y: Array
    separate: tuple[SmallFit, ...]
    joint: SmallFit  # on x, the indicator of the second group, and their product

    @staticmethod
    def fit(x: Array, y: Array) -> "TwoGroups":
        second = np.repeat([0, 1], x.shape[1])
        joint = SmallFit.of(y.ravel(), x.ravel(), second, second * x.ravel())
        return TwoGroups(x, y, tuple(map(SmallFit.of, y, x)), joint)

    @property
    def joint_lines(self) -> Array:
        """Each group's intercept and slope, read from the one model."""
        return self.joint.coefficients.reshape(2, 2).cumsum(axis=0)
