"""Many seeded datasets from one population, each refitted on all its rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from collinearity_lab.core import Array, draws
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.solvers import SOLVERS, Fits
from collinearity_lab.progress import Progress, unwatched

LEVEL = 0.95


def critical_t(degrees_of_freedom: float) -> float:
    """Half the width of a 95% interval, in standard errors."""
    return float(special.stdtrit(degrees_of_freedom, (1 + LEVEL) / 2))


@dataclass(frozen=True)
class Simulation:
    """Arrays have one entry for each refit, NaN where it failed or the quantity is not identifiable."""

    population: Correlated
    n: int
    seed: int
    fits: Fits

    @property
    def refits(self) -> int:
        return len(self.fits.failed)

    @property
    def failed_refits(self) -> int:
        return int(self.fits.failed.sum())

    @cached_property
    def coefficients(self) -> Array:
        """Shape (refits, 3): intercept, β̂₁, β̂₂."""
        coefficients = self.fits.coefficients.T.copy()
        if not self.population.identified:
            coefficients[:, 1:] = np.nan
        return coefficients

    def dataset(self, refit: int) -> tuple[Array, Array]:
        """X, with its column of ones, and y."""
        if not 0 <= refit < self.refits:
            raise IndexError(f"dataset {refit}: must be from 0 to {self.refits - 1}")
        columns = self.population.datasets(draws.one_dataset(self.seed, self.n, refit))[:, 0]
        return columns[:-1].T, columns[-1]

    def combination(self, sign: int) -> Array:
        """β̂₁ + sign·β̂₂."""
        if self.population.identified or sign == self.population.sign:
            return self.fits.coefficients[1] + sign * self.fits.coefficients[2]
        return np.full(self.refits, np.nan)

    @property
    def df_residual(self) -> int:
        return self.n - 2 - self.population.identified

    @cached_property
    def residual_se(self) -> Array:
        return np.sqrt(self.fits.rss / self.df_residual)

    @cached_property
    def explained(self) -> Array:
        """The sum of squares that the predictors explain."""
        return self.fits.triangle[1, 3] ** 2 + self.fits.triangle[2, 3] ** 2

    @property
    def r_squared(self) -> Array:
        population = self.population
        constant_y = not (population.sigma or signal_variance(population))
        total = self.explained + self.fits.rss
        return self.explained / np.where(constant_y | (total == 0), np.nan, total)

    @property
    def vif(self) -> Array:
        """Of each refit's own predictors."""
        if not self.population.identified:
            return np.full(self.refits, np.inf)
        return 1 + (self.fits.triangle[1, 2] / self.fits.triangle[2, 2]) ** 2

    def standard_error(self, weight1: float, weight2: float) -> Array:
        """Each refit's own standard error for weight1·β̂₁ + weight2·β̂₂."""
        triangle = self.fits.triangle
        first = weight1 / triangle[1, 1]
        if self.population.identified:
            return self.residual_se * np.hypot(first, (weight2 - triangle[1, 2] * first) / triangle[2, 2])
        estimable = weight2 == self.population.sign * weight1
        return self.residual_se * np.abs(first) * (1 if estimable else np.nan)

    def covers(self, weight1: float, weight2: float) -> Array:
        """1 where the 95% interval of the combination holds the truth, else 0. Undefined without noise."""
        errors = np.array([0, weight1, weight2]) @ (self.fits.coefficients - self.population.beta[:, None])
        reach = critical_t(self.df_residual) * self.standard_error(weight1, weight2)
        return self._event(np.abs(errors) <= reach, np.isnan(reach))

    def only_f_significant(self) -> Array:
        """1 where the F test finds an effect at 5% and neither t test does."""
        limit = critical_t(self.df_residual)
        _, beta1, beta2 = self.coefficients.T
        neither = (abs(beta1) <= limit * self.standard_error(1, 0)) & (abs(beta2) <= limit * self.standard_error(0, 1))
        jointly = self.explained / 2 > special.fdtri(2, self.df_residual, LEVEL) * self.residual_se**2
        return self._event(jointly & neither, np.isnan(beta1))

    def wrong_sign(self) -> Array:
        """1 where β̂₂ and β₂ have opposite signs. Zero has no opposite."""
        estimates, truth = self.coefficients[:, 2], self.population.beta2
        return np.where(np.isnan(estimates) | (truth == 0), np.nan, estimates * np.sign(truth) < 0)

    def _event(self, happened: Array, undefined: Array) -> Array:
        return np.where(undefined | (self.population.sigma == 0), np.nan, happened)


def signal_variance(population: Correlated, slopes: Array | None = None) -> Array:
    """The variance of b₁x₁ + b₂x₂, for the true slopes unless others are given. Nothing cancels."""
    b1, b2 = population.beta[1:] if slopes is None else slopes
    return (b1 + population.rho * b2) ** 2 + population.unshared * b2**2


def prediction_error(population: Correlated, coefficients: Array) -> Array:
    """Each fit's expected squared error on a new case from the same population."""
    errors = coefficients - population.beta[:, None]
    return population.sigma**2 + errors[0] ** 2 + signal_variance(population, errors[1:])


def simulate(
    populations: Sequence[Correlated], n: int, refits: int, solver: str, seed: int, progress: Progress = unwatched
) -> list[Simulation]:
    """Refits every population on the same draws."""
    parts: list[list[Fits]] = [[] for _ in populations]
    for normals in draws.blocks(seed, n, refits, progress=progress):
        for population, fits in zip(populations, parts, strict=True):
            fits.append(fit(population, population.datasets(normals), solver))
            if len(fits) > 64:  # thousands of tiny arrays would outweigh their contents
                fits[:] = [Fits.join(fits)]
    return [
        Simulation(population, n, seed, Fits.join(fits)) for population, fits in zip(populations, parts, strict=True)
    ]


def fit(population: Correlated, batch: Array, solver: str) -> Fits:
    """At |ρ| = 1 the solver fits y on x₁ alone: one of the many solutions, with β̂₂ = 0."""
    if population.identified:
        return SOLVERS[solver].fit(batch)
    reduced = SOLVERS[solver].fit(batch[[0, 1, 3]])
    copy_of_x1 = math.copysign(1, population.rho) * reduced.triangle[:, 1]
    triangle = np.insert(np.insert(reduced.triangle, 2, copy_of_x1, axis=1), 2, 0, axis=0)
    return Fits(np.insert(reduced.coefficients, 2, 0, axis=0), triangle)
