"""The numbers of a diagnosis, by the names of their columns."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.exact.measured import Measured
from collinearity_lab.core.regression import Regression, regress
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.progress import Progress
from collinearity_lab.tables.design import ModelColumn, ModelMatrix


class Widening(NamedTuple):
    """How many times larger a column's standard error is for being entangled: its √VIF."""

    column: int
    factor: float


@dataclass(frozen=True, eq=False)
class Analysis:
    matrix: ModelMatrix
    regression: Regression
    digits: dict[str, float]  # that each floating-point solver keeps

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.matrix.columns]

    @cached_property
    def terms(self) -> list[str]:
        """The predictors. A category or a polynomial is one term of several columns."""
        return list(dict.fromkeys(column.term for column in self.matrix.columns[self.regression.first_slope :]))

    @property
    def identifiable(self) -> list[str]:
        entangled = self.regression.structure.entangled
        return [name for column, name in enumerate(self.names) if column not in entangled]

    @cached_property
    def vif(self) -> dict[str, float]:
        """By term. Without an intercept there is none."""
        terms = self.terms if self.regression.has_intercept else []
        return {term: self.regression.term_inflation(term) for term in terms}

    @property
    def intervals(self) -> Array:
        """The low and the high end of each coefficient's 95% interval, as two rows."""
        margin = self.regression.ols.critical_t * self.regression.standard_errors
        return self.regression.coefficients + np.array([-margin, margin])

    @cached_property
    def widenings(self) -> list[Widening]:
        """Of the identifiable columns, worst first."""
        inflation = enumerate(self.regression.inflation)
        widenings = [Widening(column, math.sqrt(value)) for column, value in inflation if math.isfinite(value)]
        return sorted(widenings, key=lambda widening: -round(widening.factor, 9))

    @cached_property
    def most_entangled(self) -> list[str]:
        """The column whose standard error is widened most, then the few that do most to explain it."""
        if not self.widenings:
            return []
        column, kept = self.widenings[0].column, self.regression.kept_predictors
        weights = self.regression.predictors.partners(kept.index(column))
        partners = [kept[index] for index in np.argsort(-weights)[:3] if weights[index] > weights.max() / 4]
        return [self.names[index] for index in (column, *partners)]


def analyse(matrix: ModelMatrix, progress: Progress) -> Analysis:
    def measured(column: ModelColumn) -> Measured:
        return Measured.of(column.values, column.term, column.power, column.typed)

    regression = regress(list(map(measured, matrix.columns)), measured(matrix.response), matrix.has_intercept, progress)
    return Analysis(matrix, regression, {solver: regression.digits_kept(solver) for solver in SOLVERS})
