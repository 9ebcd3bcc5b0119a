"""The home page's refits, with one of them looked at closely."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from collinearity_lab.core import Array, pair_theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.refit import Part, Refit
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.progress import Progress
from collinearity_lab.views.plane.settings import MOST_POSTS, PlaneSettings


@dataclass(frozen=True)
class Plane:
    settings: PlaneSettings
    simulation: Simulation

    @property
    def population(self) -> Correlated:
        return self.simulation.population

    @property
    def sign(self) -> int:
        """The fence runs along (x₁, x₂) = (1, sign)."""
        return pair_theory.stable_sign(self.population)

    @cached_property
    def as_drawn(self) -> Refit:
        return self.settings.this_dataset()

    @cached_property
    def posts(self) -> Array:
        """The rows on show, the furthest off the fence first. ρ only scales those distances, so it keeps the order."""
        x1, x2 = self.settings.this_dataset(rho=0).predictors
        return np.argsort(-np.abs(Part.of(x2, x1, x1).values[:MOST_POSTS]), kind="stable")

    @property
    def marked_row(self) -> int:
        return int(self.posts[min(self.settings.row, len(self.posts) - 1)])

    @cached_property
    def this(self) -> Refit:
        lift = self.settings.lift
        return self.as_drawn.with_row_moved(self.marked_row, lift) if lift else self.as_drawn

    @cached_property
    def own_part(self) -> Part:
        return self._part_of_x1(taken=1)

    @cached_property
    def part_so_far(self) -> Part:
        return self._part_of_x1(self.settings.taken)

    def _part_of_x1(self, taken: float) -> Part:
        x1, x2 = self.this.predictors
        return Part.of(x1, x2, self.this.y, taken)

    @property
    def case(self) -> Array:
        return np.array([self.settings.case_x1, self.settings.case_x2])

    @property
    def across(self) -> Array:
        """A step of length 1 across the fence."""
        return np.array([1, -self.sign]) / math.sqrt(2)

    @property
    def off_the_fence(self) -> float:
        """The new case's distance from it, with a sign for the side."""
        return (self.settings.case_x1 - self.sign * self.settings.case_x2) / math.sqrt(2)

    def misses(self, case: Array) -> Array:
        """Each refit's prediction for a case, minus the true mean there. NaN where the data cannot give one."""
        row = np.array([1, *case])
        if not self.population.is_estimable(row):
            return np.full(self.simulation.refits, np.nan)
        return row @ (self.simulation.fits.coefficients - self.population.beta[:, None])


def compute(settings: PlaneSettings, progress: Progress) -> Plane:
    return Plane(settings, settings.simulate(settings.solver, progress))
