"""One regression on a user's columns, with every collinearity diagnostic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, reference, sampling
from collinearity_lab.core.conditioning import Factor
from collinearity_lab.core.estimability import Structure
from collinearity_lab.core.factoring import Factored, factorise
from collinearity_lab.core.measured import Measured
from collinearity_lab.core.reference import ExactColumn
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.progress import Progress, unwatched

# Past this rank the rational solution takes seconds, so QR takes over where it is sure to keep about 10 digits.
MAX_EXACT_RANK = 50
MAX_KAPPA_FOR_QR = 1e5


@dataclass(frozen=True, eq=False)
class Regression:
    """Unless a name says "reduced", arrays cover all columns, with NaN for what is not identifiable."""

    columns: Sequence[Measured]
    response: Measured
    has_intercept: bool
    factored: Factored
    reduced_coefficients: Array  # of the model without its dependent columns
    exact: tuple[Fraction, ...] | None  # the same before rounding; None if QR was used
    rss: Fraction
    tss: Fraction

    @property
    def rows(self) -> int:
        return len(self.response.values)

    @property
    def structure(self) -> Structure:
        return self.factored.structure

    @property
    def factor(self) -> Factor:
        return self.factored.factor

    @property
    def has_full_rank(self) -> bool:
        return not self.structure.relations

    @property
    def df_residual(self) -> int:
        return self.rows - self.structure.rank

    @property
    def r_squared(self) -> float:
        """Around the mean with an intercept, and around 0 without."""
        return float(1 - self.rss / self.tss) if self.tss else math.nan

    @property
    def residual_se(self) -> float:
        return math.sqrt(self.rss / self.df_residual) if self.df_residual else math.nan

    @property
    def critical_t(self) -> float:
        return sampling.critical_t(self.df_residual) if self.df_residual else math.nan

    @cached_property
    def reduced_standard_errors(self) -> Array:
        return self.residual_se * np.hypot.reduce(self.factor.inverse, axis=1, initial=0)

    def spread(self, reduced: Array, entangled: float = math.nan) -> Array:
        """From the kept columns to all columns."""
        values = np.empty(len(self.columns))
        values[self.structure.kept] = reduced
        values[list(self.structure.entangled)] = entangled
        return values

    @cached_property
    def coefficients(self) -> Array:
        return self.spread(self.reduced_coefficients)

    @cached_property
    def standard_errors(self) -> Array:
        return self.spread(self.reduced_standard_errors)

    @property
    def predictors(self) -> Factor:
        """The kept columns other than the intercept: centred if there is one, and of unit length."""
        return self.factor.centred if self.has_intercept else self.factor.scaled

    @cached_property
    def inflation(self) -> Array:
        """Each column's VIF; uncentred in a model with no intercept. The intercept has none."""
        inflation = self.spread(np.r_[[math.nan] * self.has_intercept, self.predictors.inflation], math.inf)
        inflation[: self.has_intercept] = math.nan
        return inflation

    def term_inflation(self, term: str) -> float:
        """The generalised VIF of all of a predictor's columns together."""
        group = [
            index for index, column in enumerate(self.columns) if column.term == term and index >= self.has_intercept
        ]
        if self.structure.entangled.intersection(group):
            return math.inf
        kept = self.structure.kept[self.has_intercept :]
        return 1.0 if group == kept else self.predictors.group_inflation([kept.index(index) for index in group])

    @cached_property
    def kappas(self) -> tuple[float, float, float]:
        """Raw; scaled; centred and scaled, which needs an intercept."""
        if not self.has_full_rank:
            return math.inf, math.inf, math.inf if self.has_intercept else math.nan
        return (self.factor.kappa, self.factor.scaled.kappa, self.predictors.kappa if self.has_intercept else math.nan)

    @cached_property
    def _whole_triangle(self) -> Array:
        """R with the dependent columns put back: Qᵀ times every column."""
        basis = np.array(self.structure.estimable_basis(), float).reshape(-1, len(self.columns))
        return self.factor.triangle @ basis

    @cached_property
    def correlations(self) -> Array:
        """Between the columns other than the intercept. NaN for a constant one."""
        if self.has_intercept:
            centred = self._whole_triangle[1:, 1:]
        else:
            centred = np.array([column.values - column.values[0] for column in self.columns]).T
            centred -= centred.mean(axis=0)
        lengths = np.hypot.reduce(centred, axis=0, initial=0)
        unit = centred / np.where(lengths > 0, lengths, np.nan)
        return np.where(np.outer(lengths > 0, lengths > 0), np.clip(unit.T @ unit, -1, 1), np.nan)

    @cached_property
    def belsley(self) -> tuple[Array, Array]:
        """Each exact dependency has an infinite index, which takes all the variance of its columns."""
        if self.has_full_rank:
            return self.factor.belsley()
        lengths = np.hypot.reduce(self._whole_triangle, axis=0, initial=0)
        _, values, vectors = np.linalg.svd(
            self._whole_triangle / np.where(lengths > 0, lengths, 1), full_matrices=False
        )
        indices = values[:1] / np.maximum(values, 1e-150)
        finite = (vectors * indices[:, None]) ** 2
        finite[:, list(self.structure.entangled)] = 0
        parts = np.vstack([finite, np.array(self.structure.null_vectors()) != 0])
        return np.r_[indices, [math.inf] * len(self.structure.relations)], parts / parts.sum(axis=0)

    def joint_effect(self, column: int) -> tuple[float, float, float]:
        """What y does when a kept column rises by one SD and the others follow as they do in the data.

        Returns that SD, the effect, and its standard error. Needs an intercept.
        """
        direction = self.factor.triangle[1:, self.structure.kept.index(column)]
        length, root = math.hypot(*direction), math.sqrt(self.rows - 1)
        return (
            length / root,
            float(direction / length @ self.factored.projections[1:]) / root,
            self.residual_se / root,
        )

    def stored(self) -> Array:
        """[X y] without the dependent columns, as a solver would get them."""
        return np.array([*(self.columns[index].values for index in self.structure.kept), self.response.values])

    def digits_kept(self, solver: str) -> float:
        """By a floating-point solver on the raw columns, in its worst coefficient. NaN if it breaks down."""
        if not self.exact:
            return math.nan
        computed = SOLVERS[solver].fit(self.stored()[:, None, :]).coefficients[:, 0]
        errors = np.abs(reference.rounding_errors(computed, self.exact))
        # A coefficient of exactly 0 has no digits; its error is set against the effect of the whole fit.
        sizes = np.abs(self.reduced_coefficients)
        whole_fit = (math.hypot(*self.factored.projections) or 1) / np.hypot.reduce(self.factor.triangle, axis=0)
        return reference.digits_from(float((errors / np.where(sizes > 0, sizes, whole_fit)).max()), computed.dtype)


