"""The ρ design, with the closed forms of docs/model.md. NaN means not identifiable."""

from dataclasses import dataclass
from math import hypot, inf, nan, sqrt

import numpy as np


@dataclass(frozen=True)
class Population:
    rho: float
    sigma: float
    n: int
    beta1: float = 1.5
    beta2: float = -1.0

    @staticmethod
    def of(settings):
        return Population(settings.rho, settings.sigma, settings.n, settings.true_beta1, settings.true_beta2)

    def dataset(self, z1, z2, noise):
        """X and y. The order of the sums matters: rounding errors are measured on these very floats."""
        x2 = self.rho * z1 + sqrt((1 - self.rho) * (1 + self.rho)) * z2
        y = self.sigma * noise + self.beta1 * z1 + self.beta2 * x2 + 0.5
        return np.column_stack([np.ones(len(y)), z1, x2]), y

    @property
    def beta(self):
        return np.array([0.5, self.beta1, self.beta2])

    @property
    def identified(self):
        return abs(self.rho) < 1

    @property
    def sign(self):
        """The data lie along (x₁, x₂) = (1, sign), so β₁ + sign·β₂ is well determined."""
        return -1 if self.rho < 0 else 1

    @property
    def correlations(self):
        return np.array([[1, self.rho], [self.rho, 1]])

    @property
    def vif(self):
        return 1 / ((1 - self.rho) * (1 + self.rho)) if self.identified else inf

    @property
    def kappa(self):
        return sqrt(np.linalg.cond(self.correlations)) if self.identified else inf

    @property
    def r_squared(self):
        signal = self.beta[1:] @ self.correlations @ self.beta[1:]
        return signal / (signal + self.sigma**2)

    @property
    def divisor(self):
        """At |ρ| = 1 the model has one column fewer."""
        return self.n - 4 if self.identified else self.n - 3

    @property
    def sd_slope(self):
        return self.sigma * sqrt(self.vif / self.divisor) if self.identified else nan

    def sd_combination(self, sign):
        return self.sigma * sqrt(2 / ((1 + sign * self.rho) * self.divisor)) if sign * self.rho > -1 else nan

    def sd_fitted(self, sign):
        """Of the fitted mean at (x₁, x₂) = (1, sign)."""
        return hypot(self.sd_combination(sign), self.sigma * sqrt((self.n - 2) / (self.n * self.divisor)))

    @property
    def prediction_error(self):
        return self.sigma**2 * (1 + 1 / self.n) * (self.n - 2) / self.divisor

    @property
    def bias_without_x2(self):
        return self.rho * self.beta2

    @property
    def sd_without_x2(self):
        return sqrt((self.sigma**2 + self.beta2**2 / self.vif) / (self.n - 3))

    @property
    def rmse_without_x2(self):
        return hypot(self.bias_without_x2, self.sd_without_x2)


def dataset_table(predictors, y):
    """The table `dataset`, from one predictor in each column."""
    return {f"x{index}": column for index, column in enumerate(predictors.T, 1)} | {"y": y}
