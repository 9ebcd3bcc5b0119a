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


def _rounding(values: Array) -> Array:
    """Half of each value's last digit."""
    return 0.5001 * 10.0 ** -_decimals(values)


def _tolerance(rows: Array, spread: Array) -> Array:
    """More than each cell's own rounding, since the data may have been rounded after the statistic was taken."""
    return np.fmax(_rounding(rows), 1e-3 * spread)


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


def _agrees(rows: Array, statistics: Array, tolerance: Array) -> Array:
    return (np.abs(rows - statistics[:, None]) <= tolerance).any(axis=0)


def _own_share(values: Array) -> Array:
    """Of each column's spread, what its closest earlier column leaves open. Twins that agree are one coincidence."""
    centred = np.ma.masked_invalid(values[-200:]).anom(axis=0).filled(0)
    closest = np.triu(np.atleast_2d(np.nan_to_num(np.corrcoef(centred.T)) ** 2), 1).max(axis=0)
    return np.sqrt(1 - closest)


def digits(rows: Array, above: Array, every_cell: bool = False, counts_picked: bool = True) -> Array:
    """For each row. NaN unless most of its cells, or every one, agree with a statistic to their last digit."""
    data = np.ma.masked_invalid(above)
    count, mean, sd = data.count(axis=0), data.mean(axis=0), data.std(axis=0, ddof=1)
    computed = np.ma.array([mean, sd, data.std(axis=0), sd / np.sqrt(count)]).filled(np.nan)
    scaled_up = np.ma.array([data.sum(axis=0), sd**2]).filled(np.nan)
    # A row of data can equal these, so they raise a doubt but prove nothing.
    picked = np.ma.array([data.min(axis=0), data.max(axis=0), np.ma.median(data, axis=0), count]).filled(np.nan)
    centre, spread, *_ = computed
    # Rounding the data cannot move a statistic, other than a total or a variance, by more than it moves them.
    moved = _rounding(above[-LONGEST_GROUP:]).min(axis=0)
    tolerance = _tolerance(rows, spread)
    strict = np.fmax(_rounding(rows), np.fmin(tolerance, moved))
    is_computed = _agrees(rows, scaled_up, tolerance) | _agrees(rows, computed, strict)
    is_picked = _agrees(rows, picked, strict)
    room = np.fmax(spread * _own_share(above), np.abs(rows - centre))
    in_cell = np.clip(np.log10(room / tolerance) - 1, 0, 3)
    agrees = is_computed | is_picked
    is_statistic = (agrees | np.isnan(rows)).all(axis=1) if every_cell else mostly(agrees, rows)
    return np.where(is_statistic, np.where(agrees if counts_picked else is_computed, in_cell, 0).sum(axis=1), np.nan)
