"""Rows that are statistics of the others. They are known by arithmetic and by standing apart, never by their label.

The evidence for a row is the number of digits in which it agrees with a statistic, beyond what chance would give.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import Fault, InputError, Way
from collinearity_lab.tables import Reading
from collinearity_lab.tables.fields import Field

Array = NDArray[Any]

LONGEST_FOOTER = 20
LONGEST_GROUP = 2000  # above a subtotal
SURE, SUSPECT, SURE_IF_APART = 4, 2, 1.5  # digits of evidence


def find(fields: Sequence[Field], row_numbers: Array, reading: Reading) -> list[int]:
    """Their numbers. Raises InputError where a row may just as well be data."""
    numeric = [field.values for field in fields if field.is_numeric]
    if not numeric or len(row_numbers) < 4:
        return []
    rows = _Rows(fields, row_numbers, np.array(numeric).T)
    with np.errstate(all="ignore"):
        opening = [] if reading.first_row else rows.opening()
        return row_numbers[opening + ([] if reading.last_row else rows.closing(len(opening)))].tolist()


def ending_before(number: int) -> Way:
    return Way(f"The table ends before row {number}", "last_row", str(number - 1))


def starting_after(number: int) -> Way:
    return Way(f"The data start after row {number}", "first_row", str(number + 1))


@dataclass(frozen=True)
class _Rows:
    fields: Sequence[Field]
    numbers: Array
    values: Array  # of the numeric columns

    def opening(self) -> list[int]:
        """A first row that adds up all the others. One that alone has no ID may be the points possible."""
        first, others, number = self.values[:1], self.values[1:], self.numbers[0]
        is_total = _mostly(_is_near(first, np.nansum(others, axis=0)), first)[0]
        if is_total and _evidence(first, others, every_cell=True)[0] >= SURE:
            return [0]
        labels = (np.isnan(field.values) for field in self.fields if field.why_left_out)
        if (is_total and len(others) > 5) or any(is_gap[0] and not is_gap[1:].any() for is_gap in labels):
            ways = starting_after(number), Way("It is data", "first_row", str(number))
            raise InputError(Fault("this may be data, or a row about the others", f"row {number}", ways=ways))
        return []

    def closing(self, start: int) -> list[int]:
        """What looks like a subtotal may be the start of the footer, which goes on with an SD."""
        rows, subtotals = np.arange(start, len(self.numbers)), self.subtotals(start)
        if subtotals and not len(self.footer(rows, asks=False)):
            footer = self.footer(np.setdiff1d(rows, subtotals), asks=len(subtotals) > 1)
            if len(footer) or len(subtotals) > 1:
                return [*subtotals, *footer]
        return [*subtotals, *self.footer(rows)]

    def subtotals(self, start: int) -> list[int]:
        """Rows that hold the total or the mean of all those since the last such row."""
        found: list[int] = []
        while len(group := self.values[start : start + LONGEST_GROUP]) > 2:
            sums, counts = np.nancumsum(group, axis=0)[1:-1], np.cumsum(~np.isnan(group), axis=0)[1:-1]
            is_near = _is_near(group[2:], sums) | _is_near(group[2:], sums / counts)
            sizes = np.flatnonzero(_mostly(is_near, group[2:]))[:50] + 2
            sure = (size for size in sizes if self._is_sure(start + size, group[size:][:1], group[:size], bool(found)))
            if not (size := next(sure, 0)):
                break
            found.append(start + size)
            start += size + 1
        return found

    def footer(self, rows: Array, asks: bool = True) -> Array:
        """The last of `rows`, from where they best agree with statistics of all those before."""
        values, ends = self.values[rows], range(len(rows))[3:][-LONGEST_FOOTER:]
        gaps = [start for start in ends if self._follows_a_gap(rows[start])]
        starts = {*_likely_starts(values), *gaps, *(ends[-2:] if len(rows) <= LONGEST_GROUP else ())}
        evidence = {start: _evidence(values[start:], values[:start]) for start in starts}
        if not evidence:
            return rows[:0]
        start = max(
            evidence, key=lambda start: (np.nansum(evidence[start]), self._follows_a_gap(int(rows[start])), start)
        )
        first, agreeing = int(rows[start]), np.mean(~np.isnan(evidence[start]))
        if agreeing >= (0.4 if self._follows_a_gap(first) else 1) and self._is_sure(
            first, values[start:], values[:start]
        ):
            return rows[start:]
        for doubted in [*gaps, start] if asks else []:
            if self._is_suspect(int(rows[doubted]), values, doubted, evidence[doubted]):
                number = self.numbers[rows[doubted]]
                ways = ending_before(number), Way("It is data", "last_row", str(self.numbers[-1]))
                rule = "this may be data, or a statistic of the rows above"
                raise InputError(Fault(rule, f"row {number}", ways=ways))
        return rows[:0]

    def _is_sure(self, row: int, block: Array, above: Array, is_expected: bool = False) -> bool:
        """The centre point of an experiment is the mean in all columns but one, so without a gap all must agree."""
        has_gap = self._follows_a_gap(row)
        stands_apart = has_gap or is_expected or any(_breaks_the_pattern(field, row) for field in self.fields)
        evidence = _evidence(block, above, every_cell=not has_gap, counts_picked=False)
        return bool(np.nansum(evidence) >= (SURE_IF_APART if stands_apart else SURE))

    def _is_suspect(self, row: int, values: Array, start: int, evidence: Array) -> bool:
        above, block, agrees = values[:start], values[start:], ~np.isnan(evidence)
        has_more_decimals = any(_has_more_decimals(column, start) for column in values.T)
        if self._follows_a_gap(row):
            is_outside = ((block < np.fmin.reduce(above)) | (block > np.fmax.reduce(above))).all()
            return bool(len(block) <= 3 or agrees.mean() >= 0.4 or has_more_decimals or is_outside)
        if any(_has_known_level(field, row) for field in self.fields):
            return False
        is_total = _is_near(block[0], np.nansum(above, axis=0)).all() and np.count_nonzero(above, axis=0).min() > 1
        in_every_cell = _evidence(block, above, every_cell=True).sum()  # NaN if any disagrees
        enough_agree = agrees.sum() >= max(0.4 * len(block), min(len(block), 2))
        computed = np.nansum(_evidence(block, above, counts_picked=False)) if enough_agree else 0
        return bool(is_total or in_every_cell >= (0 if has_more_decimals else SUSPECT) or computed >= SUSPECT)

    def _follows_a_gap(self, row: int) -> bool:
        """In a file with an empty line after every row, that is no gap."""
        return bool(self.numbers[row] - self.numbers[row - 1] > np.diff(self.numbers[:4]).min())


def _has_known_level(field: Field, row: int) -> bool:
    return not (field.is_numeric or field.why_left_out) and field.values[row] in field.values[:row]


def _breaks_the_pattern(field: Field, row: int) -> bool:
    """By a word among numbers, a new category, or no name where all the rows above have one."""
    if field.is_numeric:
        return bool(field.doubts and field.unread.get(row))
    if np.isnan(field.values[row]):
        return not np.isnan(field.values[:row]).any()
    return not (field.why_left_out or _has_known_level(field, row))


def _decimals(values: Array) -> Array:
    """How many each was written with, as far as the number shows."""
    exponents = np.floor(np.log10(np.abs(np.where(np.nan_to_num(values) == 0, 1, values))))
    leading = values / 10.0**exponents
    later_digits = np.sum([np.abs(leading - leading.round(places)) > 1e-13 for places in range(13)], axis=0)
    return np.maximum(later_digits - exponents, 0)


def _tolerance(rows: Array, spread: Array) -> Array:
    """Half of each cell's last digit; or more, since the data may have been rounded after the statistic was taken."""
    return np.fmax(0.5001 * 10.0 ** -_decimals(rows), 1e-3 * spread)


