"""Six answers to collinearity, tried on the same datasets."""

import math
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from collinearity_lab.controls import Amount, decades
from collinearity_lab.core import Array, Progress, montecarlo, part, remedies, sampling, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.remedies import Components
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.report import NOT_IDENTIFIABLE, Column, Readout, Table
from collinearity_lab.report.numbers import number, plain
from collinearity_lab.views import Model
from collinearity_lab.views.shared import COMBINATIONS, Experiment, against_theory, simulated

CURVE_SIZES = (0, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999)
PENALTIES = decades(1e-4, 10)
LABELS = {"ols": "Keep both", "drop": "Drop x₂", "ridge": "Ridge", "pcr": "First component"}


class RemediesSettings(Experiment):
    penalty = Amount(0.02, "Ridge penalty", "On centred columns of unit length.", (0, *PENALTIES))


def _estimators(simulation: Simulation, penalty: float) -> dict[str, Array]:
    """Each method's coefficients. Where β₁ is not identifiable, "ols" holds one of the many solutions."""
    components = Components.of(simulation.fits.triangle)
    return {
        "ols": simulation.fits.coefficients,
        "drop": remedies.without_x2(simulation.fits.triangle),
        "ridge": components.ridge(penalty),
        "pcr": components.first_only(),
    }


def _rmse(errors: Array) -> Estimate:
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
        return _rmse(self.errors)

    @property
    def rmse_theory(self) -> float:
        return math.hypot(self.bias_theory, self.sd_theory)

    def fitted_rmse(self, population: Correlated, sign: int) -> Estimate:
        """Of the fitted mean at (x₁, x₂) = (1, sign)."""
        estimable = sign == population.sign or not np.isnan(self.errors).all()
        if self.coefficients is None or not estimable:
            return montecarlo.UNKNOWN
        return _rmse(np.array([1, 1, sign]) @ (self.coefficients - population.beta[:, None]))

    def row(self, population: Correlated) -> dict[str, float | str]:
        predicted = (
            None if self.coefficients is None else sampling.prediction_error(population, self.coefficients)
        )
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
        return row | {
            "bias_theory": self.bias_theory,
            "sd_theory": self.sd_theory,
            "rmse_theory": self.rmse_theory,
        }


def _least_squares(key: str, label: str, simulation: Simulation) -> Method:
    population = simulation.population
    errors = simulation.coefficients[:, 1] - population.beta1
    expected = 0 if population.identified else math.nan, theory.sd_slope(population, simulation.n)
    return Method(key, label, "β₁", errors, simulation.fits.coefficients, simulation.covers(1, 0), *expected)


def _methods(simulation: Simulation, penalty: float) -> list[Method]:
    population, n, sign = simulation.population, simulation.n, simulation.population.sign
    fitted = _estimators(simulation, penalty)

    def biased(key: str, covered: Array | None = None, *expected: float) -> Method:
        return Method(
            key, LABELS[key], "β₁", fitted[key][1] - population.beta1, fitted[key], covered, *expected
        )

    short_model = theory.bias_without_x2(population), theory.sd_without_x2(population, n)
    stable_errors = simulation.combination(sign) - (population.beta1 + sign * population.beta2)
    stable = (stable_errors, None, simulation.covers(1, sign), 0, theory.sd_combination(population, n, sign))
    if population.identified:
        rows = int(theory.n_to_restore(population, n))
        larger = remedies.with_more_rows(population, rows, simulation.refits, simulation.seed)
        more_data = _least_squares("more_data", f"More data: n = {_rows(rows)}", larger)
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


