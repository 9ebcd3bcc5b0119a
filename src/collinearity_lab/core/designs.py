"""Populations: each turns standard normals into a batch of datasets [X y]."""

import math
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from collinearity_lab.core import Array

INTERCEPT = 0.5


class Design(Protocol):
    streams: ClassVar[int]  # normals needed for one row
    has_intercept: ClassVar[bool]

    @property
    def sigma(self) -> float: ...

    @property
    def beta(self) -> Array: ...

    def datasets(self, normals: Array) -> Array: ...


@dataclass(frozen=True)
class Correlated:
    """An intercept and two standard normal predictors with correlation ρ."""

    rho: float
    sigma: float
    beta1: float
    beta2: float
    streams: ClassVar = 3
    has_intercept: ClassVar = True

    @property
    def beta(self) -> Array:
        return np.array([INTERCEPT, self.beta1, self.beta2])

    @property
    def unshared(self) -> float:
        """1 − ρ², written so that it keeps its digits next to |ρ| = 1."""
        return (1 - self.rho) * (1 + self.rho)

    @property
    def identified(self) -> bool:
        return abs(self.rho) < 1

    @property
    def sign(self) -> int:
        """β₁ + sign·β₂ is the combination that correlation spares."""
        return -1 if self.rho < 0 else 1

    def datasets(self, normals: Array, ones: Array | float = 1.0) -> Array:
        z1, z2, noise = normals
        batch = np.empty((4, *z1.shape))
        scratch, x1, x2, y = batch  # in place, since this is the inner loop of every slider
        x1[...] = z1
        np.multiply(z1, self.rho, out=x2)
        x2 += np.multiply(z2, math.sqrt(self.unshared), out=scratch)
        np.multiply(noise, self.sigma, out=y)
        y += np.multiply(x1, self.beta1, out=scratch)
        y += np.multiply(x2, self.beta2, out=scratch)
        y += INTERCEPT * ones
        batch[0] = ones
        return batch


@dataclass(frozen=True)
class Pair:
    """No intercept, x₁ ~ N(1, 1), and x₂ = 2x₁ + δ; without δ, an independent x₂ ~ N(2, variance 0.01)."""

    delta_sd: float | None
    sigma: float
    beta1: float
    beta2: float
    streams: ClassVar = 3
    has_intercept: ClassVar = False

    @property
    def beta(self) -> Array:
        return np.array([self.beta1, self.beta2])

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
    beta1: float
    beta2: float
    streams: ClassVar = 4
    has_intercept: ClassVar = True

    @property
    def beta(self) -> Array:
        return np.array([INTERCEPT, self.beta1, self.beta2, 1.0])

    def datasets(self, normals: Array) -> Array:
        x1, x2, noise, z3 = normals
        return _with_response(self, [np.ones_like(x1), x1, x2, x1 + x2 + self.delta_sd * z3], noise)


def _with_response(design: Design, columns: list[Array], noise: Array) -> Array:
    signal = sum(weight * column for weight, column in zip(design.beta, columns, strict=True))
    return np.stack([*columns, signal + design.sigma * noise])
