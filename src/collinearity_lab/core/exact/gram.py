"""XᵀX with no rounding error.

Each column is scaled to whole numbers and cut into limbs so short that a float64 matrix product of
limbs is exact. BLAS then forms XᵀX at full speed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat, fmpz, fmpz_mat

from collinearity_lab.core import Array
from collinearity_lab.progress import Progress, unwatched

_CHUNK_ROWS = 4096
_FLINT_CHUNK_ROWS = 200
_MAX_LIMBS = 700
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
    wholes = _by_limbs(columns, counts, width, progress) if sum(counts) <= _MAX_LIMBS else _by_flint(columns, progress)
    units = fmpq_mat(len(columns), len(columns))
    for index, column in enumerate(columns):
        units[index, index] = fmpq(column.unit.numerator, column.unit.denominator) ** column.power
    return units * fmpq_mat(wholes) * units


def _by_limbs(columns: Sequence[ExactColumn], counts: Sequence[int], width: int, progress: Progress) -> fmpz_mat:
    rows, ends = len(columns[0].wholes), np.cumsum(counts).tolist()
    products = np.zeros((ends[-1], ends[-1]))
    for first in range(0, rows, _CHUNK_ROWS):
        progress(first / rows)
        limbs = np.empty((ends[-1], min(_CHUNK_ROWS, rows - first)))
        for column, count, end in zip(columns, counts, ends, strict=True):
            column.cut(slice(first, first + _CHUNK_ROWS), width, limbs[end - count : end])
        products += limbs @ limbs.T
    place_values = fmpz_mat(len(columns), ends[-1])
    for index, (count, end) in enumerate(zip(counts, ends, strict=True)):
        for place in range(count):
            place_values[index, end - count + place] = 1 << (width * place)
    return place_values * fmpz_mat(products.astype(np.int64).tolist()) * place_values.transpose()


def _by_flint(columns: Sequence[ExactColumn], progress: Progress) -> fmpz_mat:
    """For long numbers, such as high powers: the products of their limbs would grow with the square of their length."""
    rows, products = len(columns[0].wholes), fmpz_mat(len(columns), len(columns))
    for first in range(0, rows, _FLINT_CHUNK_ROWS):
        progress(first / rows)
        chunk = slice(first, first + _FLINT_CHUNK_ROWS)
        wholes = fmpz_mat([[fmpz(int(whole)) ** column.power for whole in column.wholes[chunk]] for column in columns])
        products += wholes * wholes.transpose()
    return products


def submatrix(matrix: fmpq_mat, rows: Sequence[int], columns: Sequence[int]) -> fmpq_mat:
    return fmpq_mat(len(rows), len(columns), [matrix[row, column] for row in rows for column in columns])


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def in_full(value: Fraction) -> str:
    """Python's own `str` refuses a number of more than 4,300 digits."""
    return str(fmpq(value.numerator, value.denominator))
