"""One dataset out of a seed's endless series, with its fit."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, draws
from collinearity_lab.core.conditioning import Factor
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import Simulation, fit_batch


@dataclass(frozen=True, eq=False)
class Refit:
    population: Correlated
    solver: str
    seed: int
    columns: Array  # [X y], one column in each row

    @staticmethod
    def draw(population: Correlated, n: int, solver: str, seed: int, number: int) -> "Refit":
        normals = draws.one_dataset(seed, n, population.streams, number)
        return Refit(population, solver, seed, population.datasets(normals)[:, 0])

    @property
    def predictors(self) -> Array:
        return self.columns[1:-1]

    @property
    def y(self) -> Array:
        return self.columns[-1]

    @cached_property
    def fit(self) -> Simulation:
        """As a simulation of one refit."""
        fits = fit_batch(self.population, self.columns[:, None].copy(), self.solver)
        return Simulation(self.population, len(self.y), self.seed, fits)

    @property
    def slopes(self) -> Array:
        return self.fit.coefficients[0, 1:]

    @cached_property
    def factor(self) -> Factor | None:
        return Factor.of_columns(self.columns[:-1])

    @property
    def vif(self) -> float:
        """Of x₁."""
        return self.factor.vif[0] if self.factor else math.inf

    def with_row_moved(self, row: int, change_in_y: float) -> "Refit":
        columns = self.columns.copy()
        columns[-1, row] += change_in_y
        return replace(self, columns=columns)


@dataclass(frozen=True)
class Part:
    """What is left of a predictor, centred, once some of what another explains is taken from it."""

    values: Array
    slope: float  # of y on it
    share: float  # of the predictor's variance

    @staticmethod
    def of(predictor: Array, other: Array, y: Array, taken: float = 1) -> "Part":
        predictor, other = predictor - predictor.mean(), other - other.mean()
        left = predictor - taken * (predictor @ other / (other @ other)) * other
        left -= left.mean()
        squares = left @ left
        return Part(left, left @ y / squares if squares else np.nan, squares / (predictor @ predictor))
