"""One dataset solved three ways, against its exact solution."""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.controls import Amount, Choice, decades
from collinearity_lab.core import Array, precision, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.precision import Accuracy, Perturbation
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.experiment import Rho, Rows, Seeded, Sigma, Truth
from collinearity_lab.progress import Progress
from collinearity_lab.report import BROKE_DOWN, NOT_IDENTIFIABLE, Column, Readout, Table, table
from collinearity_lab.report.numbers import brief, listed, tenths
from collinearity_lab.views import Model

GAPS = (*(10.0**-nines for nines in range(16)), 2.0**-53)  # values of 1 − |ρ|, down to the last float before 1


class PrecisionSettings(Rho, Sigma, Rows, Seeded):
    dtype = Choice(
        "float64", "Arithmetic", "About 16 digits, or about 7.", {"float64": "float64", "float32": "float32"}
    )
    nudge = Amount(1e-6, "Size of the nudge", "Relative to the length of y.", decades(1e-16, 0.1, (1, 3)))
    direction = Choice(
        "random", "Direction", "The worst follows X's thinnest direction.", {"random": "Random", "worst": "Worst"}
    )

    def population(self, rho: float) -> Correlated:
        truth = Truth()
        return Correlated(rho, self.sigma, truth.true_beta1, truth.true_beta2)


@dataclass(frozen=True)
class Curve:
    kappas: Array
    digits: dict[str, Array]


@dataclass(frozen=True)
class Precision:
    settings: PrecisionSettings
    accuracy: Accuracy
    curve: Curve
    perturbation: Perturbation

    @property
    def epsilon(self) -> float:
        return float(np.finfo(self.settings.dtype).eps)

    @cached_property
    def digits(self) -> dict[str, float]:
        return {name: self.accuracy.digits(name) for name in SOLVERS}

    @cached_property
    def rounding_errors(self) -> dict[str, float]:
        return {name: self.accuracy.rounding_error(name) for name in SOLVERS}

    @cached_property
    def sampling_error(self) -> float:
        return theory.sd_slope(self.settings.population(self.settings.rho), self.settings.n)

    @property
    def sentence(self) -> str:
        if self.accuracy.exact is None:
            return (
                "The stored columns are exactly dependent: there is no single solution, and every solver breaks down."
            )
        kept = [
            f"{solver.label} {'broke down' if math.isnan(self.digits[name]) else f'kept {tenths(self.digits[name])}'}"
            for name, solver in SOLVERS.items()
        ]
        start = f"Correct digits at κ = {brief(self.accuracy.kappa)}, in {self.settings.dtype}: {listed(kept)}."
        if self.settings.sigma == 0:
            return f"{start} With no noise, rounding is the only error."
        errors = [error for error in self.rounding_errors.values() if not math.isnan(error)]
        if not errors:
            return start
        return (
            f"{start} Rounding moves β̂₁ by up to about {brief(max(errors))}; "
            f"sampling moves it by about {brief(self.sampling_error)}, whatever the solver."
        )

    @cached_property
    def headlines(self) -> list[Readout]:
        kappa, epsilon = self.accuracy.kappa, self.epsilon
        return [
            Readout("kappa", "κ(X), raw", kappa, f"ε·κ = {brief(epsilon * kappa)}"),
            Readout("kappa_gram", "κ(XᵀX)", kappa**2, f"ε·κ² = {brief(epsilon * kappa**2)}"),
            *(
                Readout(
                    f"digits_{name}",
                    solver.label,
                    self.digits[name],
                    "" if math.isnan(self.digits[name]) else "correct digits",
                    BROKE_DOWN,
                    show=tenths,
                    rounding=True,
                )
                for name, solver in SOLVERS.items()
            ),
            Readout("sampling_error", "SD of β̂₁", self.sampling_error, "sampling error", NOT_IDENTIFIABLE),
        ]

    @cached_property
    def movements(self) -> list[Readout]:
        moved = self.perturbation
        return [
            Readout(key, label, value, "" if math.isnan(value) else beside, NOT_IDENTIFIABLE)
            for key, label, value, beside in (
                ("moved_beta", "The nudge moves β̂ by", moved.coefficients, "of its length"),
                ("bound_beta", "At most, for β̂", moved.coefficients_bound, "κ · nudge / cos θ"),
                ("moved_fitted", "It moves ŷ by", moved.fitted, "of its length"),
                ("bound_fitted", "At most, for ŷ", moved.fitted_bound, "nudge / cos θ"),
            )
        ]

    @property
    def readouts(self) -> list[Readout]:
        return self.headlines + self.movements

    @property
    def tables(self) -> dict[str, Table]:
        columns = [Column(f"digits_{name}", solver.label, BROKE_DOWN, tenths) for name, solver in SOLVERS.items()]
        solvers = (
            Column("solver", "Solver"),
            Column("beta1", "β̂₁", BROKE_DOWN, repr),
            Column("rounding_error", "Rounding error"),
        )
        slopes = [float(answer[1]) for answer in self.accuracy.computed.values()]
        return {
            "digits": table(
                "Correct digits against κ",
                [Column("kappa", "κ"), *columns],
                self.curve.kappas,
                *self.curve.digits.values(),
            ),
            "solvers": table("Each solver's β̂₁", solvers, list(SOLVERS), slopes, list(self.rounding_errors.values())),
        }


def _curve_key(settings: PrecisionSettings, progress: Progress) -> tuple[object, ...]:
    return settings.key_without("rho", "nudge", "direction"), settings.rho < 0


@cached(LRUCache(64), key=_curve_key, lock=Lock())
def _curve(settings: PrecisionSettings, progress: Progress) -> Curve:
    populations = [settings.population(math.copysign(1 - gap, settings.rho)) for gap in GAPS]
    measured = precision.measure(populations, settings.n, settings.seed, settings.dtype)
    return Curve(
        np.array([each.kappa for each in measured]),
        {name: np.array([each.digits(name) for each in measured]) for name in SOLVERS},
    )


def compute(settings: PrecisionSettings, progress: Progress) -> Precision:
    [accuracy] = precision.measure([settings.population(settings.rho)], settings.n, settings.seed, settings.dtype)
    moved = precision.perturb(accuracy, settings.nudge, settings.direction == "worst", settings.seed)
    return Precision(settings, accuracy, _curve(settings, progress), moved)


MODEL = Model(PrecisionSettings, compute, work=lambda settings: settings.n * len(GAPS) * 10)
