"""Closed forms for the ρ design, with X redrawn at each refit. NaN means not identifiable."""

import math

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import LEVEL, signal_variance


def vif(population: Correlated) -> float:
    return 1 / population.unshared if population.identified else math.inf


def kappa(population: Correlated) -> float:
    size = abs(population.rho)
    return math.sqrt((1 + size) / (1 - size)) if population.identified else math.inf


def r_squared(population: Correlated) -> float:
    signal = float(signal_variance(population))
    total = signal + population.sigma**2
    return signal / total if total else math.nan


def _wishart_divisor(population: Correlated, n: int) -> int:
    """n − 4, or n − 3 when the two predictors are really one."""
    return n - 3 - population.identified


def sd_slope(population: Correlated, n: int) -> float:
    """The SD of β̂₁, and of β̂₂."""
    return population.sigma * math.sqrt(vif(population) / (n - 4)) if population.identified else math.nan


def sd_combination(population: Correlated, n: int, sign: int) -> float:
    """The SD of β̂₁ + sign·β̂₂."""
    spread = (1 + sign * population.rho) * _wishart_divisor(population, n)
    return population.sigma * math.sqrt(2 / spread) if spread else math.nan


def slope_covariance(population: Correlated, n: int) -> float:
    return -population.rho * sd_slope(population, n) ** 2


def slope_scale(population: Correlated, n: int) -> float:
    """β̂₁ − β₁ is this multiple of a t variable with n − 2 degrees of freedom."""
    return sd_slope(population, n) * math.sqrt((n - 4) / (n - 2))


def slope_density(population: Correlated, n: int, errors: Array) -> Array:
    """The exact density of β̂₁ − β₁, and of β̂₂ − β₂."""
    freedom, scale = n - 2, slope_scale(population, n)
    peak = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    return peak / scale * (1 + (errors / scale) ** 2 / freedom) ** (-(freedom + 1) / 2)


def ellipse_axes(population: Correlated, n: int) -> Array:
    """The half-axes, as columns, of the ellipse that holds 95% of (β̂₁, β̂₂), which is bivariate t."""
    freedom = n - 2
    radius = population.sigma * math.sqrt((1 - LEVEL) ** (-2 / freedom) - 1)
    along_sum, along_difference = 1 / np.sqrt([2 * (1 + population.rho), 2 * (1 - population.rho)])
    return radius * np.array([[along_sum, along_difference], [along_sum, -along_difference]])


def prediction_error(population: Correlated, n: int) -> float:
    """The mean squared error on a new case from the same population."""
    return population.sigma**2 * (1 + 1 / n) * (n - 2) / _wishart_divisor(population, n)


def sd_fitted(population: Correlated, n: int, sign: int) -> float:
    """The SD of the fitted mean at (x₁, x₂) = (1, sign)."""
    from_centre = (n - 2) / (n * _wishart_divisor(population, n)) * population.sigma**2
    return math.sqrt(from_centre + sd_combination(population, n, sign) ** 2)


def bias_without_x2(population: Correlated) -> float:
    return population.rho * population.beta2


def sd_without_x2(population: Correlated, n: int) -> float:
    return math.sqrt((population.sigma**2 + population.beta2**2 * population.unshared) / (n - 3))


def rmse_without_x2(population: Correlated, n: int) -> float:
    return math.hypot(bias_without_x2(population), sd_without_x2(population, n))


def crossover(population: Correlated, n: int) -> float:
    """The |ρ| above which dropping x₂ always gives β̂₁ the smaller RMSE: 0 if everywhere, 1 if nowhere."""
    noise, effect = population.sigma**2, population.beta2**2
    if noise == 0:
        return 1.0
    # The two mean squared errors are equal at the roots of a·u² − b·u + c, where u = 1 − ρ².
    a, b, c = effect * (n - 4) / (n - 3), effect + noise / (n - 3), noise / (n - 4)
    discriminant = 1 - 4 * (a / b) * (c / b) if b else -1
    if discriminant < 0:
        return 0.0
    return math.sqrt(max(1 - 2 * (c / b) / (1 + math.sqrt(discriminant)), 0))


def n_to_restore(population: Correlated, n: int) -> float:
    """The n at which β̂₁ is as precise as it would be with ρ = 0 and the present n."""
    return 4 + math.ceil((n - 4) * vif(population)) if population.identified else math.inf
