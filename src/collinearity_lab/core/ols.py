"""The result of least squares on independent columns, and the inference that follows from it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from collinearity_lab.core import Array
from collinearity_lab.core.solvers import SOLVERS, as_batch

LEVEL = 0.95


class TTest(NamedTuple):
    t: Array
    p_value: Array


@dataclass(frozen=True, eq=False)
class Ols:
    """One fit, or a batch of them along the last axis of every array."""

    rows: int
    coefficients: Array
    inverse: Array  # of the R in X = QR
    rss: Array
    explained: Array  # the sum of squares that the predictors explain

    @staticmethod
    def of_triangle(rows: int, coefficients: Array, triangle: Array) -> "Ols":
        """From the R of [X y] = QR, where the first column of X is the intercept."""
        return Ols(
            rows=rows,
            coefficients=coefficients,
            inverse=invert(triangle[:-1, :-1]),
            rss=triangle[-1, -1] ** 2,
            explained=(triangle[1:-1, -1] ** 2).sum(axis=0),
        )

    @staticmethod
    def of_rows(y: Array, *predictors: Array) -> "Ols":
        """One fit of y on an intercept and the predictors."""
        fits = SOLVERS["qr"].fit(as_batch(np.column_stack([np.ones(len(y)), *predictors]), y))
        return Ols.of_triangle(len(y), fits.coefficients[:, 0], fits.triangle[..., 0])

    @property
    def rank(self) -> int:
        return len(self.coefficients)

    @property
    def df_residual(self) -> int:
        return self.rows - self.rank

    @cached_property
    def residual_se(self) -> Array:
        return np.sqrt(self.rss / (self.df_residual or math.nan))

    @property
    def r_squared(self) -> Array:
        total = self.explained + self.rss
        return self.explained / np.where(total > 0, total, np.nan)

    @property
    def critical_t(self) -> float:
        """Half the width of a 95% interval, in standard errors."""
        return float(special.stdtrit(self.df_residual, (1 + LEVEL) / 2)) if self.df_residual else math.nan

    @cached_property
    def standard_errors(self) -> Array:
        return self.residual_se * np.hypot.reduce(self.inverse, axis=1, initial=0)

    def leverage(self, row: ArrayLike) -> Array:
        """xᵀ(XᵀX)⁻¹x, for a row x of the model."""
        return (np.einsum("i,ij...->j...", np.asarray(row, float), self.inverse) ** 2).sum(axis=0)

    def standard_error(self, weights: ArrayLike) -> Array:
        """Of the combination weights·β̂."""
        return self.residual_se * np.sqrt(self.leverage(weights))

    def t_test(self, column: int) -> TTest:
        """Two-sided, of "this coefficient is 0"."""
        t = self.coefficients[column] / self.standard_errors[column]
        return TTest(t, 2 * special.stdtr(self.df_residual, -np.abs(t)))

    def is_f_significant(self) -> Array:
        """Whether the F test finds, at 5%, that some slope is not 0. Needs an intercept."""
        slopes = self.rank - 1
        return self.explained / slopes > special.fdtri(slopes, self.df_residual, LEVEL) * self.residual_se**2


def invert(triangle: Array) -> Array:
    """Upper triangles, by back substitution. Any axis after the first two counts datasets."""
    inverse = np.zeros_like(triangle)
    for pivot in reversed(range(len(triangle))):
        inverse[pivot, pivot] = 1
        inverse[pivot] /= triangle[pivot, pivot]
        inverse[:pivot] -= triangle[:pivot, pivot, None] * inverse[pivot]
    return inverse