def _rows(count: float) -> str:
    return number(int(count) if count < 1e9 else float(count))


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
        return [theory.sd_slope(each, n) for each in populations], [
            theory.rmse_without_x2(each, n) for each in populations
        ]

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
            return f"With no noise, keeping both is exact, so dropping x₂ cannot help: its RMSE is {number(drop.rmse_theory, 3)}."
        winner = "dropping x₂" if drop.rmse_theory < keep.rmse_theory else "keeping both"
        if self.crossover == 0:
            where = "With this β₂, σ and n, dropping wins at every ρ."
        else:
            where = (
                f"Dropping wins once 1 − |ρ| is below {number(1 - self.crossover, 2)}, for this β₂, σ and n."
            )
            if self.crossover < 0.9995:
                where = f"Dropping wins above |ρ| ≈ {self.crossover:.3f}, for this β₂, σ and n."
        return (
            f"In theory {winner} estimates β₁ better here: RMSE {number(keep.rmse_theory, 3)} with both, "
            f"{number(drop.rmse_theory, 3)} without x₂, where the bias is {bias}. {where}"
        )

    @property
    def readouts(self) -> list[Readout]:
        population, n, sign = self.population, self.settings.n, self.population.sign
        keep, drop = self.methods["ols"], self.methods["drop"]

        def fitted(key: str, label: str, at: int) -> Readout:
            expected = theory.sd_fitted(population, n, at)
            return against_theory(
                key, f"{label} (1, {plain(at)})", keep.fitted_rmse(population, at), expected, NOT_IDENTIFIABLE
            )

        return [
            against_theory("rmse_ols", "RMSE, keep both", keep.rmse, keep.rmse_theory, NOT_IDENTIFIABLE),
            against_theory("rmse_drop", "RMSE, drop x₂", drop.rmse, drop.rmse_theory),
            simulated("rmse_ridge", "RMSE, ridge", self.methods["ridge"].rmse, NOT_IDENTIFIABLE),
            Readout(
                "n_needed",
                "n to match ρ = 0",
                theory.n_to_restore(population, n),
                f"now {n:,}",
                show=lambda rows: "∞" if math.isinf(rows) else _rows(rows),
            ),
            fitted("fitted_rmse_on_cloud", "RMSE of ŷ at", sign),
            fitted("fitted_rmse_off_cloud", "RMSE of ŷ at", -sign),
            Readout("crossover", "Dropping wins above |ρ|", self.crossover, "theory", folded=True),
            Readout("r_squared_population", "Population R²", theory.r_squared(population), folded=True),
            Readout(
                "prediction_error_theory",
                "Prediction error, keep both",
                theory.prediction_error(population, n),
                "theory",
                folded=True,
            ),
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
    Column("prediction_error", "Prediction error"),
    Column("rmse_on_cloud", "RMSE of ŷ on the cloud"),
    Column("rmse_off_cloud", "and off it"),
)


def _curve_key(settings: RemediesSettings, progress: Progress) -> tuple[object, ...]:
    return settings.key_without("rho", "penalty"), settings.rho < 0


@cached(
    LRUCache(32 * 2**20, getsizeof=lambda runs: sum(2 * run.fits.triangle.nbytes for run in runs)),
    key=_curve_key,
    lock=Lock(),
)
def _along_rho(settings: RemediesSettings, progress: Progress) -> list[Simulation]:
    sign = settings.population().sign
    populations = [settings.population(rho=sign * size) for size in CURVE_SIZES]
    return sampling.simulate(populations, settings.n, settings.refits, "qr", settings.seed, progress)


def compute(settings: RemediesSettings, progress: Progress) -> Remedies:
    simulation = settings.simulate("qr", part(progress, 0, 0.3))
    along_rho = [_estimators(run, settings.penalty) for run in _along_rho(settings, part(progress, 0.3, 1))]
    first = Components.of(simulation.fits.triangle[..., :1].repeat(len(PENALTIES), axis=-1))
    return Remedies(
        settings,
        methods={method.key: method for method in _methods(simulation, settings.penalty)},
        curves={
            key: np.array([_rmse(fitted[key][1] - settings.true_beta1) for fitted in along_rho]).T
            for key in LABELS
        },
        trace=first.ridge(np.array(PENALTIES))[1:],
    )


MODEL = Model(RemediesSettings, compute, work=lambda settings: settings.work() * len(CURVE_SIZES) / 2)
