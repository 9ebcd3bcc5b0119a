"""Refit one population many times, and compare the estimates with theory."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, montecarlo, pair_theory, theory
from collinearity_lab.core.conditioning import kappa
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.exact.digits import correct_digits
from collinearity_lab.core.exact.solution import exact_coefficients
from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.core.refit import Refit
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.progress import Progress
from collinearity_lab.views.sampling.settings import SamplingSettings


@dataclass(frozen=True)
class Sampling:
    settings: SamplingSettings
    simulation: Simulation

    @property
    def population(self) -> Correlated:
        return self.simulation.population

    @property
    def sign(self) -> int:
        """β₁ + sign·β₂ is the combination that stays steady."""
        return pair_theory.stable_sign(self.population)

    @cached_property
    def this(self) -> Refit:
        return self.settings.this_dataset()

    @cached_property
    def kappa(self) -> float:
        return kappa(self.this.factor)

    @cached_property
    def digits(self) -> float:
        """That the solver got right in this dataset."""
        return correct_digits(self.this.fit.coefficients[0], exact_coefficients(self.this.columns))

    @cached_property
    def slopes(self) -> Array:
        """β̂₁ and β̂₂, in the refits that have them."""
        estimates = self.simulation.coefficients.T[1:]
        return estimates[:, ~np.isnan(estimates[0])]

    @cached_property
    def means(self) -> list[Estimate]:
        return [montecarlo.mean(estimates) for estimates in self.slopes]

    @cached_property
    def sds(self) -> list[float]:
        return [montecarlo.sd(estimates).value for estimates in self.slopes]

    @cached_property
    def sd_theory(self) -> float:
        return theory.sd_slope(self.population, self.settings.n)

    @cached_property
    def combination_sds(self) -> dict[int, float]:
        """Of β̂₁ + sign·β̂₂, by sign."""
        return {sign: montecarlo.sd(self.simulation.combination(sign)).value for sign in (1, -1)}

    @cached_property
    def shows_rounding(self) -> bool:
        """Whether rounding error reaches the digits on screen, which then differ between machines."""
        rounding_error = math.hypot(*self.this.fit.fits.coefficients[:, 0]) * 10**-self.digits
        return rounding_error > 1e-3 * self.sd_theory or self.simulation.failed_refits > 0 or self.settings.sigma == 0


def compute(settings: SamplingSettings, progress: Progress) -> Sampling:
    return Sampling(settings, settings.simulate(settings.solver, progress))
