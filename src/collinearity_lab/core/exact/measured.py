"""A user's column, taken as the numbers that they meant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.exact.gram import ExactColumn

TYPED_DIGITS = 14  # spreadsheets and R write computed values with 15, so longer numbers may have been rounded


@dataclass(frozen=True)
class Measured:
    values: Array
    exact: ExactColumn
    is_rounded: bool  # its last digits may come from a calculation, so a relation can hold only up to them
    term: str

    @staticmethod
    def of(values: Array, term: str, power: int = 1, typed: Sequence[Fraction] | None = None) -> "Measured":
        """Short decimals count as typed, so that 0.1 + 0.2 is 0.3. Other floats count as stored."""
        if decimals := _as_decimals(values) if typed is None else None:
            exact, is_rounded = decimals, False
        elif typed is None:
            exact, is_rounded = ExactColumn.of_floats(values), True
        else:
            exact, is_rounded = ExactColumn.of_fractions(typed), _is_wobbling_constant(values, typed)
        return Measured(values**power if power > 1 else values, replace(exact, power=power), is_rounded, term)


def _as_decimals(values: Array) -> ExactColumn | None:
    size = float(np.abs(values).max())
    places = min(max(TYPED_DIGITS - 1 - math.floor(math.log10(size or 1)), 0), 22)  # 10²² is the last exact float
    for part in (values[:64], values):  # most computed columns fail on the first rows
        wholes = np.rint(part * 10.0**places)
        if size >= 2**53 or (wholes / 10.0**places != part).any():
            return None
    divisor = int(np.gcd.reduce(wholes.astype(np.int64))) or 1
    return ExactColumn(wholes / divisor, Fraction(divisor, 10**places))


def _is_wobbling_constant(values: Array, typed: Sequence[Fraction]) -> bool:
    """Such as 0.3 beside 0.30000000000000004: printed floats that differ only in their last bit or two."""
    if np.ptp(values) > 2 * np.spacing(abs(values[0])):
        return False
    return any(number.denominator > 1 for number in typed) and len(set(typed)) == len(set(values.tolist())) > 1
