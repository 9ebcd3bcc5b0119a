"""Six answers to collinearity, tried on the same datasets."""

import math
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.core import Array, montecarlo, pair_theory, sampling, theory
from collinearity_lab.core.designs import Correlated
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


def _curve_key(settings: RemediesSettings, progress: Progress) -> tuple[object, ...]:
    return settings.key_without("rho", "penalty"), settings.rho < 0


def _refits_held(runs: list[Simulation]) -> int:
    return sum(run.refits for run in runs)


@cached(LRUCache(200_000, getsizeof=_refits_held), key=_curve_key, lock=Lock())
def _along_rho(settings: RemediesSettings, progress: Progress) -> list[Simulation]:
    sign = pair_theory.stable_sign(settings.population())
    populations = [settings.population(sign * size) for size in CURVE_SIZES]
    return sampling.simulate(populations, settings.n, settings.refits, "qr", settings.seed, progress)


def _curves(runs: list[Simulation], penalty: float) -> dict[str, Curve]:
    by_run = [slope_errors(run, penalty) for run in runs]
    return {key: Curve(*np.transpose([montecarlo.rmse(errors[key]) for errors in by_run])) for key in by_run[0]}


def compute(settings: RemediesSettings, progress: Progress) -> Remedies:
    simulation = settings.simulate("qr", part(progress, 0, 0.3))
    along_theory = [settings.population(size) for size in THEORY_SIZES.tolist()]
    first_dataset = simulation.fits.triangle[..., :1].repeat(len(PENALTIES), axis=-1)
    return Remedies(
        settings,
        simulation,
        methods=try_methods(simulation, settings.penalty),
        curves=_curves(_along_rho(settings, part(progress, 0.3, 1)), settings.penalty),
        keep_theory=[theory.sd_slope(population, settings.n) for population in along_theory],
        drop_theory=[pair_theory.rmse_without_x2(population, settings.n) for population in along_theory],
        crossover=pair_theory.crossover(simulation.population, settings.n),
        trace=Components.of(first_dataset).ridge(np.array(PENALTIES))[1:],
    )
