"""Other estimators of the slopes, on the same datasets as least squares.

Each depends on a dataset only through the triangle of its QR factorisation, which the refit has made.
Coefficients have the refits along their last axis. The intercept is never penalised.
"""

from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.ols import Ols
from collinearity_lab.core.solvers import back_substitute


def without_last(triangle: Array, rows: int) -> Ols:
    """Least squares with the last predictor left out. What it explained joins the residual.

    NaN if the other predictors are still dependent.
    """
    kept = [*range(len(triangle) - 2), -1]
    shorter = triangle[kept][:, kept]
    shorter[-1, -1] = np.hypot(triangle[-2, -1], triangle[-1, -1])
    shorter[..., (shorter[:-1, :-1].diagonal() == 0).any(axis=-1)] = np.nan
    return Ols.of_triangle(rows, back_substitute(shorter), shorter)


@dataclass(frozen=True)
class Components:
    """The principal components of the centred, unit-length predictors, largest first."""

    triangle: Array
    lengths: Array  # of the centred predictors
    vectors: Array  # (component, predictor, refit)
    eigenvalues: Array
    moments: Array  # each component's product with y

    @staticmethod
    def of(triangle: Array) -> "Components":
        centred, y = triangle[1:-1, 1:-1], triangle[1:-1, -1]
        if len(centred) == 2:
            return _of_a_pair(triangle)
        lengths = np.hypot.reduce(centred, axis=0)
        unit = np.nan_to_num(centred / lengths)  # LAPACK refuses NaN; a failed refit still has it in its lengths
        left, singular, right = np.linalg.svd(np.moveaxis(unit, -1, 0))
        singular[singular < len(unit) * np.finfo(unit.dtype).eps] = 0  # what rounding leaves of an exact dependency
        moments = singular.T * np.einsum("dic,id->cd", left, y)
        return Components(triangle, lengths, np.moveaxis(right, 0, -1), singular.T**2, moments)

    def ridge(self, penalty: Array | float) -> Array:
        """Minimises RSS + penalty·Σ(lengthⱼ·βⱼ)². Without a penalty, an exact dependency leaves NaN."""
        divisors = self.eigenvalues + penalty
        return self._coefficients(self.moments / np.where(divisors > 0, divisors, np.nan))

    def first_only(self) -> Array:
        return self._coefficients(self.moments[:1] / self.eigenvalues[:1])

    def _coefficients(self, of_components: Array) -> Array:
        slopes = (of_components[:, None] * self.vectors[: len(of_components)]).sum(axis=0) / self.lengths
        ones, *predictors, y = self.triangle[0]
        return np.vstack([(y - (predictors * slopes).sum(axis=0)) / ones, slopes])


def _of_a_pair(triangle: Array) -> Components:
    """Two predictors have the components (x₁ ± x₂)/√2, which saves an SVD for every refit."""
    shared, own = triangle[1, 2], triangle[2, 2]
    second_length = np.hypot(shared, own)
    sign, size = np.where(shared < 0, -1.0, 1.0), np.abs(shared) / second_length  # of the correlation r
    gap = (own / second_length) ** 2 / (1 + size)  # 1 − |r|, without cancellation
    along, across = triangle[1, 3], sign * triangle[2, 3] * own / second_length
    return Components(
        triangle,
        lengths=np.array([triangle[1, 1], second_length]),
        vectors=np.array([[np.abs(sign), sign], [np.abs(sign), -sign]]) / np.sqrt(2),
        eigenvalues=np.array([1 + size, gap]),
        moments=np.array([along * (1 + size) + across, along * gap - across]) / np.sqrt(2),
    )
