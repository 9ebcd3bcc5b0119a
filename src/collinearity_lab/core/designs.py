"""Populations: each turns standard normals into a batch of datasets [X y]."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Protocol

import numpy as np

from collinearity_lab.core import Array

INTERCEPT = 0.5


class Design(Protocol):
    first_slope: ClassVar[int]  # its place among the coefficients: 1 after an intercept, else 0

    @property
    def streams(self) -> int:
        """The normals needed for one row."""

    @property
    def sigma(self) -> float: ...

    @property
    def beta(self) -> Array: ...

    def datasets(self, normals: Array) -> Array: ...


@dataclass(frozen=True)
class Correlated:
    """An intercept and any number of standard normal predictors, every pair with correlation ρ."""

    rho: float
    sigma: float
    slopes: tuple[float, ...]
    first_slope: ClassVar = 1

    def __post_init__(self) -> None:
        if not (abs(self.rho) <= 1 and 1 + (len(self.slopes) - 1) * self.rho >= 0):
            raise ValueError(f"{len(self.slopes)} predictors cannot all have correlation {self.rho}")

    @property
    def streams(self) -> int:
        return len(self.slopes) + 1

    @cached_property
    def beta(self) -> Array:
        return np.array([INTERCEPT, *self.slopes])

    @cached_property
    def loadings(self) -> Array:
        """The L in x = Lz: the Cholesky factor of the correlations, written to keep its digits next to |ρ| = 1."""
        rho, count = self.rho, len(self.slopes)
        loadings = np.zeros((count, count))
        for index in range(count):
            unexplained = (1 - rho) / (1 + (index - 1) * rho) if index else 1.0
            own = math.sqrt(unexplained * (1 + index * rho))
            loadings[index, index] = own
            loadings[index + 1 :, index] = rho * unexplained / own if own else 0
        return loadings

    @cached_property
    def rank(self) -> int:
        """Of X. Dependent columns come after all the independent ones."""
        return 1 + int(np.count_nonzero(self.loadings.diagonal()))

    @property
    def is_identified(self) -> bool:
        return self.rank == len(self.beta)

    @cached_property
    def in_independent_columns(self) -> Array:
        """Each column of X, as weights on the first `rank` of them."""
        weights, kept = np.eye(self.rank, len(self.beta)), self.rank - 1
        if not self.is_identified:
            weights[1:, self.rank :] = np.linalg.solve(self.loadings[:kept, :kept].T, self.loadings[kept:, :kept].T)
        return weights

    def is_estimable(self, weights: Array) -> bool:
        """Whether the data can determine weights·β."""
        if self.is_identified:
            return True
        implied = weights[: self.rank] @ self.in_independent_columns
        return np.allclose(implied, weights, rtol=0, atol=1e-12 * np.abs(weights).max())

    def signal_variance(self, slopes: Array) -> Array:
        """The variance of slopes·x. It is a sum of squares, so nothing cancels."""
        return ((self.loadings.T @ slopes) ** 2).sum(axis=0)

    def prediction_error(self, coefficients: Array) -> Array:
        """Each fit's expected squared error on a new case."""
        errors = coefficients - self.beta[:, None]
        return self.sigma**2 + errors[0] ** 2 + self.signal_variance(errors[1:])

    def datasets(self, normals: Array, ones: Array | float = 1.0) -> Array:
        *sources, noise = normals
        batch = np.empty((len(self.beta) + 1, *noise.shape))
        scratch, *predictors, y = batch  # in place, since this is the inner loop of every slider
        np.multiply(noise, self.sigma, out=y)
        for index, (x, slope) in enumerate(zip(predictors, self.slopes, strict=True)):
            np.multiply(sources[0], self.loadings[index, 0], out=x)
            for source in range(1, index + 1):
                x += np.multiply(sources[source], self.loadings[index, source], out=scratch)
            y += np.multiply(x, slope, out=scratch)
        y += INTERCEPT * ones
        batch[0] = ones
        return batch


@dataclass(frozen=True)
class Pair:
    """No intercept, x₁ ~ N(1, 1), and x₂ = 2x₁ + δ; without δ, an independent x₂ ~ N(2, variance 0.01)."""

    delta_sd: float | None
    sigma: float
    slopes: tuple[float, float]
    streams: ClassVar = 3
    first_slope: ClassVar = 0

    @property
    def beta(self) -> Array:
        return np.array(self.slopes)

    def datasets(self, normals: Array) -> Array:
        z1, z2, noise = normals
        x1 = 1 + z1
        x2 = 2 + 0.1 * z2 if self.delta_sd is None else 2 * x1 + self.delta_sd * z2
        return _with_response(self, [x1, x2], noise)


@dataclass(frozen=True)
class Triple:
    """An intercept, independent standard normal x₁ and x₂, and x₃ = x₁ + x₂ + δ with β₃ = 1."""

    delta_sd: float
    sigma: float
    slopes: tuple[float, float]
    streams: ClassVar = 4
    first_slope: ClassVar = 1

    @property
    def beta(self) -> Array:
        return np.array([INTERCEPT, *self.slopes, 1.0])

    def datasets(self, normals: Array) -> Array:
        x1, x2, noise, z3 = normals
        return _with_response(self, [np.ones_like(x1), x1, x2, x1 + x2 + self.delta_sd * z3], noise)


def _with_response(design: Design, columns: list[Array], noise: Array) -> Array:
    signal = sum(weight * column for weight, column in zip(design.beta, columns, strict=True))
    return np.stack([*columns, signal + design.sigma * noise])
