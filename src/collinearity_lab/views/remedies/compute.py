"""Six answers to collinearity, tried on the same datasets."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.reduced import Reduced
from collinearity_lab.core.remedies import Components
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.progress import Progress, part
from collinearity_lab.views.remedies.methods import Method, slope_errors, try_methods
from collinearity_lab.views.remedies.settings import CURVE_SIZES, PENALTIES, RemediesSettings

THEORY_SIZES = 1 - np.logspace(0, -3, 31)  # the values of |ρ| on the curves of theory
RIVALS = ("ols", "drop", "ridge", "pcr")  # the methods that estimate β₁ from the same rows
NEAR_TIE = 0.05  # an RMSE within this share of the smallest is as good as it


class Curve(NamedTuple):
    """A method's RMSE at CURVE_SIZES."""

    values: Array
    errors: Array


@dataclass(frozen=True)
class Remedies:
    settings: RemediesSettings
    draws: Reduced
    simulation: Simulation
    methods: dict[str, Method]
    curves: dict[str, Curve]
    keep_theory: list[float]  # the RMSE at THEORY_SIZES
    drop_theory: list[float]
    crossover: float
    trace: Array  # dataset 0's ridge slopes, at PENALTIES

    @property
    def population(self) -> Correlated:
        return self.simulation.population

    @property
    def sign(self) -> int:
        """(1, sign) is a case like the data, and β₁ + sign·β₂ is the stable combination."""
        return pair_theory.stable_sign(self.population)

    @property
    def n_needed(self) -> float:
        return theory.n_to_restore(self.population, self.settings.n)

    @property
    def winners(self) -> list[str]:
        """The rival with the smallest RMSE, then any that are near it or whose Monte Carlo errors overlap its own."""
        rmses = {key: self.methods[key].rmse for key in RIVALS if not math.isnan(self.methods[key].rmse.value)}
        ranked = sorted(rmses, key=lambda key: rmses[key].value)
        best = rmses[ranked[0]]
        return [
            key
            for key in ranked
            if rmses[key].value - best.value <= max(NEAR_TIE * best.value, rmses[key].error + best.error)
        ]


def _curves(settings: RemediesSettings, draws: Reduced, progress: Progress) -> dict[str, Curve]:
    run = draws.simulate([settings.population(rho) for rho in settings.rhos()], "qr", progress)
    errors = slope_errors(run, settings.penalty)
    return {key: Curve(*montecarlo.rmse(each.reshape(len(CURVE_SIZES), -1))) for key, each in errors.items()}


def _from_draws(settings: RemediesSettings, draws: Reduced, progress: Progress) -> Remedies:
    simulation = draws.simulate([settings.population()], "qr", part(progress, 0, 0.2))
    along_theory = [settings.population(size) for size in THEORY_SIZES.tolist()]
    first_dataset = simulation.fits.triangle[..., :1].repeat(len(PENALTIES), axis=-1)
    return Remedies(
        settings,
        draws,
        simulation,
        methods=try_methods(simulation, settings.penalty),
        curves=_curves(settings, draws, part(progress, 0.2, 1)),
        keep_theory=[theory.sd_slope(population, settings.n) for population in along_theory],
        drop_theory=[pair_theory.rmse_without_x2(population, settings.n) for population in along_theory],
        crossover=pair_theory.crossover(simulation.population, settings.n),
        trace=Components.of(first_dataset).ridge(np.array(PENALTIES))[1:],
    )


def compute(settings: RemediesSettings, progress: Progress) -> Remedies:
    return _from_draws(settings, settings.reduce(part(progress, 0, 0.9)), part(progress, 0.9, 1))


def update(earlier: Remedies, settings: RemediesSettings, progress: Progress) -> Remedies:
    return _from_draws(settings, earlier.draws, progress)
