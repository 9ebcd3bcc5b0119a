"""One regression on a user's columns, with every collinearity diagnostic."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.conditioning import Factor, Kappas
from collinearity_lab.core.exact.digits import digits_from, rounding_errors
from collinearity_lab.core.exact.estimability import Structure
from collinearity_lab.core.exact.factoring import Factored, factorise
from collinearity_lab.core.exact.gram import ExactColumn, gram, submatrix
from collinearity_lab.core.exact.measured import Column, Measured
from collinearity_lab.core.exact.solution import solve
from collinearity_lab.core.ols import Ols
from collinearity_lab.core.solvers import SOLVERS, coefficients_by_solver
from collinearity_lab.progress import Progress, unwatched

# Past this rank the rational solution takes seconds, so QR takes over where it is sure to keep about 10 digits.
MAX_EXACT_RANK = 50
MAX_KAPPA_FOR_QR = 1e5
NEARLY_PERFECT = Fraction(1, 10**8)  # of the variance is left


class JointEffect(NamedTuple):
    """What y does when one column rises by its SD, and the others follow as they do in the data."""

    sd: float
    effect: float
    standard_error: float


@dataclass(frozen=True, eq=False)
class Regression:
    """Arrays cover all columns, with NaN for what is not identifiable. `ols` and `factor` cover the kept ones."""

    columns: Sequence[Column]
    response: Column
    has_intercept: bool
    has_constant: bool  # which columns that add up to one give too; R² is then measured around the mean
    factored: Factored
    ols: Ols
    exact: tuple[Fraction, ...] | None  # the coefficients of `ols` before rounding; None if QR was used
    response_relation: Mapping[int, Fraction] | None  # its weights, if the response is made of the columns

    @property
    def first_slope(self) -> int:
        return 1 if self.has_intercept else 0

    @property
    def structure(self) -> Structure:
        return self.factored.structure

    @property
    def factor(self) -> Factor:
        return self.factored.factor

    @property
    def has_full_rank(self) -> bool:
        return not self.structure.relations

    def _for_all_columns(self, of_kept: Array, entangled: float = math.nan) -> Array:
        values = np.empty(len(self.columns))
        values[self.structure.kept] = of_kept
        values[list(self.structure.entangled)] = entangled
        return values

    @cached_property
    def coefficients(self) -> Array:
        return self._for_all_columns(self.ols.coefficients)

    @cached_property
    def standard_errors(self) -> Array:
        return self._for_all_columns(self.ols.standard_errors)

    @property
    def predictors(self) -> Factor:
        """The kept columns other than the intercept: centred if there is one, and of unit length."""
        return self.factor.centred if self.has_intercept else self.factor.scaled

    @property
    def kept_predictors(self) -> list[int]:
        return self.structure.kept[self.first_slope :]

    @cached_property
    def inflation(self) -> Array:
        """Each column's VIF; uncentred in a model with no intercept. The intercept has none."""
        inflation = np.full(len(self.columns), math.nan)
        inflation[self.kept_predictors] = self.predictors.inflation
        inflation[[column for column in self.structure.entangled if column >= self.first_slope]] = math.inf
        return inflation

    @cached_property
    def _groups(self) -> dict[str, list[int]]:
        """Each predictor's kept columns, by their places in `predictors`."""
        groups: dict[str, list[int]] = {}
        for place, column in enumerate(self.kept_predictors):
            groups.setdefault(self.columns[column].term, []).append(place)
        return groups

    def term_inflation(self, term: str) -> float:
        """The generalised VIF of all of a predictor's columns together."""
        if any(self.columns[column].term == term for column in self.structure.entangled if column >= self.first_slope):
            return math.inf
        return 1.0 if len(self._groups) == 1 else self.predictors.group_inflation(self._groups[term])

    def partners(self, term: str) -> dict[str, float]:
        """How much each other predictor does to explain this one, whichever levels are the references."""
        others = {other: group for other, group in self._groups.items() if other != term}
        return dict(zip(others, self.predictors.contributions(self._groups[term], others.values()), strict=True))

    @cached_property
    def kappas(self) -> Kappas:
        if not self.has_full_rank:
            return Kappas(math.inf, math.inf, math.inf if self.has_intercept else math.nan)
        centred = self.predictors.kappa if self.has_intercept else math.nan
        return Kappas(self.factor.kappa, self.factor.scaled.kappa, centred)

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
            centred = np.array([values - values[0] for values in map(_values, self.columns)]).T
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

    def joint_effect(self, column: int) -> JointEffect:
        """For a kept column, in a model with an intercept."""
        direction = self.factor.triangle[1:, self.structure.kept.index(column)]
        length, root = math.hypot(*direction), math.sqrt(self.ols.rows - 1)
        return JointEffect(
            sd=length / root,
            effect=float(direction / length @ self.factored.projections[1:]) / root,
            standard_error=float(self.ols.residual_se) / root,
        )

    def stored(self) -> Array:
        """[X y] without the dependent columns, as a solver would get them."""
        return _stored(self.columns, self.structure.kept, self.response)

    @cached_property
    def _in_floats(self) -> dict[str, Array]:
        return coefficients_by_solver(self.stored()[:, None, :])

    def digits_kept(self, solver: str) -> float:
        """By a floating-point solver on the raw columns, in its worst coefficient. NaN if it breaks down."""
        if not self.exact:
            return math.nan
        computed = self._in_floats[solver][:, 0]
        errors = np.abs(rounding_errors(computed, self.exact))
        # A coefficient of exactly 0 has no digits; its error is set against the effect of the whole fit.
        sizes = np.abs(self.ols.coefficients)
        whole_fit = (math.hypot(*self.factored.projections) or 1) / np.hypot.reduce(self.factor.triangle, axis=0)
        return digits_from(float((errors / np.where(sizes > 0, sizes, whole_fit)).max()), computed.dtype)


