"""The same draws refitted at every ρ on a grid."""

import math
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.core import Array, montecarlo, pair_theory, sampling, theory
from collinearity_lab.core.conditioning import batch_kappa
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.progress import Progress
from collinearity_lab.views.sweep.settings import GRID, SweepSettings

CLOUD_RHOS = (-0.95, -0.7, 0.0, 0.7, 0.95)


class Quantity(NamedTuple):
    simulated: Estimate
    theory: float


Summary = dict[str, Quantity]  # of all the refits at one ρ


class Curve(NamedTuple):
    """One quantity along the grid."""

    values: Array
    errors: Array
    theory: Array


@dataclass(frozen=True, eq=False)
class Grid:
    """All that does not depend on the present ρ."""

    settings: SweepSettings  # with ρ at its default
    summaries: dict[float, Summary]
    curves: dict[str, Curve]
    failed_refits: dict[float, int]
    p_values: list[float]  # of "the two estimates are uncorrelated"
    errors: dict[float, Array]  # of both slopes in every refit, at CLOUD_RHOS


@dataclass(frozen=True)
class Sweep:
    settings: SweepSettings
    grid: Grid
    here: Summary
    failed_refits: int  # at the present ρ

    @property
    def is_beyond_the_grid(self) -> bool:
        return abs(self.settings.rho) > GRID[-1]


def _summarise(simulation: sampling.Simulation) -> Summary:
    population, n = simulation.population, simulation.n
    _, beta1, beta2 = simulation.coefficients.T
    if population.sigma > 0 and population.is_identified:
        correlation = Quantity(montecarlo.correlation(beta1, beta2), 0 - population.rho)
    else:  # the errors are only rounding, or there are none
        correlation = Quantity(montecarlo.UNKNOWN, math.nan)
    sd_sum, sd_difference = (
        Quantity(montecarlo.sd(simulation.combination(sign)), pair_theory.sd_combination(population, n, sign))
        for sign in (1, -1)
    )
    squared_error = population.prediction_error(simulation.fits.coefficients)
    return {
        "error_correlation": correlation,
        "error_covariance": Quantity(montecarlo.covariance(beta1, beta2), pair_theory.slope_covariance(population, n)),
        "sd_beta1": Quantity(montecarlo.sd(beta1), theory.sd_slope(population, n)),
        "sd_sum": sd_sum,
        "sd_difference": sd_difference,
        "mean_beta1": Quantity(montecarlo.mean(beta1), population.slopes[0]),
        "vif": Quantity(montecarlo.mean(simulation.vif[0]), theory.vif(population)),
        "kappa": Quantity(montecarlo.mean(batch_kappa(simulation.fits.triangle[:-1, :-1])), theory.kappa(population)),
        "r_squared": Quantity(montecarlo.mean(simulation.r_squared), theory.r_squared(population)),
        "residual_se": Quantity(montecarlo.rmse(simulation.residual_se), population.sigma),
        "prediction_error": Quantity(montecarlo.mean(squared_error), theory.prediction_error(population, n)),
    }


def _curve(quantities: list[Quantity]) -> Curve:
    values, errors = np.transpose([quantity.simulated for quantity in quantities])
    return Curve(values, errors, np.array([quantity.theory for quantity in quantities]))


@cached(LRUCache(16), key=lambda settings, progress: settings.key_without("rho"), lock=Lock())
def _grid(settings: SweepSettings, progress: Progress) -> Grid:
    populations = [settings.population(rho) for rho in GRID]
    runs = sampling.simulate(populations, settings.n, settings.refits, settings.solver, settings.seed, progress)
    by_rho = dict(zip(GRID, runs, strict=True))
    summaries = {rho: _summarise(run) for rho, run in by_rho.items()}
    curves = {key: _curve([summary[key] for summary in summaries.values()]) for key in summaries[0]}
    correlations = curves["error_correlation"].values
    return Grid(
        settings=settings.replace(rho=SweepSettings.rho),
        summaries=summaries,
        curves=curves,
        failed_refits={rho: run.failed_refits for rho, run in by_rho.items()},
        p_values=[montecarlo.no_correlation_p_value(value, settings.refits) for value in correlations],
        errors={rho: np.array([by_rho[rho].errors(1, 0), by_rho[rho].errors(0, 1)]) for rho in CLOUD_RHOS},
    )


def compute(settings: SweepSettings, progress: Progress) -> Sweep:
    grid = _grid(settings, progress)
    if settings.rho in grid.summaries:
        return Sweep(settings, grid, grid.summaries[settings.rho], grid.failed_refits[settings.rho])
    simulation = settings.simulate(settings.solver, progress)
    return Sweep(settings, grid, _summarise(simulation), simulation.failed_refits)
