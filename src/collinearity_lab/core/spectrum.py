"""The eigenvalues of XᵀX in every refit, and how they divide the squared error between them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from collinearity_lab.core import Array, draws
from collinearity_lab.core.designs import Design
from collinearity_lab.core.solvers import SOLVERS, Fits, triangularise
from collinearity_lab.progress import Progress


@dataclass(frozen=True)
class Spectra:
    """Arrays have the refits along their last axis."""

    design: Design
    columns: Array  # [X y] of dataset 0
    coefficients: Array  # NaN where XᵀX is singular
    eigenvalues: Array  # descending; exactly 0 where XᵀX is singular

    @property
    def has_intercept(self) -> bool:
        return self.design.first_slope > 0

    @property
    def slopes(self) -> Array:
        return self.coefficients[self.design.first_slope :]

    @property
    def predictors(self) -> Array:
        """Of dataset 0, without the column of ones."""
        return self.columns[self.design.first_slope : -1]

    @property
    def squared_errors(self) -> Array:
        return ((self.coefficients - self.design.beta[:, None]) ** 2).sum(axis=0)

    @property
    def error_by_eigenvalue(self) -> Array:
        """σ²/λ: the expected squared error along each eigenvector."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.design.sigma**2 / self.eigenvalues

    @property
    def shares(self) -> Array:
        """Each eigenvalue's share of dataset 0's expected squared error, whatever σ is."""
        values = self.eigenvalues[:, 0]
        weights = 1 / values if values[-1] else np.where(values == 0, 1.0, 0.0)
        return weights / weights.sum()


def analyse(design: Design, n: int, refits: int, seed: int, progress: Progress) -> Spectra:
    parts, factors = [], []
    for normals in draws.blocks(seed, n, refits, design.streams, progress):
        parts.append(fits := SOLVERS["qr"].fit(design.datasets(normals)))
        singular = fits.failed.any()
        factors.append(triangularise(design.datasets(normals)[:-1]) if singular else fits.triangle[:-1, :-1])
    fits = Fits.join(parts)
    eigenvalues = np.linalg.svd(np.concatenate(factors, axis=-1).T, compute_uv=False).T ** 2
    eigenvalues[-1, fits.failed] = 0
    first = design.datasets(draws.one_dataset(seed, n, design.streams))[:, 0]
    return Spectra(design, first, fits.coefficients, eigenvalues)


def error_bounds(design: Design, n: int, share: float) -> Array:
    """The size that each slope's error stays within, in about `share` of all refits. No seed has a part in it.

    It is exact for normal predictors beside an intercept. Where the slopes are not identifiable it means nothing.
    """
    # These few rows have exactly the means and covariances of standard normals.
    normals = np.sqrt(design.streams) * np.hstack([np.eye(design.streams), -np.eye(design.streams)])
    X = design.datasets(normals[:, None])[:-1, 0].T
    freedom = n - len(design.beta) + 1
    scales = design.sigma * np.linalg.norm(np.linalg.pinv(X, 1e-12), axis=1) * np.sqrt(len(X) / freedom)
    return scales[design.first_slope :] * special.stdtrit(freedom, (1 + share) / 2)


class Valley(NamedTuple):
    centre: Array  # the least RSS; on a flat floor, the point of it that is nearest to the truth
    lengths: Array  # how far one must go along each axis for RSS/n to rise by 1
    axes: Array  # as columns, the steep one first


def valley(spectra: Spectra) -> Valley:
    """The shape of dataset 0's RSS over (β₁, β₂), with the other coefficients at their best."""
    predictors = spectra.columns[:-1]
    first = spectra.design.first_slope
    others = [index for index in range(len(predictors)) if index not in (first, first + 1)]
    triangle = triangularise(predictors[[*others, first, first + 1], None, :])[-2:, -2:, 0]
    _, singular, axes = np.linalg.svd(triangle)
    centre = spectra.slopes[:2, 0]
    if np.isnan(centre).any():
        X, y, truth = predictors.T, spectra.columns[-1], spectra.design.beta
        centre = (truth + np.linalg.lstsq(X, y - X @ truth)[0])[first : first + 2]
    return Valley(centre, np.sqrt(predictors.shape[1]) / np.maximum(singular, 1e-150), axes.T)
