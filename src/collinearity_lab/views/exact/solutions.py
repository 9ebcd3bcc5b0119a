"""A small table's rank, dependencies and least-squares solutions, in exact fractions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from flint import fmpq_mat

from collinearity_lab.core.exact.estimability import Structure, Vector, along, dot, in_whole_numbers
from collinearity_lab.core.exact.gram import ExactColumn, gram
from collinearity_lab.core.exact.solution import solve
from collinearity_lab.views.exact.typed import SmallTable


class Printout(NamedTuple):
    """The solution that one convention gives."""

    dropped: tuple[int, ...]  # columns; none for the shortest solution
    coefficients: Vector
    fitted: Vector
    rss: Fraction


@dataclass(frozen=True, eq=False)
class Solutions:
    data: SmallTable
    has_intercept: bool

    @cached_property
    def X(self) -> list[Vector]:
        return [self.model_row(row[:-1]) for row in self.data.rows]

    @cached_property
    def y(self) -> Vector:
        return tuple(row[-1] for row in self.data.rows)

    def model_row(self, predictors: Sequence[Fraction]) -> Vector:
        return (Fraction(1), *predictors) if self.has_intercept else tuple(predictors)

    @property
    def subscripts(self) -> range:
        """The j of each column's βⱼ."""
        return range(0 if self.has_intercept else 1, len(self.data.names) + 1)

    @property
    def _columns(self) -> range:
        return range(len(self.subscripts))

    @cached_property
    def _products(self) -> fmpq_mat:
        return gram([ExactColumn.of_fractions(column) for column in (*zip(*self.X, strict=True), self.y)])

    @cached_property
    def structure(self) -> Structure:
        return Structure.of_gram(self._products, self._columns)

    @cached_property
    def null_vectors(self) -> list[Vector]:
        return self.structure.null_vectors()

    @cached_property
    def shortest(self) -> Vector:
        return self.structure.minimum_norm(self._in_order(self._columns).coefficients)

    def fitted(self, coefficients: Vector) -> Vector:
        return tuple(dot(row, coefficients) for row in self.X)

    def rss(self, coefficients: Vector) -> Fraction:
        residuals = along(self.y, self.fitted(coefficients), Fraction(-1))
        return dot(residuals, residuals)

    @cached_property
    def estimable(self) -> dict[Vector, Fraction]:
        """A basis of the combinations that the data determine, each with its value."""
        basis = map(in_whole_numbers, self.structure.estimable_basis())
        return {weights: dot(weights, self.shortest) for weights in basis}

    @cached_property
    def printouts(self) -> list[Printout]:
        """A column that moves to the end of the model is the one that gets dropped."""
        printouts = [self._printout((), self.shortest)]
        for last in sorted(self.structure.entangled, reverse=True):
            printouts.append(self._in_order([*(column for column in self._columns if column != last), last]))
        return list(dict.fromkeys(printouts))

    def _in_order(self, columns: Sequence[int]) -> Printout:
        """Drops each of the columns that depends on those before it."""
        kept = [columns[place] for place in Structure.of_gram(self._products, columns).kept]
        values = dict(zip(kept, solve(self._products, kept).coefficients, strict=True))
        dropped = tuple(column for column in self._columns if column not in values)
        return self._printout(dropped, tuple(values.get(column, Fraction(0)) for column in self._columns))

    def _printout(self, dropped: tuple[int, ...], coefficients: Vector) -> Printout:
        return Printout(dropped, coefficients, self.fitted(coefficients), self.rss(coefficients))
