"""The closed forms that are about a population of exactly two predictors. NaN means not identifiable."""

import math

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.ols import LEVEL
from collinearity_lab.core.theory import sd_slope, wishart_divisor


def stable_sign(population: Correlated) -> int:
    """β₁ + sign·β₂ is the combination that correlation spares."""
    return -1 if population.rho < 0 else 1


def sd_combination(population: Correlated, n: int, sign: int) -> float:
    """The SD of β̂₁ + sign·β̂₂."""
    spread = (1 + sign * population.rho) * wishart_divisor(population, n)
    return population.sigma * math.sqrt(2 / spread) if spread else math.nan


def combination_scale(population: Correlated, n: int, sign: int) -> float:
    """The error of β̂₁ + sign·β̂₂ is this multiple of a t variable."""
    divisor = wishart_divisor(population, n)
    return sd_combination(population, n, sign) * math.sqrt(divisor / (divisor + 2))


def slope_covariance(population: Correlated, n: int) -> float:
    return 0.0 - population.rho * sd_slope(population, n) ** 2  # never −0.0


def ellipse_axes(population: Correlated, n: int) -> Array:
    """The half-axes, as columns, of the ellipse that holds 95% of (β̂₁, β̂₂), which is bivariate t."""
    freedom = n - 2
    radius = population.sigma * math.sqrt((1 - LEVEL) ** (-2 / freedom) - 1)
    along_sum, along_difference = 1 / np.sqrt([2 * (1 + population.rho), 2 * (1 - population.rho)])
    return radius * np.array([[along_sum, along_difference], [along_sum, -along_difference]])


def sd_prediction(population: Correlated, n: int, x1: float, x2: float) -> float:
    """The SD of the fitted mean at a case. The errors of the intercept, the sum and the difference are uncorrelated."""
    variance = (n - 2) / (n * wishart_divisor(population, n)) * population.sigma**2
    for sign in (1, -1):
        if weight := (x1 + sign * x2) / 2:
            variance += (weight * sd_combination(population, n, sign)) ** 2
    return math.sqrt(variance)


def sd_fitted(population: Correlated, n: int, sign: int) -> float:
    """At (x₁, x₂) = (1, sign)."""
    return sd_prediction(population, n, 1, sign)


def bias_without_x2(population: Correlated) -> float:
    _, beta2 = population.slopes
    return population.rho * beta2 + 0.0  # adding zero turns −0.0 into 0.0


def sd_without_x2(population: Correlated, n: int) -> float:
    _, beta2 = population.slopes
    unshared = (1 - population.rho) * (1 + population.rho)
    return math.sqrt((population.sigma**2 + beta2**2 * unshared) / (n - 3))


def rmse_without_x2(population: Correlated, n: int) -> float:
    return math.hypot(bias_without_x2(population), sd_without_x2(population, n))


def crossover(population: Correlated, n: int) -> float:
    """The |ρ| above which dropping x₂ always gives β̂₁ the smaller RMSE: 0 if everywhere, 1 if nowhere."""
    _, beta2 = population.slopes
    noise, effect = population.sigma**2, beta2**2
    if noise == 0:
        return 1.0
    # The two mean squared errors are equal at the roots of a·u² − b·u + c, where u = 1 − ρ².
    a, b, c = effect * (n - 4) / (n - 3), effect + noise / (n - 3), noise / (n - 4)
    discriminant = 1 - 4 * (a / b) * (c / b) if b else -1
    if discriminant < 0:
        return 0.0
    return math.sqrt(max(1 - 2 * (c / b) / (1 + math.sqrt(discriminant)), 0))
