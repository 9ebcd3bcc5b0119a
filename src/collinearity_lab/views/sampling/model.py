"""Refit one population many times, and compare the estimates with theory."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, montecarlo, reference, sampling, theory
from collinearity_lab.core.conditioning import Factor, kappa
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.experiment import (
    COMBINATION_NAMES,
    COMBINATIONS,
    ESTIMATED_COMBINATIONS,
    Experiment,
    Solving,
    simulated,
)
from collinearity_lab.progress import Progress
from collinearity_lab.report import BROKE_DOWN, NOT_IDENTIFIABLE, UNDEFINED, Column, Readout, Table, table
from collinearity_lab.report.numbers import brief, number, plain, tenths, with_error
from collinearity_lab.views import Model


class SamplingSettings(Experiment, Solving):
    pass


@dataclass(frozen=True)
class Sampling:
    settings: SamplingSettings
    simulation: sampling.Simulation
    columns: Array  # [X y] of dataset 0, "this dataset"
    factor: Factor | None
    digits: float

    @property
    def population(self) -> Correlated:
        return self.simulation.population

    @cached_property
    def means(self) -> list[Estimate]:
        return [montecarlo.mean(slopes) for slopes in self.simulation.coefficients.T[1:]]

    @cached_property
    def sds(self) -> list[Estimate]:
        return [montecarlo.sd(slopes) for slopes in self.simulation.coefficients.T[1:]]

    @cached_property
    def combination_sds(self) -> dict[int, Estimate]:
        return {sign: montecarlo.sd(self.simulation.combination(sign)) for sign in (1, -1)}

    @property
    def rounding_shows(self) -> bool:
        """Whether rounding error reaches the digits on screen, which then differ between machines."""
        size = math.hypot(*self.simulation.fits.coefficients[:, 0])
        lost = size * 10**-self.digits > 1e-3 * theory.sd_slope(self.population, self.settings.n)
        return lost or self.simulation.failed_refits > 0 or self.settings.sigma == 0

    @cached_property
    def sentence(self) -> str:
        simulation, population = self.simulation, self.population
        sign, solver = population.sign, SOLVERS[self.settings.solver].label
        spared = f"the {COMBINATION_NAMES[sign]} {ESTIMATED_COMBINATIONS[sign]}"
        spared_sd = number(self.combination_sds[sign].value)
        sd, sd_theory = number(self.sds[0].value), number(theory.sd_slope(population, simulation.n))
        if not population.identified:
            return (
                f"x₂ is exactly {'−' if sign < 0 else ''}x₁, so β₁ and β₂ are not identifiable, but "
                f"{COMBINATIONS[sign]} is: its estimates average "
                f"{with_error(*montecarlo.mean(simulation.combination(sign)))} (Monte Carlo error) "
                f"with SD {spared_sd}, "
                f"and the truth is {number(population.beta1 + sign * population.beta2)}."
            )
        if failed := simulation.failed_refits:
            rest = f"In the rest the SD of β̂₁ is {sd}, where sampling alone gives {sd_theory}."
            if simulation.refits - failed < 2:
                rest = "Too few remain to give an SD."
            return f"{solver} broke down in {failed:,} of {simulation.refits:,} refits, which are left out. {rest}"
        if population.sigma == 0:
            worst = np.abs(simulation.coefficients[:, 1] - population.beta1).max()
            return (
                "With no noise there is no sampling error at any |ρ| below 1. All that is left is rounding "
                f"error: β̂₁ misses β₁ by up to about {brief(worst)} in these refits."
            )
        mean = with_error(*self.means[0])
        centre = f"The mean of β̂₁ is {mean} (Monte Carlo error), against a true {plain(population.beta1)}."
        if self.rounding_shows:
            return (
                f"Rounding error now shows: this fit keeps {tenths(self.digits)} digits. "
                f"The SD of β̂₁ is {sd}, where sampling alone gives {sd_theory}. {centre}"
            )
        if population.rho == 0:
            return f"With uncorrelated predictors nothing is inflated: the SD of β̂₁ is {sd}. {centre}"
        widening = number(theory.vif(population) ** 0.5, 3)
        return (
            f"At ρ = {plain(population.rho)}, β̂₁ has SD {sd}, in theory {widening} times its SD at ρ = 0, "
            f"while {spared} is not inflated (SD {spared_sd}). {centre}"
        )

    @cached_property
    def readouts(self) -> list[Readout]:
        readouts = self._headlines() + [item._replace(folded=True) for item in self._details()]
        from_theory = {"vif", "r_squared_population"}
        if self.rounding_shows:
            return [item._replace(rounding=item.key not in from_theory) for item in readouts]
        return readouts

    @property
    def _no_slope(self) -> str:
        return BROKE_DOWN if self.population.identified else NOT_IDENTIFIABLE

    def _headlines(self) -> list[Readout]:
        simulation, population = self.simulation, self.population
        _, beta1, beta2 = simulation.coefficients[0]
        no_fit = BROKE_DOWN if simulation.fits.failed[0] else UNDEFINED
        return [
            Readout("kappa", "κ(X), raw", kappa(self.factor), f"large n: {number(theory.kappa(population))}"),
            Readout("vif", "VIF", theory.vif(population), "1 / (1 − ρ²)"),
            Readout("beta1", "β̂₁, this fit", beta1, f"truth {plain(population.beta1)}", self._no_slope),
            Readout("beta2", "β̂₂, this fit", beta2, f"truth {plain(population.beta2)}", self._no_slope),
            self._slope_sd("sd_beta1", "SD of β̂₁", 0),
            self._combination_sd(1),
            Readout(
                "r_squared", "R²", simulation.r_squared[0], f"large n: {number(theory.r_squared(population))}", no_fit
            ),
            Readout("residual_se", "Residual SE", simulation.residual_se[0], f"σ = {plain(population.sigma)}", no_fit),
        ]

    def _details(self) -> list[Readout]:
        simulation, population = self.simulation, self.population
        undefined = UNDEFINED if population.identified else NOT_IDENTIFIABLE

        def fraction(key: str, label: str, events: Array, note: str) -> Readout:
            share = montecarlo.mean(events)
            error = "" if math.isnan(share.error) else f"± {brief(share.error)}; "
            return Readout(key, label, share.value, error + note, undefined)

        return [
            Readout("vif_sample", "VIF of this dataset", self.factor.vif[0] if self.factor else math.inf),
            Readout("kappa_gram", "κ(XᵀX)", kappa(self.factor) ** 2, "κ(X)²"),
            self._slope_sd("sd_beta2", "SD of β̂₂", 1),
            self._combination_sd(-1),
            simulated("mean_beta1", "Mean of β̂₁", self.means[0], self._no_slope),
            Readout(
                "mean_beta1_mc_error", "Its Monte Carlo error", self.means[0].error, "SD / √refits", self._no_slope
            ),
            Readout("r_squared_population", "Population R²", theory.r_squared(population)),
            fraction("coverage", "95% interval holds β₁", simulation.covers(1, 0), "theory 0.95"),
            fraction("wrong_sign", "β̂₂ has the wrong sign", simulation.wrong_sign(), "share of refits"),
            fraction("f_without_t", "F significant, neither t", simulation.only_f_significant(), "at 5%"),
            Readout("failed_refits", "Failed refits", simulation.failed_refits, f"of {simulation.refits:,}"),
            Readout("digits", "Correct digits here", self.digits, "", self._no_slope, show=tenths, rounding=True),
        ]

    def _slope_sd(self, key: str, label: str, index: int) -> Readout:
        expected = theory.sd_slope(self.population, self.simulation.n)
        return Readout(key, label, self.sds[index].value, _theory_note(expected), self._no_slope)

    def _combination_sd(self, sign: int) -> Readout:
        return Readout(
            f"sd_{COMBINATION_NAMES[sign]}",
            f"SD of {ESTIMATED_COMBINATIONS[sign]}",
            self.combination_sds[sign].value,
            _theory_note(theory.sd_combination(self.population, self.simulation.n, sign)),
            self._no_slope,
        )

    @property
    def tables(self) -> dict[str, Table]:
        simulation = self.simulation
        columns = {
            Column("refit", "Refit"): np.arange(simulation.refits),
            Column("intercept", "β̂₀"): simulation.coefficients[:, 0],
            Column("beta1", "β̂₁"): simulation.coefficients[:, 1],
            Column("beta2", "β̂₂"): simulation.coefficients[:, 2],
            Column("sum", "Sum"): simulation.combination(1),
            Column("difference", "Difference"): simulation.combination(-1),
            Column("r_squared", "R²"): simulation.r_squared,
            Column("residual_se", "Residual SE"): simulation.residual_se,
            Column("failed", "Failed"): simulation.fits.failed,
        }
        return {"refits": table("Refits", list(columns), *(values.tolist() for values in columns.values()))}


def _theory_note(value: float) -> str:
    return "" if math.isnan(value) else f"theory {number(value)}"


def compute(settings: SamplingSettings, progress: Progress) -> Sampling:
    simulation = settings.simulate(settings.solver, progress)
    X, y = simulation.dataset(0)
    columns = np.vstack([X.T, y])
    digits = reference.correct_digits(simulation.coefficients[0], reference.exact_coefficients(columns))
    return Sampling(settings, simulation, columns, Factor.of_columns(X.T), digits)


MODEL = Model(SamplingSettings, compute, work=lambda settings: settings.work())
