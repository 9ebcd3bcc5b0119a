"""Summaries across refits, each with its Monte Carlo error. Refits without a value are left out.

The refits lie along the last axis. With more axes, an estimate holds arrays in place of numbers.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from collinearity_lab.core import Array

SMALLEST_P = 1e-300


class Estimate(NamedTuple):
    value: Any
    error: Any


UNKNOWN = Estimate(math.nan, math.nan)


class _Centred(NamedTuple):
    centre: Any
    deviations: Array  # NaN where a refit has no value
    count: Any  # NaN if it is too small to give an error


def _centred(values: Array) -> _Centred:
    total, count = values.sum(axis=-1), float(values.shape[-1] if values.shape[-1] > 1 else math.nan)
    if np.isnan(total).any():
        known = (~np.isnan(values)).sum(axis=-1)
        total, count = np.nansum(values, axis=-1), np.where(known > 1, known, np.nan)  # type: ignore[assignment]
    centre = total / count
    finite_centre = np.where(np.isinf(centre), np.nan, centre)  # around ∞ there is no spread to speak of
    return _Centred(centre, values - finite_centre[..., None], count)


def mean(values: Array) -> Estimate:
    centre, deviations, count = _centred(values)
    squares = np.vecdot(deviations, deviations)
    if np.isnan(squares).any():
        squares = np.where(np.isfinite(centre), np.nansum(deviations**2, axis=-1), np.nan)
    return Estimate(centre, np.sqrt(squares / (count * (count - 1))))


def root(square: Estimate) -> Estimate:
    """The square root, with its error by the delta method. A value of 0 has an error of 0."""
    value = np.sqrt(square.value)
    return Estimate(value, square.error / (2 * np.where(value == 0, np.inf, value)))


def rmse(errors: Array) -> Estimate:
    return root(mean(errors**2))


def _covariance(first: _Centred, second: _Centred) -> Estimate:
    value, error = mean(first.deviations * second.deviations)
    unbiased = first.count / (first.count - 1)
    return Estimate(value * unbiased, error * unbiased)


def covariance(first: Array, second: Array) -> Estimate:
    return _covariance(_centred(first), _centred(second))


def sd(values: Array) -> Estimate:
    centred = _centred(values)
    return root(_covariance(centred, centred))


def correlation(first: Array, second: Array) -> Estimate:
    """Its error comes from each refit's influence, so it does not assume normal estimates."""
    u, v = _standardised(first), _standardised(second)
    value = np.clip(covariance(u, v).value, -1, 1)
    return Estimate(value, mean(u * v - np.expand_dims(value, -1) / 2 * (u**2 + v**2)).error)


def _standardised(values: Array) -> Array:
    centred = _centred(values)
    spread = np.sqrt(_covariance(centred, centred).value)
    return centred.deviations / np.where(spread > 0, spread, np.nan)[..., None]


def no_correlation_p_value(value: Array, count: int) -> Array:
    """Pearson's two-sided test. SMALLEST_P stands for "this or less", where floats run out."""
    return np.maximum(special.betainc((count - 2) / 2, 0.5, (1 - value) * (1 + value)), SMALLEST_P)
