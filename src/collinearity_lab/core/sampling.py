"""Many seeded datasets from one population, each refitted on all its rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, draws
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.ols import Ols
from collinearity_lab.core.solvers import SOLVERS, Fits
from collinearity_lab.progress import Progress, unwatched


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """Arrays have one entry for each refit, NaN where it failed or the quantity is not identifiable.

    Where a method takes `weights`, they stand for a combination of the slopes, from the first on: 1, −1 is β₁ − β₂.
    """

    population: Correlated
    n: int
    seed: int
    fits: Fits  # of all the columns; where some are dependent, one of the many solutions

    def __repr__(self) -> str:
        return f"<Simulation: {self.refits:,} refits of {self.n:,} rows at rho={self.population.rho}>"

    @property
    def refits(self) -> int:
        return len(self.fits.failed)

    @property
    def failed_refits(self) -> int:
        return int(self.fits.failed.sum())

    @cached_property
    def coefficients(self) -> Array:
        """One row for each refit: the intercept, then the slopes."""
        coefficients = self.fits.coefficients.T.copy()
        if not self.population.is_identified:
            coefficients[:, 1:] = np.nan
        return coefficients

    @cached_property
    def ols(self) -> Ols:
        """The fits of the independent columns."""
        rank = self.population.rank
        kept = [*range(rank), -1]
        return Ols.of_triangle(self.n, self.fits.coefficients[:rank], self.fits.triangle[kept][:, kept])

    def dataset(self, refit: int) -> tuple[Array, Array]:
        """X, with its column of ones, and y."""
        if not 0 <= refit < self.refits:
            raise IndexError(f"dataset {refit}: must be from 0 to {self.refits - 1}")
        normals = draws.one_dataset(self.seed, self.n, self.population.streams, refit)
        columns = self.population.datasets(normals)[:, 0]
        return columns[:-1].T, columns[-1]

    def estimates(self, *weights: float) -> Array:
        return self._on_coefficients(weights) @ self.fits.coefficients

    def errors(self, *weights: float) -> Array:
        return self._on_coefficients(weights) @ (self.fits.coefficients - self.population.beta[:, None])

    def combination(self, sign: int) -> Array:
        """β̂₁ + sign·β̂₂."""
        return self.estimates(1, sign)

    @property
    def residual_se(self) -> Array:
        return self.ols.residual_se

    @property
    def r_squared(self) -> Array:
        population = self.population
        y_varies = population.sigma or population.signal_variance(population.beta[1:])
        return self.ols.r_squared if y_varies else np.full(self.refits, np.nan)

    @property
    def vif(self) -> Array:
        """One row for each slope, from each refit's own predictors."""
        if not self.population.is_identified:
            return np.full((len(self.population.slopes), self.refits), np.inf)
        centred, inverse = self.fits.triangle[1:-1, 1:-1], self.ols.inverse[1:, 1:]
        return (centred**2).sum(axis=0) * (inverse**2).sum(axis=1)

    def standard_error(self, *weights: float) -> Array:
        return self.ols.standard_error(self._on_coefficients(weights)[: self.ols.rank])

    def covers(self, *weights: float) -> Array:
        """1 where the 95% interval holds the truth, else 0. Undefined without noise."""
        margin = self.ols.critical_t * self.standard_error(*weights)
        return self._event(np.abs(self.errors(*weights)) <= margin, undefined=np.isnan(margin))

    def only_f_significant(self) -> Array:
        """1 where the F test finds an effect at 5% and no t test does."""
        ols = self.ols
        no_t = (np.abs(ols.coefficients) <= ols.critical_t * ols.standard_errors)[1:].all(axis=0)
        return self._event(ols.is_f_significant() & no_t, undefined=np.isnan(self.coefficients[:, 1]))

    def wrong_sign(self, column: int) -> Array:
        """1 where a coefficient and its true value have opposite signs. Zero has no opposite."""
        estimates, truth = self.coefficients[:, column], self.population.beta[column]
        return np.where(np.isnan(estimates) | (truth == 0), np.nan, estimates * np.sign(truth) < 0)

    def _on_coefficients(self, weights: Sequence[float]) -> Array:
        """Weights for all the coefficients. They are NaN if the combination is not estimable."""
        full = np.zeros(len(self.population.beta))
        full[1 : 1 + len(weights)] = weights
        return full if self.population.is_estimable(full) else full * np.nan

    def _event(self, happened: Array, undefined: Array) -> Array:
        return np.where(undefined | (self.population.sigma == 0), np.nan, happened)


def simulate(
    populations: Sequence[Correlated], n: int, refits: int, solver: str, seed: int, progress: Progress = unwatched
) -> list[Simulation]:
    """Refits every population on the same draws. They must have the same number of predictors."""
    parts: list[list[Fits]] = [[] for _ in populations]
    for normals in draws.blocks(seed, n, refits, populations[0].streams, progress):
        for population, fits in zip(populations, parts, strict=True):
            fits.append(fit_batch(population, population.datasets(normals), solver))
            if len(fits) > 64:  # thousands of tiny arrays would outweigh their contents
                fits[:] = [Fits.join(fits)]
    return [
        Simulation(population, n, seed, Fits.join(fits)) for population, fits in zip(populations, parts, strict=True)
    ]


def simulate_any_size(population: Correlated, n: int, refits: int, seed: int) -> Simulation:
    """For an n too large to draw: a few rows with the same law stand in for each dataset."""
    ones, *normals = draws.triangles(seed, n, refits, population.streams)
    return Simulation(population, n, seed, fit_batch(population, population.datasets(np.array(normals), ones), "qr"))


def fit_batch(population: Correlated, batch: Array, solver: str) -> Fits:
    """The solver sees only the independent columns. The others get a coefficient of 0."""
    if population.is_identified:
        return SOLVERS[solver].fit(batch)
    rank, size = population.rank, len(batch)
    kept = [*range(rank), size - 1]
    reduced = SOLVERS[solver].fit(batch[kept])
    coefficients = np.zeros((size - 1, batch.shape[1]))
    coefficients[:rank] = reduced.coefficients
    triangle = np.zeros((size, size, batch.shape[1]))
    triangle[kept, :-1] = np.einsum("ikd,kj->ijd", reduced.triangle[:, :-1], population.in_independent_columns)
    triangle[kept, -1] = reduced.triangle[:, -1]
    return Fits(coefficients, triangle)