def regress(
    columns: Sequence[Column], response: Column, has_intercept: bool, progress: Progress = unwatched
) -> Regression:
    """The intercept, if there is one, is the first column."""
    measured = [Measured.of(column) for column in (*columns, response)]
    rows, own = len(response.base()), range(len(measured))
    with_ones = gram([*(column.exact for column in measured), ExactColumn(np.ones(rows))], progress)
    products = submatrix(with_ones, own, own)
    factored = factorise(products, measured[:-1])
    progress(1)
    kept = factored.structure.kept
    exact = None
    if len(kept) > MAX_EXACT_RANK and factored.factor.scaled.kappa < MAX_KAPPA_FOR_QR:
        coefficients, rss = _centred_qr(_stored(columns, kept, response), has_intercept)
    else:
        fit = solve(products, kept)
        exact, coefficients, rss = fit.coefficients, np.array(fit.coefficients, float), fit.rss
    y, ones = len(columns), len(measured)
    has_constant = has_intercept or len(kept) in Structure.of_gram(with_ones, [*kept, ones]).relations
    total = solve(submatrix(with_ones, [ones, y], [ones, y]), [0] if has_constant else []).rss
    rss = min(rss, total)  # QR's rounding must not leave less than nothing explained
    ols = Ols(
        rows=rows,
        coefficients=coefficients,
        inverse=factored.factor.inverse,
        rss=np.array(float(rss)),
        explained=np.array(float(total - rss)),
    )
    is_nearly_perfect = ols.df_residual > 0 and rss <= total * NEARLY_PERFECT
    relation = factorise(products, measured).structure.relations.get(y) if is_nearly_perfect else None
    return Regression(columns, response, has_intercept, has_constant, factored, ols, exact, relation)


def _values(column: Column) -> Array:
    return column.base() ** column.power


def _stored(columns: Sequence[Column], kept: Sequence[int], response: Column) -> Array:
    stored = np.empty((len(kept) + 1, len(response.base())))
    for row, column in zip(stored, (*(columns[index] for index in kept), response), strict=True):
        row[:] = _values(column)
    return stored


def _centred_qr(stored: Array, has_intercept: bool) -> tuple[Array, Fraction]:
    """Overwrites `stored`. The column of ones stays, to take up the rounding of the means."""
    means = stored.mean(axis=1) if has_intercept else np.zeros(len(stored))
    means[0] = 0
    stored -= means[:, None]
    lengths = np.sqrt(np.vecdot(stored, stored))
    lengths[-1] = 1
    stored /= lengths[:, None]
    fits = SOLVERS["qr"].fit(stored[:, None, :])
    coefficients = fits.coefficients[:, 0] / lengths[:-1]
    coefficients[0] += means[-1] - means[:-1] @ coefficients
    return coefficients, Fraction(fits.rss[0])
