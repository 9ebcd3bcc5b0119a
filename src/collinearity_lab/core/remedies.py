"""Other estimators of the slopes, on the same datasets as least squares.

Each depends on a dataset only through the triangle of its QR factorisation, which the refit has made.
Coefficients have shape (3, refits). The intercept is never penalised.
"""

import math
from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array, draws, sampling
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import Simulation


def _with_intercept(triangle: Array, slope1: Array, slope2: Array) -> Array:
    ones, x1, x2, y = triangle[0]
    return np.array([(y - x1 * slope1 - x2 * slope2) / ones, slope1, slope2])


def without_x2(triangle: Array) -> Array:
    slope = triangle[1, 3] / triangle[1, 1]
    return _with_intercept(triangle, slope, np.zeros_like(slope))


def covers_without_x2(simulation: Simulation) -> Array:
    """1 where the short model's own 95% interval holds the true β₁, else 0."""
    triangle, population, freedom = simulation.fits.triangle, simulation.population, simulation.n - 2
    if population.sigma == 0 and population.beta2 * population.unshared == 0:
        return np.full(simulation.refits, np.nan)  # a perfect fit has no interval
    standard_error = np.hypot(triangle[2, 3], triangle[3, 3]) / math.sqrt(freedom) / triangle[1, 1]
    error = without_x2(triangle)[1] - population.beta1
    return (np.abs(error) <= sampling.critical_t(freedom) * standard_error).astype(float)


@dataclass(frozen=True)
class Components:
    """The two principal components of the centred, unit-length predictors: (x₁ ± x₂)/√2."""

    triangle: Array
    lengths: Array
    sign: Array  # of each dataset's correlation
    eigenvalues: Array  # 1 + |r| and 1 − |r|
    moments: Array  # each component's product with y, times √2

    @staticmethod
    def of(triangle: Array) -> "Components":
        shared, own = triangle[1, 2], triangle[2, 2]
        length2 = np.hypot(shared, own)
        sign, size = np.where(shared < 0, -1, 1), np.abs(shared) / length2
        gap = (own / length2) ** 2 / (1 + size)  # 1 − |r|, without cancellation
        along, across = triangle[1, 3], sign * triangle[2, 3] * own / length2
        moments = np.array([along * (1 + size) + across, along * gap - across])
        return Components(triangle, np.array([triangle[1, 1], length2]), sign, np.array([1 + size, gap]), moments)

    def ridge(self, penalty: Array | float) -> Array:
        """Minimises RSS + penalty·Σ(lengthⱼ·βⱼ)². Without a penalty, an exact dependency leaves NaN."""
        divisors = self.eigenvalues + penalty
        return self._coefficients(*self.moments / np.where(divisors > 0, divisors, np.nan))

    def first_only(self) -> Array:
        return self._coefficients(self.moments[0] / self.eigenvalues[0], 0)

    def _coefficients(self, first: Array, second: Array | float) -> Array:
        slopes = np.array([first + second, self.sign * (first - second)]) / (2 * self.lengths)
        return _with_intercept(self.triangle, *slopes)


def with_more_rows(population: Correlated, n: int, refits: int, seed: int) -> Simulation:
    """Least squares on datasets of any size n, each stood in for by four rows with the same law."""
    ones, *normals = draws.compressed(seed, n, refits)
    batch = population.datasets(np.array(normals), ones)
    return Simulation(population, n, seed, sampling.fit(population, batch, "qr"))
