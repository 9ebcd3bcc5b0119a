"""The eigenvalues of XᵀX in every refit, and how they divide the squared error between them."""

from dataclasses import dataclass

import numpy as np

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
    def slopes(self) -> Array:
        """β̂₁ and β̂₂."""
        return self.coefficients[int(self.design.has_intercept) :][:2]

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
        weights = 1 / values if values[-1] else values == 0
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
    first = design.datasets(draws.one_dataset(seed, n, streams=design.streams))[:, 0]
    return Spectra(design, first, fits.coefficients, eigenvalues)


def valley(spectra: Spectra) -> tuple[Array, Array]:
    """The shape of dataset 0's RSS over (β₁, β₂), with the other coefficients at their best.

    Returns how far one must go along each axis for RSS/n to rise by 1, and the axes as columns: steep one first.
    """
    predictors = spectra.columns[:-1]
    first = int(spectra.design.has_intercept)
    others = [index for index in range(len(predictors)) if index not in (first, first + 1)]
    triangle = triangularise(predictors[[*others, first, first + 1], None, :])[-2:, -2:, 0]
    _, singular, axes = np.linalg.svd(triangle)
    return np.sqrt(predictors.shape[1]) / np.maximum(singular, 1e-150), axes.T
