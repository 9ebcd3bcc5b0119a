"""The same draws refitted at every ρ on a grid."""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.controls import steps
from collinearity_lab.core import Array, montecarlo, sampling, theory
from collinearity_lab.core.conditioning import batch_kappa
from collinearity_lab.core.montecarlo import SMALLEST_P, Estimate
from collinearity_lab.experiment import Experiment, Solving, against_theory
from collinearity_lab.progress import Progress
from collinearity_lab.report import NOT_IDENTIFIABLE, Column, Readout, Table
from collinearity_lab.report.numbers import brief, p_value, plain, with_error
from collinearity_lab.views import Model

_POSITIVE = (*steps(0.1, 0.9, 0.1), 0.95, 0.98, 0.99)
GRID = (*(-rho for rho in reversed(_POSITIVE)), 0.0, *_POSITIVE)
CLOUD_RHOS = (-0.95, -0.7, 0.0, 0.7, 0.95)
ALPHA = 0.05


class SweepSettings(Experiment, Solving):
    pass


@dataclass(frozen=True)
class Quantity:
    simulated: Estimate
    theory: float


Point = dict[str, Quantity]


def _summarise(simulation: sampling.Simulation) -> Point:
    population, n = simulation.population, simulation.n
    _, beta1, beta2 = simulation.coefficients.T
    has_errors = population.sigma > 0 and population.identified  # without noise they are only rounding
    squared_error = sampling.prediction_error(population, simulation.fits.coefficients)
    return {
        "error_correlation": Quantity(
            montecarlo.correlation(beta1, beta2) if has_errors else montecarlo.UNKNOWN,
            0 - population.rho if has_errors else math.nan,
        ),
        "error_covariance": Quantity(montecarlo.covariance(beta1, beta2), theory.slope_covariance(population, n)),
        "sd_beta1": Quantity(montecarlo.sd(beta1), theory.sd_slope(population, n)),
        "sd_sum": Quantity(montecarlo.sd(simulation.combination(1)), theory.sd_combination(population, n, 1)),
        "sd_difference": Quantity(montecarlo.sd(simulation.combination(-1)), theory.sd_combination(population, n, -1)),
        "mean_beta1": Quantity(montecarlo.mean(beta1), population.beta1),
        "vif": Quantity(montecarlo.mean(simulation.vif), theory.vif(population)),
        "kappa": Quantity(montecarlo.mean(batch_kappa(simulation.fits.triangle[:-1, :-1])), theory.kappa(population)),
        "r_squared": Quantity(montecarlo.mean(simulation.r_squared), theory.r_squared(population)),
        "residual_se": Quantity(montecarlo.root(montecarlo.mean(simulation.residual_se**2)), population.sigma),
        "prediction_error": Quantity(montecarlo.mean(squared_error), theory.prediction_error(population, n)),
    }


@dataclass(frozen=True, eq=False)
class Curves:
    """All that does not depend on the present ρ."""

    points: dict[float, Point]
    clouds: dict[float, Array]
    refits: int

    def of(self, key: str) -> Array:
        """Simulated values, their Monte Carlo errors, and theory, along the grid."""
        return np.array([(*point[key].simulated, point[key].theory) for point in self.points.values()]).T

    @cached_property
    def table(self) -> Table:
        return Table("Are the two estimation errors correlated?", _COLUMNS, list(map(self._row, self.points)))

    def _row(self, rho: float) -> dict[str, float | str | bool | None]:
        point = self.points[rho]
        row: dict[str, float | str | bool | None] = {"rho": rho}
        for key, quantity in point.items():
            value, error = quantity.simulated
            row |= {key: value, f"{key}_mc_error": error, f"{key}_theory": quantity.theory}
        p = montecarlo.no_correlation_p_value(point["error_correlation"].simulated.value, self.refits)
        decision = None if math.isnan(p) else "reject" if p < ALPHA else "do not reject"
        return row | {"p_value": p, "p_value_is_bound": p == SMALLEST_P, "decision": decision}


_COLUMNS = (
    Column("rho", "ρ", show=plain),
    Column("error_correlation", "Correlation"),
    Column("error_correlation_mc_error", "± Monte Carlo", show=brief),
    Column("error_correlation_theory", "Theory", show=plain),
    Column("error_covariance", "Covariance"),
    Column("error_covariance_mc_error", "± Monte Carlo", show=brief),
    Column("error_covariance_theory", "Theory"),
    Column("p_value", "p-value", show=p_value),
    Column("decision", "“No correlation”, at 5%"),
)


@dataclass(frozen=True)
class Sweep:
    settings: SweepSettings
    curves: Curves
    here: Point

    @property
    def sentence(self) -> str:
        if self.settings.sigma == 0:
            return "With no noise the estimates do not vary at any ρ on this grid, so there are no errors to correlate."
        rho = self.settings.rho
        correlation = self.here["error_correlation"].simulated
        if abs(rho) == 1:
            at_rho = "the slopes are not identifiable"
        elif math.isnan(correlation.value):
            at_rho = "the solver gives no estimates to compare"
        else:
            at_rho = f"the two errors have correlation {with_error(*correlation)} (theory: −ρ)"
        return (
            f"β̂₁ spreads as |ρ| grows but stays centred; the sum steadies as ρ rises, the difference as it falls. "
            f"At ρ = {plain(rho)} {at_rho}."
        )

    @property
    def readouts(self) -> list[Readout]:
        labels = {
            "sd_beta1": "SD of β̂₁",
            "sd_sum": "SD of β̂₁ + β̂₂",
            "sd_difference": "SD of β̂₁ − β̂₂",
            "mean_beta1": "Mean of β̂₁",
            "error_correlation": "Error correlation",
            "prediction_error": "Prediction MSE",
        }
        absent = NOT_IDENTIFIABLE if abs(self.settings.rho) == 1 else "undefined"
        return [
            against_theory(key, label, self.here[key].simulated, self.here[key].theory, absent)
            for key, label in labels.items()
        ]

    @property
    def tables(self) -> dict[str, Table]:
        return {"sweep": self.curves.table}


@cached(LRUCache(16), key=lambda settings, progress: settings.key_without("rho"), lock=Lock())
def _curves(settings: SweepSettings, progress: Progress) -> Curves:
    populations = [settings.population(rho=rho) for rho in GRID]
    runs = sampling.simulate(populations, settings.n, settings.refits, settings.solver, settings.seed, progress)
    by_rho = dict(zip(GRID, runs, strict=True))
    return Curves(
        points={rho: _summarise(run) for rho, run in by_rho.items()},
        clouds={rho: by_rho[rho].coefficients.T[1:] for rho in CLOUD_RHOS},
        refits=settings.refits,
    )


def compute(settings: SweepSettings, progress: Progress) -> Sweep:
    curves = _curves(settings, progress)
    if (here := curves.points.get(settings.rho)) is None:
        here = _summarise(settings.simulate(settings.solver, progress))
    return Sweep(settings, curves, here)


MODEL = Model(SweepSettings, compute, work=lambda settings: settings.work() * len(GRID) / 2)
