"""Least squares with no rounding error: the yardstick for every floating-point solver.

Each column is scaled to whole numbers and cut into limbs so short that a float64 matrix product of
limbs is exact. BLAS then forms XᵀX at full speed, and FLINT solves the equations in rationals.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat

from collinearity_lab.core import Array
from collinearity_lab.progress import Progress, unwatched

_CHUNK_ROWS = 4096
_MANTISSA_BITS = 53
_MAX_BITS = 200  # what lies further below a column's largest value is dropped, to bound the work


@dataclass(frozen=True)
class ExactColumn:
    """The values (unit × wholes) ** power. `wholes` holds whole-valued floats or Python integers."""

    wholes: Array
    unit: Fraction = Fraction(1)
    power: int = 1

    @staticmethod
    def of_floats(values: Array, power: int = 1) -> "ExactColumn":
        """Exactly the stored binary values."""
        values = values.astype(float, copy=False)
        exponents = np.frexp(values)[1]
        largest = math.frexp(np.abs(values).max())[1]
        lowest_bit = max(int(exponents.min()) - _MANTISSA_BITS, largest - _MAX_BITS)
        return ExactColumn(np.rint(np.ldexp(values, -lowest_bit)), Fraction(2) ** lowest_bit, power)

    @staticmethod
    def of_fractions(values: Sequence[Fraction]) -> "ExactColumn":
        common = math.lcm(*(value.denominator for value in values))
        return ExactColumn(np.array([int(value * common) for value in values], object), Fraction(1, common))

    def bits(self) -> int:
        return int(np.abs(self.wholes).max()).bit_length() * self.power

    def cut(self, rows: slice, width: int, limbs: Array) -> None:
        """Fills `limbs`, lowest first, with the values in base 2**width."""
        rest = self.wholes[rows]
        if self.power > 1:
            rest = np.frompyfunc(int, 1, 1)(rest) ** self.power
        for limb in limbs[:-1]:
            if rest.dtype == object:
                higher = rest >> width
                limb[:] = rest - (higher << width)
            else:
                higher = np.rint(rest * 2.0**-width)
                np.subtract(rest, higher * 2.0**width, out=limb)
            rest = higher
        limbs[-1] = rest


def gram(columns: Sequence[ExactColumn], progress: Progress = unwatched) -> fmpq_mat:
    """The exact inner product of every pair of columns."""
    rows = len(columns[0].wholes)
    width = (_MANTISSA_BITS - rows.bit_length()) // 2
    counts = [max(math.ceil(column.bits() / width), 1) for column in columns]
    ends = np.cumsum(counts).tolist()
    products = np.zeros((ends[-1], ends[-1]))
    for first in range(0, rows, _CHUNK_ROWS):
        progress(first / rows)
        limbs = np.empty((ends[-1], min(_CHUNK_ROWS, rows - first)))
        for column, count, end in zip(columns, counts, ends, strict=True):
            column.cut(slice(first, first + _CHUNK_ROWS), width, limbs[end - count : end])
        products += limbs @ limbs.T

    place_values = fmpz_mat(len(columns), ends[-1])
    units = fmpq_mat(len(columns), len(columns))
    for index, (column, count, end) in enumerate(zip(columns, counts, ends, strict=True)):
        units[index, index] = fmpq(column.unit.numerator, column.unit.denominator) ** column.power
        for place in range(count):
            place_values[index, end - count + place] = 1 << (width * place)
    wholes = place_values * fmpz_mat(products.astype(np.int64).tolist()) * place_values.transpose()
    return units * fmpq_mat(wholes) * units


def submatrix(matrix: fmpq_mat, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
    return fmpq_mat(len(rows), len(columns), [matrix[row, column] for row in rows for column in columns])


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


@dataclass(frozen=True)
class ExactFit:
    coefficients: tuple[Fraction, ...]
    rss: Fraction


def solve(products: fmpq_mat, kept: Sequence[int]) -> ExactFit:
    """Fits the last column of a Gram matrix on the columns `kept`. ZeroDivisionError if they are dependent."""
    y = products.nrows() - 1
    moments = submatrix(products, kept, [y])
    solution = submatrix(products, kept, kept).solve(moments)
    explained = (moments.transpose() * solution)[0, 0]
    return ExactFit(tuple(map(fraction, solution.entries())), fraction(products[y, y] - explained))


def exact_coefficients(columns: Array) -> tuple[Fraction, ...] | None:
    """The solution for stored columns [X y], or None where there is no single one."""
    products = gram([ExactColumn.of_floats(column) for column in columns])
    try:
        return solve(products, range(len(columns) - 1)).coefficients
    except ZeroDivisionError:
        return None


def rounding_errors(computed: Array, exact: Sequence[Fraction] | None) -> Array:
    """Computed minus exact. NaN after a breakdown, or when there is no exact solution."""
    if exact is None or not np.isfinite(computed).all():
        return np.full(len(computed), np.nan)
    errors = []
    for value, truth in zip(computed.tolist(), exact, strict=True):
        top, bottom = value.as_integer_ratio()  # cross-multiplying skips Fraction's slow reductions
        errors.append((top * truth.denominator - truth.numerator * bottom) / (bottom * truth.denominator))
    return np.array(errors)


def digits_from(relative_error: float, dtype: np.dtype[np.floating]) -> float:
    """Correct decimal digits: from 0 to as many as the format can hold."""
    if math.isnan(relative_error):
        return math.nan
    return max(0.0, -math.log10(max(relative_error, float(np.finfo(dtype).eps) / 2)))


def correct_digits(computed: Array, exact: Sequence[Fraction] | None) -> float:
    """The digits of the coefficient vector as a whole: −log₁₀(‖error‖ / ‖exact‖)."""
    size = math.hypot(*map(float, exact or ()))
    return digits_from(math.hypot(*rounding_errors(computed, exact)) / (size or 1), computed.dtype)
