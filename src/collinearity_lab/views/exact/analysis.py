"""A small table's rank, dependencies and solutions, with their names."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from flint import fmpq_mat

from collinearity_lab.core import reference
from collinearity_lab.core.estimability import Structure, Vector, along, dot, in_whole_numbers
from collinearity_lab.core.reference import ExactColumn
from collinearity_lab.report import Column, Table
from collinearity_lab.report.equations import combination, rational
from collinearity_lab.report.numbers import listed, short, subscript
from collinearity_lab.views.exact import typed


@dataclass(frozen=True, eq=False)
class Analysis:
    data: typed.SmallTable
    intercept: bool

    @cached_property
    def X(self) -> list[Vector]:
        return [self.model_row(row[:-1]) for row in self.data.rows]

    @cached_property
    def y(self) -> Vector:
        return tuple(row[-1] for row in self.data.rows)

    def model_row(self, predictors: Sequence[Fraction]) -> Vector:
        return (*[Fraction(1)] * self.intercept, *predictors)

    @cached_property
    def column_names(self) -> list[str]:
        return [""] * self.intercept + list(self.data.names)

    @cached_property
    def symbols(self) -> list[str]:
        return [f"β{subscript(index)}" for index in range(not self.intercept, len(self.data.names) + 1)]

    @cached_property
    def _products(self) -> fmpq_mat:
        return reference.gram([ExactColumn.of_fractions(column) for column in (*zip(*self.X, strict=True), self.y)])

    @cached_property
    def structure(self) -> Structure:
        return Structure.of_gram(self._products, range(len(self.symbols)))

    @cached_property
    def null_vectors(self) -> list[Vector]:
        return self.structure.null_vectors()

    def _solution(self, columns: Sequence[int]) -> Vector:
        """Using only those of `columns` that do not depend on the ones before them."""
        kept = [columns[index] for index in Structure.of_gram(self._products, columns).kept]
        values = dict(zip(kept, reference.solve(self._products, kept).coefficients, strict=True))
        return tuple(values.get(column, Fraction(0)) for column in range(len(self.symbols)))

    @cached_property
    def shortest(self) -> Vector:
        return self.structure.minimum_norm(self._solution(range(len(self.symbols))))

    def fitted(self, coefficients: Vector) -> Vector:
        return tuple(dot(row, coefficients) for row in self.X)

    def rss(self, coefficients: Vector) -> Fraction:
        residuals = along(self.y, self.fitted(coefficients), Fraction(-1))
        return dot(residuals, residuals)

    def of_coefficients(self, weights: Vector) -> str:
        return combination(zip(weights, self.symbols, strict=True))

    @cached_property
    def dependencies(self) -> list[str]:
        names = self.column_names
        return [
            f"{names[column]} = {combination((weight, names[index]) for index, weight in weights.items())}"
            for column, weights in self.structure.relations.items()
        ]

    @cached_property
    def estimable(self) -> list[tuple[str, Fraction]]:
        basis = map(in_whole_numbers, self.structure.estimable_basis())
        return [(self.of_coefficients(weights), dot(weights, self.shortest)) for weights in basis]

    @cached_property
    def printouts(self) -> Table:
        """A column that moves to the end of the model is the one that gets dropped."""
        everything = range(len(self.symbols))
        solutions = {"Minimum norm" if self.null_vectors else "The one solution": (self.shortest, set[int]())}
        for last in sorted(self.structure.entangled, reverse=True):
            order = [*(column for column in everything if column != last), last]
            dropped = sorted(order[index] for index in Structure.of_gram(self._products, order).relations)
            label = f"Drop {listed([self.column_names[column] or 'the intercept' for column in dropped])}"
            solutions[label] = self._solution(order), set(dropped)
        keys = [f"beta{index}" for index in range(not self.intercept, len(self.data.names) + 1)]
        rows = [
            {"approach": label}
            | {key: None if column in dropped else float(values[column]) for column, key in enumerate(keys)}
            | {"rss": float(self.rss(values)), "fitted": ", ".join(map(rational, self.fitted(values)))}
            for label, (values, dropped) in solutions.items()
        ]
        columns = [Column(key, symbol, "dropped", short) for key, symbol in zip(keys, self.symbols, strict=True)]
        shown = [
            Column("approach", "Approach"),
            *columns,
            Column("rss", "RSS", show=short),
            Column("fitted", "Fitted values"),
        ]
        return Table("What software would print", shown, rows)
