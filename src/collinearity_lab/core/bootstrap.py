"""Refits of a user's regression on its own rows, drawn with replacement."""

import numpy as np

from collinearity_lab.core import Array, draws
from collinearity_lab.core.regression import Regression
from collinearity_lab.progress import Progress

RESAMPLES = 200
MAX_KAPPA = 1e12  # past this, floats no longer hold the data well enough to resample it
_SINGULAR = 1e-9


def resample(regression: Regression, seed: int, progress: Progress) -> Array | None:
    """Reduced-model coefficients, one row for each resample: NaN where a resample loses rank."""
    if not regression.structure.rank or not regression.ols.df_residual or regression.factor.scaled.kappa > MAX_KAPPA:
        return None
    stored, inverse, fitted = regression.stored(), regression.factor.inverse, regression.ols.coefficients
    is_perfect_fit = regression.ols.rss == 0  # whatever floats would leave over is then only rounding
    residuals = np.zeros_like(stored[-1]) if is_perfect_fit else stored[-1] - fitted @ stored[:-1]
    # In the orthonormal basis Q every resample is well conditioned, so its normal equations are safe.
    rows = np.column_stack([stored[:-1].T @ inverse, residuals])
    random = draws.generator(seed, draws.Purpose.BOOTSTRAP)
    products = np.empty((RESAMPLES, len(stored), len(stored)))
    for index in range(RESAMPLES):
        progress(index / RESAMPLES)
        chosen = rows.take(random.integers(len(rows), size=len(rows)), axis=0)
        products[index] = chosen.T @ chosen
    grams, moments = products[:, :-1, :-1], products[:, :-1, -1:]
    solvable = np.linalg.eigvalsh(grams)[:, 0] > _SINGULAR
    shifts = np.full((RESAMPLES, len(fitted)), np.nan)
    shifts[solvable] = np.linalg.solve(grams[solvable], moments[solvable])[..., 0]
    return fitted + shifts @ inverse.T
