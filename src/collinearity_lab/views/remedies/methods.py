"""Each remedy's errors on one simulation, beside their closed forms."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, montecarlo, remedies, sampling, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.remedies import Components
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.experiment import COMBINATIONS
from collinearity_lab.report.numbers import number

LABELS = {"ols": "Keep both", "drop": "Drop x₂", "ridge": "Ridge", "pcr": "First component"}


def estimators(simulation: Simulation, penalty: float) -> dict[str, Array]:
    """Each method's coefficients. Where β₁ is not identifiable, "ols" holds one of the many solutions."""
    components = Components.of(simulation.fits.triangle)
    return {
        "ols": simulation.fits.coefficients,
        "drop": remedies.without_x2(simulation.fits.triangle),
        "ridge": components.ridge(penalty),
        "pcr": components.first_only(),
    }


def rmse_of(errors: Array) -> Estimate:
    return montecarlo.root(montecarlo.mean(errors**2))


@dataclass(frozen=True)
class Method:
    key: str
    label: str
    target: str
    errors: Array  # estimate minus target, in each refit
    coefficients: Array | None  # None for a method that makes no predictions of its own
    covered: Array | None  # None for a method with no interval
    bias_theory: float = math.nan
    sd_theory: float = math.nan

    @cached_property
    def rmse(self) -> Estimate:
        return rmse_of(self.errors)

    @property
    def rmse_theory(self) -> float:
        return math.hypot(self.bias_theory, self.sd_theory)

    def fitted_rmse(self, population: Correlated, sign: int) -> Estimate:
        """Of the fitted mean at (x₁, x₂) = (1, sign)."""
        estimable = sign == population.sign or not np.isnan(self.errors).all()
        if self.coefficients is None or not estimable:
            return montecarlo.UNKNOWN
        return rmse_of(np.array([1, 1, sign]) @ (self.coefficients - population.beta[:, None]))

    def row(self, population: Correlated) -> dict[str, float | str]:
        predicted = None if self.coefficients is None else sampling.prediction_error(population, self.coefficients)
        estimates = {
            "bias": montecarlo.mean(self.errors),
            "sd": montecarlo.sd(self.errors),
            "rmse": self.rmse,
            "prediction_error": montecarlo.UNKNOWN if predicted is None else montecarlo.mean(predicted),
            "coverage": montecarlo.UNKNOWN if self.covered is None else montecarlo.mean(self.covered),
            "rmse_on_cloud": self.fitted_rmse(population, population.sign),
            "rmse_off_cloud": self.fitted_rmse(population, -population.sign),
        }
        row: dict[str, float | str] = {"method": self.key, "label": self.label, "target": self.target}
        for key, (value, error) in estimates.items():
            row |= {key: value, f"{key}_mc_error": error}
        return row | {"bias_theory": self.bias_theory, "sd_theory": self.sd_theory, "rmse_theory": self.rmse_theory}


def _least_squares(key: str, label: str, simulation: Simulation) -> Method:
    population = simulation.population
    errors = simulation.coefficients[:, 1] - population.beta1
    expected = 0 if population.identified else math.nan, theory.sd_slope(population, simulation.n)
    return Method(key, label, "β₁", errors, simulation.fits.coefficients, simulation.covers(1, 0), *expected)


def try_methods(simulation: Simulation, penalty: float) -> list[Method]:
    population, n, sign = simulation.population, simulation.n, simulation.population.sign
    fitted = estimators(simulation, penalty)

    def biased(key: str, covered: Array | None = None, *expected: float) -> Method:
        return Method(key, LABELS[key], "β₁", fitted[key][1] - population.beta1, fitted[key], covered, *expected)

    short_model = theory.bias_without_x2(population), theory.sd_without_x2(population, n)
    stable_errors = simulation.combination(sign) - (population.beta1 + sign * population.beta2)
    stable = (stable_errors, None, simulation.covers(1, sign), 0, theory.sd_combination(population, n, sign))
    if population.identified:
        rows = int(theory.n_to_restore(population, n))
        larger = remedies.with_more_rows(population, rows, simulation.refits, simulation.seed)
        more_data = _least_squares("more_data", f"More data: n = {row_count(rows)}", larger)
    else:
        more_data = Method(
            "more_data", "More data: no n is enough", "β₁", np.full(simulation.refits, np.nan), None, None
        )
    return [
        _least_squares("ols", LABELS["ols"], simulation),
        biased("drop", remedies.covers_without_x2(simulation), *short_model),
        biased("ridge"),
        biased("pcr"),
        more_data,
        Method("stable", f"A different target: {COMBINATIONS[sign]}", COMBINATIONS[sign], *stable),
    ]


def row_count(count: float) -> str:
    return number(int(count) if count < 1e9 else float(count))
