"""Many datasets from one population, each fitted on its rows by statsmodels."""

from math import inf, nan

import numpy as np
from statsmodels.regression.linear_model import OLS

from tests.oracles.maths import draws


class Refits:
    """Arrays have one entry for each refit, along their last axis."""

    def __init__(self, population, normals, drop_x2=False):
        self.population = population
        self.datasets = [population.dataset(*dataset) for dataset in normals]
        self.columns = 3 if population.identified and not drop_x2 else 2
        self.fits = [OLS(y, X[:, : self.columns], hasconst=True).fit() for X, y in self.datasets]
        self.coefficients = np.zeros((3, len(self.fits)))  # 0 for a column that was left out
        self.coefficients[: self.columns] = self.each("params").T

    @staticmethod
    def of(population, settings, drop_x2=False):
        return Refits(population, draws.normals(settings.seed, population.n, settings.refits), drop_x2)

    def each(self, attribute):
        return np.array([getattr(fit, attribute) for fit in self.fits])

    def no_values(self):
        return np.full(len(self.fits), nan)

    @property
    def slopes(self):
        return self.coefficients[1:] if self.population.identified else np.array([self.no_values()] * 2)

    def combination(self, sign):
        """β̂₁ + sign·β̂₂."""
        return self.no_values() if sign * self.population.rho == -1 else np.array([0, 1, sign]) @ self.coefficients

    def covers(self, weights):
        """Whether the 95% interval for weights·β holds the truth. A perfect fit has no interval."""
        if self.fits[0].ssr < 1e-20:
            return self.no_values()
        truth = weights @ self.population.beta
        intervals = [fit.t_test(weights[: self.columns]).conf_int()[0] for fit in self.fits]
        return np.array([low <= truth <= high for low, high in intervals], float)

    def covers_beta1(self):
        return self.covers([0, 1, 0]) if self.population.identified else self.no_values()

    def kappas(self):
        return np.array([np.linalg.cond(X) if self.population.identified else inf for X, _ in self.datasets])

    def vifs(self):
        correlations = np.array([np.corrcoef(X[:, 1], X[:, 2])[0, 1] for X, _ in self.datasets])
        return 1 / (1 - correlations**2) if self.population.identified else np.full(len(self.fits), inf)


def prediction_errors(population, coefficients):
    """Each fit's expected squared error on a new case x, which is σ² + eᵀE[xxᵀ]e for its error e."""
    moments = np.eye(3)
    moments[1:, 1:] = population.correlations
    return np.array([population.sigma**2 + error @ moments @ error for error in coefficients.T - population.beta])
