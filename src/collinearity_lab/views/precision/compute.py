"""One dataset solved by every solver, against its exact solution."""

import math
from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.core import Array, precision, theory
from collinearity_lab.core.precision import Accuracy, Perturbation
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.progress import Progress
from collinearity_lab.views.precision.settings import GAPS, PrecisionSettings


@dataclass(frozen=True)
class Curve:
    """At each of GAPS."""

    kappas: Array
    digits: dict[str, Array]


@dataclass(frozen=True)
class Precision:
    """Dictionaries go by solver."""

    settings: PrecisionSettings
    accuracy: Accuracy
    digits: dict[str, float]
    rounding_errors: dict[str, float]  # in β̂₁
    sampling_error: float
    curve: Curve
    perturbation: Perturbation

    @property
    def eps(self) -> float:
        return float(np.finfo(self.settings.dtype).eps)


def _curve_key(settings: PrecisionSettings) -> tuple[object, ...]:
    return settings.key_without("rho", "nudge", "direction"), settings.rho < 0


@cached(LRUCache(64), key=_curve_key, lock=Lock())
def _curve(settings: PrecisionSettings) -> Curve:
    populations = [settings.population(math.copysign(1 - gap, settings.rho)) for gap in GAPS]
    measured = precision.measure(populations, settings.n, settings.seed, settings.dtype)
    return Curve(
        np.array([each.kappa for each in measured]),
        {name: np.array([each.digits(name) for each in measured]) for name in SOLVERS},
    )


def compute(settings: PrecisionSettings, progress: Progress) -> Precision:
    population = settings.population(settings.rho)
    [accuracy] = precision.measure([population], settings.n, settings.seed, settings.dtype)
    return Precision(
        settings,
        accuracy,
        digits={name: accuracy.digits(name) for name in SOLVERS},
        rounding_errors={name: accuracy.rounding_error(name) for name in SOLVERS},
        sampling_error=theory.sd_slope(population, settings.n),
        curve=_curve(settings),
        perturbation=precision.perturb(accuracy, settings.nudge, settings.direction == "worst", settings.seed),
    )
