"""Summaries across refits, with their Monte Carlo errors.

No error here has a formula of its own. Each summary is written in terms of an average E, and a refit's influence is
how fast the summary moves as that refit gains weight in E.
"""

from typing import NamedTuple

import numpy as np

STEP = 1e-5


class Estimate(NamedTuple):
    value: float
    error: float


def mean(values):
    return Estimate(np.mean(values), np.std(values, ddof=1) / np.sqrt(len(values)))


def root_mean_square(values):
    return _with_error(lambda E: np.sqrt(E(values**2)))


def covariance(first, second):
    return _with_error(lambda E: _covariance(E, first, second))


def sd(values):
    return _with_error(lambda E: _sd(E, values))


def correlation(first, second):
    value, error = _with_error(lambda E: _covariance(E, first, second) / (_sd(E, first) * _sd(E, second)))
    # The lab standardises by SDs that divide by refits − 1, which shrinks every influence by this factor.
    return Estimate(value, error * (len(first) - 1) / len(first))


def as_columns(key, estimates):
    """The two columns that a table gives to one simulated quantity."""
    return {key: [value for value, _ in estimates], f"{key}_mc_error": [error for _, error in estimates]}


def _covariance(E, first, second):
    first, second = first - first.mean(), second - second.mean()
    return (E(first * second) - E(first) * E(second)) * len(first) / (len(first) - 1)


def _sd(E, values):
    return np.sqrt(abs(_covariance(E, values, values)))  # rounding can take a variance of 0 just below it


def _with_error(summary):
    def tilted(step):
        return summary(lambda values: (1 - step) * values.mean() + step * values)

    influences = (tilted(STEP) - tilted(-STEP)) / (2 * STEP)
    return Estimate(summary(np.mean), mean(influences).error)
