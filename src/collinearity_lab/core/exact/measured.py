"""A user's column, taken as the numbers that they meant."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Protocol

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.exact.gram import ExactColumn

# Spreadsheets and R write computed values with 15 digits, and a float32 holds 7. A number with fewer was typed.
TYPED_DIGITS, ROUNDING = 14, Decimal("5e-15")
TYPED_DIGITS_IN_FLOAT32, ROUNDING_IN_FLOAT32 = 6, Decimal("2e-7")


class Column(Protocol):
    """Of a model. Its values are base() ** power."""

    @property
    def term(self) -> str:
        """The predictor that it comes from."""

    @property
    def power(self) -> int: ...

    @property
    def is_float32(self) -> bool: ...

    def base(self) -> Array: ...

    def typed(self) -> Sequence[Fraction] | None:
        """The same, where floats would lose the differences between rows."""


@dataclass(frozen=True)
class Measured:
    exact: ExactColumn
    rounding: Decimal  # the share of each value that may be rounding error; a relation can hold only up to that
    term: str

    @staticmethod
    def of(column: Column) -> "Measured":
        """Short decimals count as typed, so that 0.1 + 0.2 is 0.3. Other floats count as stored."""
        values, rounding = column.base(), Decimal(0)
        if typed := column.typed():
            exact = ExactColumn.of_fractions(typed)
            rounding = ROUNDING if _is_wobbling_constant(values, typed) else rounding
        elif decimals := _as_decimals(values, TYPED_DIGITS_IN_FLOAT32 if column.is_float32 else TYPED_DIGITS):
            exact = decimals
        else:
            exact, rounding = ExactColumn.of_floats(values), ROUNDING_IN_FLOAT32 if column.is_float32 else ROUNDING
        return Measured(replace(exact, power=column.power), rounding, column.term)


def _as_decimals(values: Array, digits: int) -> ExactColumn | None:
    size = float(np.abs(values).max())
    if size >= (2**53 if digits == TYPED_DIGITS else 2**24):  # not even every whole number is stored exactly
        return None
    places = min(max(digits - 1 - math.floor(math.log10(size or 1)), 0), 22)  # 10²² is the last exact float
    for part in (values[:64], values):  # most computed columns fail on the first rows
        wholes = np.rint(part * 10.0**places)
        if (wholes / 10.0**places != part).any():
            return None
    integers = wholes.astype(np.int64)
    divisor = int(np.gcd.reduce(integers[:64])) or 1
    if (integers % divisor).any():  # as a rule, the first rows already have the divisor of all
        divisor = int(np.gcd.reduce(integers))
    return ExactColumn(wholes / divisor, Fraction(divisor, 10**places))


def _is_wobbling_constant(values: Array, typed: Sequence[Fraction]) -> bool:
    """Such as 0.3 beside 0.30000000000000004: printed floats that differ only in their last bit or two."""
    if np.ptp(values) > 2 * np.spacing(abs(values[0])):
        return False
    return any(number.denominator > 1 for number in typed) and len(set(typed)) == len(set(values.tolist())) > 1
