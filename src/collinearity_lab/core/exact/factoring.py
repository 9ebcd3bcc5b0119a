"""The triangle of X from its exact Gram matrix, in as many digits as the conditioning needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
from flint import fmpq_mat

from collinearity_lab.core import Array
from collinearity_lab.core.conditioning import Factor
from collinearity_lab.core.exact.estimability import Structure
from collinearity_lab.core.exact.measured import Measured

SPARE_DIGITS = 30


@dataclass(frozen=True)
class Factored:
    structure: Structure
    up_to_rounding: frozenset[int]  # dependent columns whose relation holds only to the data's last digit
    factor: Factor  # of the kept columns; every entry is correctly rounded
    projections: Array  # Qᵀy


class _TooFewDigits(Exception):
    pass


def factorise(products: fmpq_mat, columns: Sequence[Measured]) -> Factored:
    """`products` is the Gram matrix of the columns and y."""
    structure = Structure.of_gram(products, range(len(columns)))
    digits = 80
    while True:  # ends, since every column that is left has some part of its own
        try:
            with localcontext(prec=digits):
                return _cholesky(products, columns, structure, Decimal(10) ** (SPARE_DIGITS - digits))
        except _TooFewDigits:
            digits *= 2


def _cholesky(products: fmpq_mat, columns: Sequence[Measured], structure: Structure, trusted: Decimal) -> Factored:
    gram = np.array([Decimal(int(entry.p)) / int(entry.q) for entry in products.entries()]).reshape(
        products.nrows(), -1
    )
    lengths = np.sqrt(gram.diagonal())
    triangle, inverse = np.full((2, structure.rank, structure.rank), Decimal(0))
    kept: list[int] = []
    rounded: dict[int, dict[int, Fraction]] = {}
    for column in structure.kept:
        done = len(kept)
        along = gram[kept, column] @ inverse[:done, :done]
        weights = inverse[:done, :done] @ along
        own_square = gram[column, column] - along @ along
        sizes = dict(zip(kept, np.abs(weights) * lengths[kept], strict=True))
        if own_square <= trusted * (lengths[column] + sum(sizes.values())) ** 2:
            raise _TooFewDigits
        own, allowance = own_square.sqrt(), _allowance(columns, column, lengths[column], sizes)
        if own <= allowance:
            leeway = allowance * np.sqrt((inverse[:done, :done] ** 2).sum(axis=1))
            simplest = zip(kept, map(_simplest, weights, leeway), strict=True)
            rounded[column] = {earlier: weight for earlier, weight in simplest if weight}
            continue
        triangle[:done, done], triangle[done, done] = along, own
        inverse[:done, done], inverse[done, done] = -weights / own, 1 / own
        kept.append(column)
    triangle, inverse = triangle[: len(kept), : len(kept)], inverse[: len(kept), : len(kept)]
    return Factored(
        structure.with_relations(rounded),
        frozenset(rounded),
        Factor(triangle.astype(float), inverse.astype(float)),
        (gram[kept, -1] @ inverse).astype(float),
    )


def _allowance(columns: Sequence[Measured], index: int, length: Decimal, sizes: dict[int, Decimal]) -> Decimal:
    """How much of a column could be nothing but the rounding of the columns that nearly make it up."""
    column = columns[index]
    others = {other: size for other, size in sizes.items() if columns[other].term != column.term}
    is_power = column.exact.power > 1
    if is_power:
        # Rounding x does not make its powers dependent, however close they come: they are formed exactly.
        others = {other: size for other, size in others.items() if columns[other].exact.power > 1}
    if is_power and column.rounding:
        return sum((max(column.rounding, columns[other].rounding) * size for other, size in others.items()), Decimal(0))
    return column.rounding * length + sum(columns[other].rounding * size for other, size in others.items())


def _simplest(value: Decimal, leeway: Decimal) -> Fraction:
    """The plainest number that the data cannot tell from `value`."""
    candidates = (
        Fraction(0),
        Fraction(value).limit_denominator(100),
        *(Fraction(f"{value:.{digits}e}") for digits in range(17)),
    )
    return next((near for near in candidates if abs(near - Fraction(value)) <= Fraction(leeway)), candidates[-1])
