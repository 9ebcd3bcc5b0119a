"""Six answers to collinearity, tried on the same datasets."""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.controls import Amount, decades
from collinearity_lab.core import Array, sampling, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.remedies import Components
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.experiment import COMBINATIONS, Experiment, against_theory, simulated
from collinearity_lab.progress import Progress, part
from collinearity_lab.report import NOT_IDENTIFIABLE, Column, Readout, Table
from collinearity_lab.report.numbers import number, plain
from collinearity_lab.views import Model
from collinearity_lab.views.remedies.methods import LABELS, Method, estimators, rmse_of, row_count, try_methods

CURVE_SIZES = (0, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999)
PENALTIES = decades(1e-4, 10)


class RemediesSettings(Experiment):
    penalty = Amount(0.02, "Ridge penalty", "On centred columns of unit length.", (0, *PENALTIES))


@dataclass(frozen=True)
class Remedies:
    settings: RemediesSettings
    methods: dict[str, Method]
    curves: dict[str, Array]  # each method's RMSE and its Monte Carlo error, at CURVE_SIZES
    trace: Array  # dataset 0's ridge slopes, at PENALTIES

    @cached_property
    def population(self) -> Correlated:
        return self.settings.population()

    @cached_property
    def crossover(self) -> float:
        return theory.crossover(self.population, self.settings.n)

    def theory_curves(self, sizes: Array) -> tuple[list[float], list[float]]:
        """The RMSE of keeping both and of dropping x₂, at each |ρ|."""
        n, populations = self.settings.n, [self.settings.population(rho=size) for size in sizes.tolist()]
        keep = [theory.sd_slope(each, n) for each in populations]
        return keep, [theory.rmse_without_x2(each, n) for each in populations]

    @property
    def sentence(self) -> str:
        keep, drop = self.methods["ols"], self.methods["drop"]
        bias = number(drop.bias_theory + 0.0, 3)
        if not self.population.identified:
            return (
                f"β₁ is not identifiable. Dropping x₂ gives a number, but that number estimates "
                f"{COMBINATIONS[self.population.sign]}, which differs from β₁ by {bias}."
            )
        if self.settings.sigma == 0:
            return f"With no noise, keeping both is exact. Dropping x₂ gives an RMSE of {number(drop.rmse_theory, 3)}."
        if math.isclose(keep.rmse_theory, drop.rmse_theory):
            return f"In theory keeping both and dropping x₂ tie here, with an RMSE of {number(keep.rmse_theory, 3)}."
        winner = "dropping x₂" if drop.rmse_theory < keep.rmse_theory else "keeping both"
        return (
            f"In theory {winner} is better for β₁ here: RMSE {number(keep.rmse_theory, 3)} with both, "
            f"{number(drop.rmse_theory, 3)} without x₂, where the bias is {bias}. "
            f"For this β₂, σ and n, dropping wins {self._where_dropping_wins}."
        )

    @property
    def _where_dropping_wins(self) -> str:
        if self.crossover in (0, 1):
            return "at no ρ that the lab can tell from ±1" if self.crossover else "at every ρ"
        if self.crossover < 0.9995:
            return f"above |ρ| ≈ {self.crossover:.3f}"
        return f"once 1 − |ρ| is below {number(1 - self.crossover, 2)}"

    @property
    def readouts(self) -> list[Readout]:
        population, n, sign = self.population, self.settings.n, self.population.sign
        keep, drop = self.methods["ols"], self.methods["drop"]

        def fitted(key: str, label: str, at: int) -> Readout:
            expected = theory.sd_fitted(population, n, at)
            return against_theory(
                key,
                f"{label} (1,\N{NO-BREAK SPACE}{plain(at)})",
                keep.fitted_rmse(population, at),
                expected,
                NOT_IDENTIFIABLE,
            )

        return [
            against_theory("rmse_ols", "RMSE, keep both", keep.rmse, keep.rmse_theory, NOT_IDENTIFIABLE),
            against_theory("rmse_drop", "RMSE, drop x₂", drop.rmse, drop.rmse_theory),
            simulated("rmse_ridge", "RMSE, ridge", self.methods["ridge"].rmse, NOT_IDENTIFIABLE),
            Readout("n_needed", "n to match ρ = 0", theory.n_to_restore(population, n), f"now {n:,}", show=row_count),
            fitted("fitted_rmse_on_cloud", "RMSE of ŷ at", sign),
            fitted("fitted_rmse_off_cloud", "RMSE of ŷ at", -sign),
            Readout("crossover", "Dropping wins above |ρ|", self.crossover, "theory", folded=True),
        ]

    @cached_property
    def tables(self) -> dict[str, Table]:
        rows = [method.row(self.population) for method in self.methods.values()]
        return {"remedies": Table("Estimating β₁", _COLUMNS, rows)}


_COLUMNS = (
    Column("label", "Method"),
    Column("bias", "Bias"),
    Column("sd", "SD"),
    Column("rmse", "RMSE"),
    Column("coverage", "95% interval holds it"),
    Column("prediction_error", "Prediction MSE"),
    Column("rmse_on_cloud", "RMSE of ŷ on the data"),
    Column("rmse_off_cloud", "and off it"),
)


def _curve_key(settings: RemediesSettings, progress: Progress) -> tuple[object, ...]:
    return settings.key_without("rho", "penalty"), settings.rho < 0


def _refits_held(runs: list[Simulation]) -> int:
    return len(runs) * runs[0].refits


@cached(LRUCache(200_000, getsizeof=_refits_held), key=_curve_key, lock=Lock())
def _along_rho(settings: RemediesSettings, progress: Progress) -> list[Simulation]:
    sign = settings.population().sign
    populations = [settings.population(rho=sign * size) for size in CURVE_SIZES]
    return sampling.simulate(populations, settings.n, settings.refits, "qr", settings.seed, progress)


def compute(settings: RemediesSettings, progress: Progress) -> Remedies:
    simulation = settings.simulate("qr", part(progress, 0, 0.3))
    along_rho = [estimators(run, settings.penalty) for run in _along_rho(settings, part(progress, 0.3, 1))]
    first = Components.of(simulation.fits.triangle[..., :1].repeat(len(PENALTIES), axis=-1))
    return Remedies(
        settings,
        methods={method.key: method for method in try_methods(simulation, settings.penalty)},
        curves={
            key: np.array([rmse_of(fitted[key][1] - settings.true_beta1) for fitted in along_rho]).T for key in LABELS
        },
        trace=first.ridge(np.array(PENALTIES))[1:],
    )


MODEL = Model(RemediesSettings, compute, work=lambda settings: settings.work() * len(CURVE_SIZES) / 2)
