"""Rows that are statistics of the others. They are known by arithmetic and by standing apart, not by a label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.errors import Fault, InputError, Way, quote
from collinearity_lab.tables import Reading, agreement
from collinearity_lab.tables.agreement import LONGEST_FOOTER, LONGEST_GROUP
from collinearity_lab.tables.fields import Field

SURE, SUSPECT, SURE_IF_APART = 4, 2, 1.5  # digits of agreement
AGREEING_SHARE = 0.4  # of a footer's rows; the rest may be statistics that are not known here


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
        is_total = agreement.mostly(agreement.is_near(first, np.nansum(others, axis=0)), first)[0]
        if is_total and agreement.digits(first, others, every_cell=True)[0] >= SURE:
            return [0]
        labels = (np.isnan(field.values) for field in self.fields if field.why_left_out)
        if (is_total and len(others) > 5) or any(is_gap[0] and not is_gap[1:].any() for is_gap in labels):
            ways = starting_after(number), Way("It is data", "first_row", str(number))
            raise InputError(Fault(f"{self._quoted(0)} may be data, or about the others", f"row {number}", ways=ways))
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
            is_close = agreement.is_near(group[2:], sums) | agreement.is_near(group[2:], sums / counts)
            sizes = np.flatnonzero(agreement.mostly(is_close, group[2:]))[:50] + 2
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
        starts = {*agreement.likely_starts(values), *gaps, *(ends[-2:] if len(rows) <= LONGEST_GROUP else ())}
        evidence = {start: agreement.digits(values[start:], values[:start]) for start in starts}
        if not evidence:
            return rows[:0]
        start = max(evidence, key=lambda start: (np.nansum(evidence[start]), start in gaps, start))
        enough_agree = np.mean(~np.isnan(evidence[start])) >= (AGREEING_SHARE if start in gaps else 1)
        if enough_agree and self._is_sure(int(rows[start]), values[start:], values[:start]):
            return rows[start:]
        for doubted in [*gaps, start] if asks else []:
            if self._is_suspect(int(rows[doubted]), values, doubted, evidence[doubted]):
                number = self.numbers[rows[doubted]]
                ways = ending_before(number), Way("It is data", "last_row", str(self.numbers[-1]))
                and_on = " and all below it" if doubted < len(rows) - 1 else ""
                rule = f"{self._quoted(rows[doubted])}{and_on} may be data, or a statistic of the rows above"
                raise InputError(Fault(rule, f"row {number}", ways=ways))
        return rows[:0]

    def _is_sure(self, row: int, block: Array, above: Array, is_expected: bool = False) -> bool:
        """The centre point of an experiment is the mean in all columns but one, so without a gap all must agree."""
        has_gap = self._follows_a_gap(row)
        stands_apart = has_gap or is_expected or any(_breaks_the_pattern(field, row) for field in self.fields)
        evidence = agreement.digits(block, above, every_cell=not has_gap, counts_picked=False)
        return bool(np.nansum(evidence) >= (SURE_IF_APART if stands_apart else SURE))

    def _is_suspect(self, row: int, values: Array, start: int, evidence: Array) -> bool:
        above, block, agrees = values[:start], values[start:], ~np.isnan(evidence)
        has_more_decimals = any(agreement.has_more_decimals(column, start) for column in values.T)
        if self._follows_a_gap(row):
            is_outside = ((block < np.fmin.reduce(above)) | (block > np.fmax.reduce(above))).all()
            return bool(len(block) <= 3 or agrees.mean() >= AGREEING_SHARE or has_more_decimals or is_outside)
        if any(_has_known_level(field, row) for field in self.fields):
            return False
        is_total = (
            agreement.is_near(block[0], np.nansum(above, axis=0)).all() and np.count_nonzero(above, axis=0).min() > 1
        )
        in_every_cell = agreement.digits(block, above, every_cell=True).sum()  # NaN if any disagrees
        enough_agree = agrees.sum() >= max(AGREEING_SHARE * len(block), min(len(block), 2))
        computed = np.nansum(agreement.digits(block, above, counts_picked=False)) if enough_agree else 0
        return bool(is_total or in_every_cell >= (0 if has_more_decimals else SUSPECT) or computed >= SUSPECT)

    def _quoted(self, row: int) -> str:
        return quote(", ".join(field.text(row) for field in self.fields[:8]))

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
