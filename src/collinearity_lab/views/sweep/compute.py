"""The same draws refitted at every ρ on a grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, theory
from collinearity_lab.core.conditioning import batch_kappa
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.reduced import Reduced
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.progress import Progress, part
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
    curves: dict[str, Curve]
    failed_refits: dict[float, int]
    p_values: list[float]  # of "the two estimates are uncorrelated"
    errors: dict[float, Array]  # of both slopes in every refit, at CLOUD_RHOS

    def summary(self, rho: float) -> Summary:
        return _summary(self.curves, GRID.index(rho))


@dataclass(frozen=True)
class Sweep:
    settings: SweepSettings
    draws: Reduced
    grid: Grid
    here: Summary
    failed_refits: int  # at the present ρ

    @property
    def is_beyond_the_grid(self) -> bool:
        return abs(self.settings.rho) > GRID[-1]


def _curves(settings: SweepSettings, rhos: Sequence[float], run: Simulation) -> dict[str, Curve]:
    """`run` holds the refits of each ρ in turn. All are summed up at once, which is many times as quick."""
    populations, n = [settings.population(rho) for rho in rhos], settings.n

    def curve(summary: Callable[..., Estimate], in_theory: Callable[[Correlated], float], *values: Array) -> Curve:
        simulated = summary(*(each.reshape(len(rhos), -1) for each in values))
        return Curve(*simulated, np.array([in_theory(population) for population in populations]))

    def sd_of_combination(sign: int) -> Curve:
        return curve(montecarlo.sd, lambda each: pair_theory.sd_combination(each, n, sign), run.combination(sign))

    _, beta1, beta2 = run.coefficients.T
    by_rho = np.split(run.fits.coefficients, len(rhos), axis=1)
    squared_errors = np.array(list(map(Correlated.prediction_error, populations, by_rho)))
    correlation = curve(montecarlo.correlation, lambda each: 0 - each.rho, beta1, beta2)
    has_errors = settings.sigma > 0 and run.population.is_identified  # other than those of rounding
    return {
        "error_correlation": correlation if has_errors else Curve(*np.full((3, len(rhos)), np.nan)),
        "error_covariance": curve(
            montecarlo.covariance, lambda each: pair_theory.slope_covariance(each, n), beta1, beta2
        ),
        "sd_beta1": curve(montecarlo.sd, lambda each: theory.sd_slope(each, n), beta1),
        "sd_sum": sd_of_combination(1),
        "sd_difference": sd_of_combination(-1),
        "mean_beta1": curve(montecarlo.mean, lambda each: settings.true_beta1, beta1),
        "vif": curve(montecarlo.mean, theory.vif, run.vif[0]),
        "kappa": curve(montecarlo.mean, theory.kappa, batch_kappa(run.fits.triangle[:-1, :-1])),
        "r_squared": curve(montecarlo.mean, theory.r_squared, run.r_squared),
        "residual_se": curve(montecarlo.rmse, lambda each: settings.sigma, run.residual_se),
        "prediction_error": curve(montecarlo.mean, lambda each: theory.prediction_error(each, n), squared_errors),
    }


def _summary(curves: dict[str, Curve], index: int) -> Summary:
    return {
        key: Quantity(Estimate(float(values[index]), float(errors[index])), float(in_theory[index]))
        for key, (values, errors, in_theory) in curves.items()
    }


def _grid(settings: SweepSettings, draws: Reduced, progress: Progress) -> Grid:
    run = draws.simulate([settings.population(rho) for rho in GRID], settings.solver, progress)
    curves = _curves(settings, GRID, run)
    errors = (run.fits.coefficients - run.population.beta[:, None])[1:].reshape(2, len(GRID), -1)
    return Grid(
        settings=settings.replace(rho=SweepSettings.rho),
        curves=curves,
        failed_refits=dict(zip(GRID, run.fits.failed.reshape(len(GRID), -1).sum(axis=1).tolist(), strict=True)),
        p_values=montecarlo.no_correlation_p_value(curves["error_correlation"].values, settings.refits).tolist(),
        errors={rho: errors[:, GRID.index(rho)].copy() for rho in CLOUD_RHOS},
    )


def _at_the_present_rho(settings: SweepSettings, draws: Reduced, grid: Grid, progress: Progress) -> Sweep:
    if settings.rho in GRID:
        return Sweep(settings, draws, grid, grid.summary(settings.rho), grid.failed_refits[settings.rho])
    run = draws.simulate([settings.population()], settings.solver, progress)
    return Sweep(settings, draws, grid, _summary(_curves(settings, [settings.rho], run), 0), run.failed_refits)


def compute(settings: SweepSettings, progress: Progress) -> Sweep:
    draws, fitting = settings.reduce(part(progress, 0, 0.9)), part(progress, 0.9, 1)
    return _at_the_present_rho(settings, draws, _grid(settings, draws, fitting), fitting)


def update(earlier: Sweep, settings: SweepSettings, progress: Progress) -> Sweep:
    has_its_grid = settings.differs_only_in(earlier.settings, "rho")
    grid = earlier.grid if has_its_grid else _grid(settings, earlier.draws, progress)
    return _at_the_present_rho(settings, earlier.draws, grid, progress)
