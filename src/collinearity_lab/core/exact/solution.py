"""The normal equations, solved in rationals."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq_mat

from collinearity_lab.core import Array
from collinearity_lab.core.exact.gram import ExactColumn, fraction, gram, submatrix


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
