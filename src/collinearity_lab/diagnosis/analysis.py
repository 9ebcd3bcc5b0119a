"""The numbers of a diagnosis, by the names of their columns."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.regression import Regression, regress
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.progress import Progress
from collinearity_lab.tables.design import ModelMatrix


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
    def inflation(self) -> dict[str, float]:
        """Each predictor's generalised VIF; uncentred in a model with no intercept."""
        return {term: self.regression.term_inflation(term) for term in self.terms}

    @property
    def vif(self) -> dict[str, float]:
        return self.inflation if self.regression.has_intercept else {}

    def columns_of(self, term: str) -> list[int]:
        slopes = range(self.regression.first_slope, len(self.names))
        return [column for column in slopes if self.matrix.columns[column].term == term]

    @property
    def intervals(self) -> Array:
        """The low and the high end of each coefficient's 95% interval, as two rows."""
        margin = self.regression.ols.critical_t * self.regression.standard_errors
        return self.regression.coefficients + np.array([-margin, margin])

    @cached_property
    def ranked(self) -> list[str]:
        """The predictors whose coefficients are identifiable, the most entangled first."""
        finite = [term for term, value in self.inflation.items() if math.isfinite(value)]
        return sorted(finite, key=lambda term: -round(math.log(self.inflation[term]), 9))

    def main_partners(self, term: str) -> list[str]:
        """The few predictors that do most to explain this one."""
        parts = self.regression.partners(term)
        strongest = sorted(parts, key=lambda other: -round(parts[other], 9))[:3]
        return [other for other in strongest if parts[other] > parts[strongest[0]] / 4]


def analyse(matrix: ModelMatrix, progress: Progress) -> Analysis:
    regression = regress(matrix.columns, matrix.response, matrix.has_intercept, progress)
    return Analysis(matrix, regression, {solver: regression.digits_kept(solver) for solver in SOLVERS})