def _has_more_decimals(column: Array, start: int) -> bool:
    """As a mean of whole numbers has."""
    return bool(_decimals(column[start:]).max() > _decimals(column[:start][-LONGEST_GROUP:]).max())


def _likely_starts(values: Array) -> list[int]:
    """A quick look for where the last rows hold the total or the mean of all before."""
    first = max(len(values) - LONGEST_FOOTER, 3)
    total, count = np.nansum(values[:first], axis=0), np.count_nonzero(~np.isnan(values[:first]), axis=0)
    spread, starts = np.fmax.reduce(values[:first][:1000]) - np.fmin.reduce(values[:first][:1000]), []
    tolerances = _tolerance(values[first:], spread)
    for start in range(first, len(values)):
        block = values[start:]
        is_near = np.fmin(np.abs(block - total), np.abs(block - total / count)) <= tolerances[start - first :]
        if _mostly(is_near, block).any():
            starts.append(start)
        total, count = total + np.nan_to_num(block[0]), count + ~np.isnan(block[0])
    return starts


def _is_near(values: Array, statistics: Array) -> Array:
    return np.abs(values - statistics) < 1e-3 * np.abs(statistics)


def _mostly(holds: Array, rows: Array) -> Array:
    return 2 * np.count_nonzero(holds, axis=1) > np.count_nonzero(~np.isnan(rows), axis=1)


def _evidence(rows: Array, above: Array, every_cell: bool = False, counts_picked: bool = True) -> Array:
    """For each row. NaN unless most of its cells agree with a statistic, to their last digit."""
    data = np.ma.masked_invalid(above)
    count, mean, sd = data.count(axis=0), data.mean(axis=0), data.std(axis=0, ddof=1)
    computed = np.ma.array([data.sum(axis=0), mean, sd, data.std(axis=0), sd**2, sd / np.sqrt(count)]).filled(np.nan)
    # A row of data can equal these, so they raise a doubt but prove nothing.
    picked = np.ma.array([data.min(axis=0), data.max(axis=0), np.ma.median(data, axis=0), count]).filled(np.nan)
    tolerance = _tolerance(rows, computed[2])
    is_computed, is_picked = ((np.abs(rows - each[:, None]) <= tolerance).any(axis=0) for each in (computed, picked))
    digits = np.clip(np.log10(np.fmax(computed[2], np.abs(rows - computed[1])) / tolerance) - 1, 0, 3)
    agrees = is_computed | is_picked
    is_statistic = (agrees | np.isnan(rows)).all(axis=1) if every_cell else _mostly(agrees, rows)
    return np.where(is_statistic, np.where(agrees if counts_picked else is_computed, digits, 0).sum(axis=1), np.nan)
