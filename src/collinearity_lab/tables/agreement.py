"""How well rows agree with statistics of other rows: in how many digits, beyond what chance would give."""

import numpy as np

from collinearity_lab.core import Array

LONGEST_FOOTER = 20
LONGEST_GROUP = 2000  # above a subtotal


def _decimals(values: Array) -> Array:
    """How many each was written with, as far as the number shows."""
    exponents = np.floor(np.log10(np.abs(np.where(np.nan_to_num(values) == 0, 1, values))))
    leading = values / 10.0**exponents
    later_digits = np.sum([np.abs(leading - leading.round(places)) > 1e-13 for places in range(13)], axis=0)
    return np.maximum(later_digits - exponents, 0)


def _tolerance(rows: Array, spread: Array) -> Array:
    """Half of each cell's last digit; or more, since the data may have been rounded after the statistic was taken."""
    return np.fmax(0.5001 * 10.0 ** -_decimals(rows), 1e-3 * spread)


def has_more_decimals(column: Array, start: int) -> bool:
    """As a mean of whole numbers has."""
    return bool(_decimals(column[start:]).max() > _decimals(column[:start][-LONGEST_GROUP:]).max())


def likely_starts(values: Array) -> list[int]:
    """A quick look for where the last rows hold the total or the mean of all before."""
    first = max(len(values) - LONGEST_FOOTER, 3)
    total, count = np.nansum(values[:first], axis=0), np.count_nonzero(~np.isnan(values[:first]), axis=0)
    spread, starts = np.fmax.reduce(values[:first][:1000]) - np.fmin.reduce(values[:first][:1000]), []
    tolerances = _tolerance(values[first:], spread)
    for start in range(first, len(values)):
        block = values[start:]
        is_close = np.fmin(np.abs(block - total), np.abs(block - total / count)) <= tolerances[start - first :]
        if mostly(is_close, block).any():
            starts.append(start)
        total, count = total + np.nan_to_num(block[0]), count + ~np.isnan(block[0])
    return starts


def is_near(values: Array, statistics: Array) -> Array:
    return np.abs(values - statistics) < 1e-3 * np.abs(statistics)


def mostly(holds: Array, rows: Array) -> Array:
    return 2 * np.count_nonzero(holds, axis=1) > np.count_nonzero(~np.isnan(rows), axis=1)


def digits(rows: Array, above: Array, every_cell: bool = False, counts_picked: bool = True) -> Array:
    """For each row. NaN unless most of its cells, or every one, agree with a statistic to their last digit."""
    data = np.ma.masked_invalid(above)
    count, mean, sd = data.count(axis=0), data.mean(axis=0), data.std(axis=0, ddof=1)
    computed = np.ma.array([data.sum(axis=0), mean, sd, data.std(axis=0), sd**2, sd / np.sqrt(count)]).filled(np.nan)
    # A row of data can equal these, so they raise a doubt but prove nothing.
    picked = np.ma.array([data.min(axis=0), data.max(axis=0), np.ma.median(data, axis=0), count]).filled(np.nan)
    tolerance = _tolerance(rows, computed[2])
    is_computed, is_picked = ((np.abs(rows - each[:, None]) <= tolerance).any(axis=0) for each in (computed, picked))
    in_cell = np.clip(np.log10(np.fmax(computed[2], np.abs(rows - computed[1])) / tolerance) - 1, 0, 3)
    agrees = is_computed | is_picked
    is_statistic = (agrees | np.isnan(rows)).all(axis=1) if every_cell else mostly(agrees, rows)
    return np.where(is_statistic, np.where(agrees if counts_picked else is_computed, in_cell, 0).sum(axis=1), np.nan)
