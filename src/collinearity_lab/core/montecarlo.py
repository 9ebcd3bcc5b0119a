"""Summaries across refits, each with its Monte Carlo error. Refits without a value are left out."""

import math
from typing import NamedTuple

import numpy as np
from scipy import special

from collinearity_lab.core import Array

SMALLEST_P = 1e-300


class Estimate(NamedTuple):
    value: float
    error: float


UNKNOWN = Estimate(math.nan, math.nan)


def present(values: Array) -> Array:
    return values[~np.isnan(values)]


def mean(values: Array) -> Estimate:
    values = present(values)
    if (count := len(values)) < 2:
        return UNKNOWN
    centre = float(values.sum()) / count
    if math.isinf(centre):
        return Estimate(centre, math.nan)
    deviations = values - centre
    return Estimate(centre, math.sqrt(deviations @ deviations / (count - 1) / count))


def root(square: Estimate) -> Estimate:
    """The square root, with its error by the delta method."""
    value = math.sqrt(square.value)
    return Estimate(value, square.error / (2 * value) if value else 0.0)


def rmse(errors: Array) -> Estimate:
    return root(mean(errors**2))


def covariance(first: Array, second: Array) -> Estimate:
    products = present((first - mean(first).value) * (second - mean(second).value))
    return mean(products * len(products) / max(len(products) - 1, 1))


def sd(values: Array) -> Estimate:
    return root(covariance(values, values))


def correlation(first: Array, second: Array) -> Estimate:
    """Its error comes from each refit's influence, so it does not assume normal estimates."""
    spreads = sd(first).value, sd(second).value
    if not min(spreads) > 0:
        return UNKNOWN
    u, v = (first - mean(first).value) / spreads[0], (second - mean(second).value) / spreads[1]
    value = float(np.clip(covariance(u, v).value, -1, 1))
    return Estimate(value, mean(u * v - value / 2 * (u**2 + v**2)).error)


def no_correlation_p_value(value: float, count: int) -> float:
    """Pearson's two-sided test. SMALLEST_P stands for "this or less", where floats run out."""
    p_value = special.betainc((count - 2) / 2, 0.5, (1 - value) * (1 + value))
    return float(np.maximum(p_value, SMALLEST_P))
