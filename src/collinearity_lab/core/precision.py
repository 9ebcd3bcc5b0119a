"""What rounding does to one stored dataset: digits kept, and the answer to a nudge of y."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, draws
from collinearity_lab.core.conditioning import Factor, kappa
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.exact.digits import correct_digits, rounding_errors
from collinearity_lab.core.exact.solution import exact_coefficients
from collinearity_lab.core.solvers import coefficients_by_solver


@dataclass(frozen=True)
class Accuracy:
    """Every solver's answer to one dataset, beside the exact answer to the same stored numbers."""

    columns: Array  # [X y], one column in each row
    exact: tuple[Fraction, ...] | None
    computed: dict[str, Array]

    @cached_property
    def kappa(self) -> float:
        return kappa(Factor.of_columns(self.columns[:-1]))

    def digits(self, solver: str) -> float:
        return correct_digits(self.computed[solver], self.exact)

    def rounding_error(self, solver: str) -> float:
        """The size of the error in β̂₁."""
        return abs(float(rounding_errors(self.computed[solver], self.exact)[1]))


def measure(populations: Sequence[Correlated], n: int, seed: int, dtype: str) -> list[Accuracy]:
    """Dataset 0 of each population, stored and solved in `dtype`."""
    normals = draws.one_dataset(seed, n, populations[0].streams)
    batch = np.concatenate([population.datasets(normals) for population in populations], axis=1).astype(dtype)
    answers = coefficients_by_solver(batch)
    return [
        Accuracy(
            batch[:, index],
            exact_coefficients(batch[:, index]),
            {name: coefficients[:, index] for name, coefficients in answers.items()},
        )
        for index in range(len(populations))
    ]


@dataclass(frozen=True)
class Perturbation:
    """Relative movements, and the most that the nudge could have caused. Dependent columns still have a fit."""

    fitted: float
    fitted_bound: float
    coefficients: float = math.nan
    coefficients_bound: float = math.nan


def perturb(accuracy: Accuracy, size: float, worst: bool, seed: int) -> Perturbation:
    """Moves y by size·‖y‖. Least squares is linear in y, so fitting the nudge alone gives the movement."""
    exact = None if math.isinf(accuracy.kappa) else accuracy.exact
    X, y = accuracy.columns[:-1].T.astype(float), accuracy.columns[-1].astype(float)
    left, singular, _ = np.linalg.svd(X, full_matrices=False)
    if exact is None:
        left = left[:, : np.linalg.matrix_rank(X)]
    direction = left[:, -1] if worst else draws.generator(seed, draws.Purpose.NUDGE).standard_normal(len(y))
    length = size * math.hypot(*y)
    projected = left.T @ direction * (length / math.hypot(*direction))
    fitted_length = math.hypot(*left.T @ y)
    of_fit = Perturbation(fitted=math.hypot(*projected) / fitted_length, fitted_bound=length / fitted_length)
    if exact is None:
        return of_fit
    return replace(
        of_fit,
        coefficients=math.hypot(*projected / singular) / math.hypot(*map(float, exact)),
        coefficients_bound=accuracy.kappa * length / fitted_length,
    )
