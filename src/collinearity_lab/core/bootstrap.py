"""Refits of a user's regression on its own rows, drawn with replacement."""

import numpy as np

from collinearity_lab.core import Array, draws
from collinearity_lab.core.regression import Regression
from collinearity_lab.progress import Progress

RESAMPLES = 200
MAX_KAPPA = 1e12  # past this, floats no longer hold the data well enough to resample it
_SINGULAR = 1e-9
_CHUNK_ROWS = 8192


def resample(regression: Regression, seed: int, progress: Progress) -> Array | None:
    """Reduced-model coefficients, one row for each resample: NaN where a resample loses rank."""
    if not regression.structure.rank or not regression.ols.df_residual or regression.factor.scaled.kappa > MAX_KAPPA:
        return None
    inverse, fitted = regression.factor.inverse, regression.ols.coefficients
    rows = _in_orthonormal_basis(regression)
    random = draws.generator(seed, draws.Purpose.BOOTSTRAP)
    products = np.zeros((RESAMPLES, rows.shape[1], rows.shape[1]))
    for index in range(RESAMPLES):
        progress(index / RESAMPLES)
        drawn = random.integers(len(rows), size=len(rows))
        for first in range(0, len(rows), _CHUNK_ROWS):
            chosen = rows.take(drawn[first : first + _CHUNK_ROWS], axis=0)
            products[index] += chosen.T @ chosen
    grams, moments = products[:, :-1, :-1], products[:, :-1, -1:]
    solvable = np.linalg.eigvalsh(grams)[:, 0] > _SINGULAR
    shifts = np.full((RESAMPLES, len(fitted)), np.nan)
    shifts[solvable] = np.linalg.solve(grams[solvable], moments[solvable])[..., 0]
    return fitted + shifts @ inverse.T


def _in_orthonormal_basis(regression: Regression) -> Array:
    """The rows of Q, with the residuals. There every resample is well conditioned, so its normal equations are safe."""
    size = regression.ols.rank + 1
    change = np.zeros((size, size))
    change[:-1, :-1] = regression.factor.inverse
    if regression.ols.rss > 0:  # of a perfect fit, floats would leave only rounding
        change[:, -1] = [*-regression.ols.coefficients, 1]
    return regression.stored().T @ change