def regress(
    columns: Sequence[Measured], response: Measured, has_intercept: bool, progress: Progress = unwatched
) -> Regression:
    """The intercept, if there is one, is the first column."""
    exact_columns: list[ExactColumn] = [column.exact for column in (*columns, response)]
    products = reference.gram(exact_columns, progress)
    factored = factorise(products, columns)
    progress(1)
    kept = factored.structure.kept
    tss = reference.solve(products, [0] * has_intercept).rss
    if len(kept) > MAX_EXACT_RANK and factored.factor.scaled.kappa < MAX_KAPPA_FOR_QR:
        stored = np.array([*(columns[index].values for index in kept), response.values])
        coefficients, rss = _centred_qr(stored, has_intercept)
        return Regression(columns, response, has_intercept, factored, coefficients, None, Fraction(rss), tss)
    fit = reference.solve(products, kept)
    coefficients = np.array(fit.coefficients, float)
    return Regression(columns, response, has_intercept, factored, coefficients, fit.coefficients, fit.rss, tss)


def _centred_qr(stored: Array, has_intercept: bool) -> tuple[Array, float]:
    """Overwrites `stored`. The column of ones stays, to take up the rounding of the means."""
    means = stored.mean(axis=1) * has_intercept
    means[0] = 0
    stored -= means[:, None]
    lengths = np.sqrt(np.vecdot(stored, stored))
    lengths[-1] = 1
    stored /= lengths[:, None]
    fits = SOLVERS["qr"].fit(stored[:, None, :])
    coefficients = fits.coefficients[:, 0] / lengths[:-1]
    coefficients[0] += means[-1] - means[:-1] @ coefficients
    return coefficients, float(fits.rss[0])
