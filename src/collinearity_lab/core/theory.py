"""Closed forms for p equally correlated predictors, with X redrawn at each refit. NaN means not identifiable."""

import math
from fractions import Fraction
from typing import TypeVar

from collinearity_lab.core import Array
from collinearity_lab.core.designs import Correlated

Real = TypeVar("Real", float, Fraction)


def vif(population: Correlated) -> float:
    """The same for every predictor."""
    return _vif(population.rho, len(population.slopes)) if population.is_identified else math.inf


def _vif(rho: Real, p: int) -> Real:
    if p == 1:  # a lone predictor has nothing to be correlated with
        return type(rho)(1)
    return (1 + (p - 2) * rho) / ((1 - rho) * (1 + (p - 1) * rho))


def kappa(population: Correlated) -> float:
    """XᵀX/n has the eigenvalues 1 for the intercept, 1 + (p − 1)ρ, and p − 1 times 1 − ρ."""
    if not population.is_identified:
        return math.inf
    rho, others = population.rho, len(population.slopes) - 1
    eigenvalues = [1, 1 + others * rho, *[1 - rho] * others]
    return math.sqrt(max(eigenvalues) / min(eigenvalues))


def r_squared(population: Correlated) -> float:
    signal = float(population.signal_variance(population.beta[1:]))
    total = signal + population.sigma**2
    return signal / total if total else math.nan


def wishart_divisor(population: Correlated, n: int) -> int:
    """What stands for n in the variances: n − 4 for two predictors, and n − 3 when they are really one.

    With so few rows that it is not positive, the variances are infinite.
    """
    return n - population.rank - 1


def sd_slope(population: Correlated, n: int) -> float:
    if not population.is_identified:
        return math.nan
    divisor = wishart_divisor(population, n)
    return population.sigma * math.sqrt(vif(population) / divisor) if divisor > 0 else math.inf


def slope_scale(population: Correlated, n: int) -> float:
    """A slope's error is this multiple of a t variable with n − p degrees of freedom."""
    if not population.is_identified:
        return math.nan
    return population.sigma * math.sqrt(vif(population) / (n - len(population.slopes)))


def t_shape(freedom: int, t: Array) -> Array:
    """Student's density, as a share of its peak."""
    return (1 + t**2 / freedom) ** (-(freedom + 1) / 2)


def t_peak(freedom: int) -> float:
    return math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)


def prediction_error(population: Correlated, n: int) -> float:
    """The mean squared error on a new case from the same population."""
    divisor = wishart_divisor(population, n)
    return population.sigma**2 * (1 + 1 / n) * (n - 2) / divisor if divisor > 0 else math.inf


def n_to_restore(population: Correlated, n: int) -> float:
    """The n at which a slope is as precise as it would be with ρ = 0 and the present n."""
    if not population.is_identified:
        return math.inf
    divisor = wishart_divisor(population, n)
    as_typed = Fraction(str(population.rho))  # in floats, a product that is just whole could be rounded up
    return n - divisor + math.ceil(divisor * _vif(as_typed, len(population.slopes)))
