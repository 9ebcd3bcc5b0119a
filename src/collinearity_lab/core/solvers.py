"""Least squares on a batch of datasets, in the batch's own precision.

LAPACK takes one matrix at a time, and for three columns its calls cost more than its arithmetic.
These solvers loop over the few columns instead, and leave the many datasets to NumPy.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array


@dataclass(frozen=True)
class Fits:
    """One fit for each dataset, along the last axis. Where a solver broke down or did not converge, all is NaN."""

    coefficients: Array  # (p, datasets)
    triangle: Array  # (p + 1, p + 1, datasets): the R of [X y] = QR, so its last corner is √RSS

    @property
    def failed(self) -> Array:
        return np.isnan(self.triangle[0, 0])

    @property
    def rss(self) -> Array:
        return self.triangle[-1, -1] ** 2

    @staticmethod
    def of_iteration(batch: Array, coefficients: Array, converged: Array) -> "Fits":
        """For a method that steps toward its answer, and so has no triangle of its own. Overwrites `batch`."""
        residual_length = _residual_length(batch, coefficients)
        triangle = triangularise(batch)
        triangle[-1, -1] = residual_length
        return _fits(coefficients, triangle, ~converged | lost_pivot(triangle[:-1, :-1]))

    @staticmethod
    def join(parts: Sequence["Fits"]) -> "Fits":
        return Fits(
            np.concatenate([fits.coefficients for fits in parts], axis=-1),
            np.concatenate([fits.triangle for fits in parts], axis=-1),
        )


def triangularise(batch: Array) -> Array:
    """The R of each dataset's QR factorisation. Overwrites `batch`.

    Modified Gram–Schmidt with y as a last column is backward stable, like Householder's method.
    """
    columns, datasets, _ = batch.shape
    triangle = np.zeros((columns, columns, datasets), batch.dtype)
    scratch = np.empty_like(batch[0])
    for pivot, column in enumerate(batch):
        products = np.vecdot(batch[pivot:], column)
        square = np.maximum(products[0], np.finfo(batch.dtype).tiny)  # a column of zeros removes nothing
        triangle[pivot, pivot:] = products / np.sqrt(square)
        for later, share in zip(batch[pivot + 1 :], products[1:] / square, strict=True):
            later -= np.einsum("dr,d->dr", column, share, out=scratch)
    return triangle


def lost_pivot(factor: Array, power: int = 1) -> Array:
    """Whether some column's own part, raised to `power`, is no more than the rounding error of the column."""
    squares = factor**2
    tolerance = (len(factor) * np.finfo(factor.dtype).eps) ** (2 / power)
    return ~(np.einsum("jj...->j...", squares) > tolerance * squares.sum(axis=0)).all(axis=0)


def qr(triangle: Array) -> Fits:
    return _fits(back_substitute(triangle), triangle, lost_pivot(triangle[:-1, :-1]))


def normal_equations(batch: Array) -> Fits:
    """Cholesky factorisation of XᵀX."""
    columns, datasets, _ = batch.shape
    triangle = np.zeros((columns, columns, datasets), batch.dtype)
    for pivot, column in enumerate(batch[:-1]):
        above = triangle[:pivot, pivot:]
        remainder = np.vecdot(batch[pivot:], column) - (above * above[:, :1]).sum(axis=0)
        triangle[pivot, pivot:] = remainder / np.sqrt(remainder[0])
    coefficients = back_substitute(triangle)
    triangle[-1, -1] = _residual_length(batch, coefficients)
    return _fits(coefficients, triangle, lost_pivot(triangle[:-1, :-1], power=2))


def svd(triangle: Array) -> Fits:
    """The SVD of X, by way of its triangle, as LAPACK does for tall matrices."""
    factor = np.moveaxis(triangle[:-1, :-1], -1, 0)
    if triangle.dtype == np.float32:
        import scipy.linalg  # numpy.linalg would work in float64, and fake seven correct digits

        left, singular, right = scipy.linalg.svd(factor)
    else:
        left, singular, right = np.linalg.svd(factor)
    weights = np.einsum("dji,jd->di", left, triangle[:-1, -1]) / singular
    singular_matrix = singular[:, -1] <= np.finfo(triangle.dtype).eps * singular[:, 0]
    failed = singular_matrix | lost_pivot(triangle[:-1, :-1])
    return _fits(np.einsum("dij,di->jd", right, weights), triangle, failed)


def back_substitute(triangle: Array) -> Array:
    """The coefficients, from the triangle of [X y]."""
    coefficients = triangle[:-1, -1].copy()
    for pivot in reversed(range(len(coefficients))):
        coefficients[pivot] /= triangle[pivot, pivot]
        coefficients[:pivot] -= triangle[:pivot, pivot] * coefficients[pivot]
    return coefficients


def _residual_length(batch: Array, coefficients: Array) -> Array:
    residuals = batch[-1] - np.einsum("jdr,jd->dr", batch[:-1], coefficients)
    return np.sqrt(np.vecdot(residuals, residuals))


def _fits(coefficients: Array, triangle: Array, failed: Array) -> Fits:
    if failed.any():
        coefficients[:, failed] = triangle[..., failed] = np.nan
    return Fits(coefficients, triangle)


class Solver(NamedTuple):
    label: str
    method: Callable[[Array], Fits]
    takes_triangle: bool = False  # in place of the batch
    kappa_power: int | None = None  # its error is about eps·κ to this power; None if it has other errors too

    def fit(self, batch: Array, triangle: Array | None = None) -> Fits:
        """May overwrite `batch`, or its `triangle` if that is given. A breakdown is a result, not a warning."""
        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            if self.takes_triangle:
                return self.method(triangularise(batch) if triangle is None else triangle)
            return self.method(batch)


SOLVERS = {
    "qr": Solver("QR", qr, takes_triangle=True, kappa_power=1),
    "normal": Solver("Normal equations", normal_equations, kappa_power=2),
    "svd": Solver("SVD", svd, takes_triangle=True, kappa_power=1),
}


def coefficients_by_solver(batch: Array) -> dict[str, Array]:
    """Every solver's answer. The triangle is most of the work, so it is made once for all that take it."""
    with np.errstate(invalid="ignore", over="ignore"):
        triangle = triangularise(batch.copy())
    return {
        name: solver.fit(batch if solver.takes_triangle else batch.copy(), triangle.copy()).coefficients
        for name, solver in SOLVERS.items()
    }


def as_batch(X: Array, y: Array) -> Array:
    """One dataset as a batch that a solver may overwrite."""
    return np.ascontiguousarray(np.vstack([X.T, y]))[:, None, :]
