"""The settings that views share, and that carry from one view to the next."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from collinearity_lab.core import reduced, sampling
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.reduced import Reduced
from collinearity_lab.core.refit import Refit
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.progress import Progress
from collinearity_lab.settings import Settings
from collinearity_lab.settings.kinds import Amount, Choice, Count, Index, Seed
from collinearity_lab.settings.stops import decades, steps

MOST_REFITS = 10_000

# Two thirds of the way to 1 is for statistics, up to 0.9999; the rest is for rounding error.
_POSITIVE_RHO = (
    *steps(0.05, 0.9, 0.05),
    *steps(0.91, 0.99, 0.01),
    *steps(0.991, 0.999, 0.001),
    *(0.9993, 0.9995, 0.9997, 0.9998, 0.9999),
    *(1 - float(f"1e-{nines}") for nines in range(5, 16)),
    1.0,
)


# The same one again has its loadings worked out already.
_population = lru_cache(maxsize=1024, typed=True)(Correlated)


class Rho(Settings):
    rho = Amount(
        0.95,
        "Predictor correlation ρ",
        "How closely x₂ follows x₁, up to ±1.",
        (*(-stop for stop in reversed(_POSITIVE_RHO)), 0.0, *_POSITIVE_RHO),
    )


class Sigma(Settings):
    sigma = Amount(1.5, "Noise σ", "The SD of the noise in y.", steps(0, 10, 0.1))


class Rows(Settings):
    n = Count(120, "Sample size n", "Rows in each dataset.", decades(5, 10_000))


class Refits(Settings):
    refits = Count(200, "Number of refits", "Each refit fits a fresh dataset.", decades(10, MOST_REFITS))


class Solving(Settings):
    solver = Choice(
        "qr", "Solver", "How each fit is computed.", {name: solver.label for name, solver in SOLVERS.items()}
    )


class Seeded(Settings):
    seed = Seed(1, "Seed", "The same seed gives the same numbers.", (0, 2**32 - 1))


class Truth(Settings):
    true_beta1 = Amount(1.5, "True β₁", "The real effect of x₁ on y.", steps(-10, 10, 0.1))
    true_beta2 = Amount(-1.0, "True β₂", "The real effect of x₂ on y.", steps(-10, 10, 0.1))


class ThisDataset(Settings):
    refit = Index(0, "This dataset", "Its number, from 0. Or tap a dot in the cloud.", (0, MOST_REFITS - 1))


class Experiment(Rho, Sigma, Rows, Refits, Seeded, Truth):
    """What every repeated-sampling view starts from."""

    def population(self, rho: float | None = None) -> Correlated:
        return _population(self.rho if rho is None else rho, self.sigma, (self.true_beta1, self.true_beta2))

    def simulate(self, solver: str, progress: Progress) -> sampling.Simulation:
        [simulation] = sampling.simulate([self.population()], self.n, self.refits, solver, self.seed, progress)
        return simulation

    @property
    def has_erratic_sds(self) -> bool:
        """Up to n = 6 the estimates have no fourth moment, so a simulated SD is erratic and usually too low."""
        return self.n <= 6 and self.sigma > 0

    def cost(self) -> float:
        return (self.n + 40) * self.refits  # each refit also has a fixed cost, most of it in drawing its dot


class ManyRhos(Experiment):
    """For a view that fits many values of ρ. It reduces each dataset once, and keeps that."""

    def rhos(self) -> Sequence[float]:
        """Those of its curves."""
        raise NotImplementedError

    def solver_name(self) -> str:
        return "qr"

    def reduce(self, progress: Progress) -> Reduced:
        return reduced.reduce(self.seed, self.n, self.refits, self.population().streams, progress)

    def has_the_draws_of(self, other: Settings) -> bool:
        return self.differs_only_in(other, *self.controls().keys() - {"seed", "n", "refits"})

    def cost(self) -> float:
        return super().cost() + self._cost_of_fitting(self.rho, *self.rhos())

    def cost_after(self, earlier: Settings) -> float:
        return self._cost_of_fitting(self.rho, *self.rhos()) if self.has_the_draws_of(earlier) else self.cost()

    def _cost_of_fitting(self, *rhos: float) -> float:
        """Rounding error is at its worst at the largest |ρ|, or beside the smallest sampling error."""
        extremes = (self.population(pick(rhos, key=abs)) for pick in (min, max))
        on_rows = any(reduced.could_show_rounding(each, self.n, self.solver_name()) for each in extremes)
        return len(rhos) * self.refits * (10 + (self.n / 2 if on_rows else 0))


class SolvedExperiment(Experiment, Solving):
    """With a choice of solver."""


class OneRefit(SolvedExperiment, ThisDataset):
    """With one refit singled out."""

    after_fitting: ClassVar[tuple[str, ...]] = ("refit",)

    def this_dataset(self, rho: float | None = None) -> Refit:
        return Refit.draw(self.population(rho), self.n, self.solver, self.seed, self.refit)


SHARED = frozenset(OneRefit.controls())
