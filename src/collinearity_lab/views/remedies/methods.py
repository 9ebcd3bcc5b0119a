"""Each remedy's errors on one simulation, beside their closed forms."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, remedies, sampling, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.remedies import Components
from collinearity_lab.core.sampling import Simulation


@dataclass(frozen=True)
class Method:
    population: Correlated
    errors: Array  # estimate minus target, in each refit
    coefficients: Array | None = None  # None for a method that makes no predictions of its own
    covered: Array | None = None  # None for a method with no interval
    bias_theory: float = math.nan
    sd_theory: float = math.nan

    @property
    def bias(self) -> Estimate:
        return montecarlo.mean(self.errors)

    @property
    def sd(self) -> Estimate:
        return montecarlo.sd(self.errors)

    @cached_property
    def rmse(self) -> Estimate:
        return montecarlo.rmse(self.errors)

    @property
    def rmse_theory(self) -> float:
        return math.hypot(self.bias_theory, self.sd_theory)

    @property
    def coverage(self) -> Estimate:
        return montecarlo.UNKNOWN if self.covered is None else montecarlo.mean(self.covered)

    @property
    def prediction_error(self) -> Estimate:
        if self.coefficients is None:
            return montecarlo.UNKNOWN
        return montecarlo.mean(self.population.prediction_error(self.coefficients))

    def fitted_rmse(self, x2: int) -> Estimate:
        """Of the fitted mean at (1, x₂)."""
        is_determined = x2 == pair_theory.stable_sign(self.population) or not np.isnan(self.errors).all()
        if self.coefficients is None or not is_determined:
            return montecarlo.UNKNOWN
        return montecarlo.rmse(np.array([1, 1, x2]) @ (self.coefficients - self.population.beta[:, None]))


def slope_errors(simulation: Simulation, penalty: float) -> dict[str, Array]:
    """β̂₁ − β₁ alone, for the methods that are drawn against ρ."""
    components = Components.of(simulation.fits.triangle)
    estimates = {
        "ols": simulation.fits.coefficients,
        "drop": remedies.without_last(simulation.fits.triangle, simulation.n).coefficients,
        "ridge": components.ridge(penalty),
        "pcr": components.first_only(),
    }
    return {key: coefficients[1] - simulation.population.slopes[0] for key, coefficients in estimates.items()}


def try_methods(simulation: Simulation, penalty: float) -> dict[str, Method]:
    components = Components.of(simulation.fits.triangle)
    return {
        "ols": _least_squares(simulation),
        "drop": _without_x2(simulation),
        "ridge": _shrunk(simulation.population, components.ridge(penalty)),
        "pcr": _shrunk(simulation.population, components.first_only()),
        "more_data": _more_data(simulation),
        "stable": _stable_combination(simulation),
    }


def _least_squares(simulation: Simulation) -> Method:
    population = simulation.population
    return Method(
        population,
        errors=simulation.errors(1, 0),
        coefficients=simulation.fits.coefficients,
        covered=simulation.covers(1, 0),
        bias_theory=0 if population.is_identified else math.nan,
        sd_theory=theory.sd_slope(population, simulation.n),
    )


def _without_x2(simulation: Simulation) -> Method:
    population = simulation.population
    short = remedies.without_last(simulation.fits.triangle, simulation.n)
    errors = short.coefficients[1] - population.slopes[0]
    covered = np.where(np.abs(errors) <= short.critical_t * short.standard_errors[1], 1.0, 0.0)
    sd_theory = pair_theory.sd_without_x2(population, simulation.n)
    return Method(
        population,
        errors,
        coefficients=np.vstack([short.coefficients, np.zeros(simulation.refits)]),
        covered=covered if sd_theory else None,  # a perfect fit has no interval
        bias_theory=pair_theory.bias_without_x2(population),
        sd_theory=sd_theory,
    )


def _shrunk(population: Correlated, coefficients: Array) -> Method:
    return Method(population, coefficients[1] - population.slopes[0], coefficients)


def _more_data(simulation: Simulation) -> Method:
    population = simulation.population
    if not population.is_identified:
        return Method(population, np.full(simulation.refits, np.nan))
    rows = int(theory.n_to_restore(population, simulation.n))
    return _least_squares(sampling.simulate_any_size(population, rows, simulation.refits, simulation.seed))


def _stable_combination(simulation: Simulation) -> Method:
    population, sign = simulation.population, pair_theory.stable_sign(simulation.population)
    return Method(
        population,
        errors=simulation.errors(1, sign),
        covered=simulation.covers(1, sign),
        bias_theory=0,
        sd_theory=pair_theory.sd_combination(population, simulation.n, sign),
    )
