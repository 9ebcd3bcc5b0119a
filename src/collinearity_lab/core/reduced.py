"""Many populations on the same draws, with each dataset reduced once to the triangle of its QR factorisation.

Every column of [X y] is a fixed mix of the ones and the normals. Mixing the triangle's few rows in the same way gives
the triangle of [X y], at any ρ, σ and β. So least squares has nothing left to do but substitute back.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import Array, draws, sampling, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.core.solvers import SOLVERS, Fits, qr, triangularise
from collinearity_lab.memory import BUDGET
from collinearity_lab.progress import Progress, unwatched

UNSEEN = 1e-10  # a rounding error this far below the sampling error reaches no digit on show, even in a freak refit


@dataclass(frozen=True, eq=False)
class Reduced:
    seed: int
    n: int
    triangles: Array  # of the ones and the normals: (column, row, refit)

    @property
    def refits(self) -> int:
        return self.triangles.shape[-1]

    def simulate(self, populations: Sequence[Correlated], solver: str, progress: Progress = unwatched) -> Simulation:
        """The refits of each population in turn, as one run. They differ only in ρ, and agree in rank.

        Where rounding could show, the solver itself works on all the rows.
        """
        on_rows = [each for each in populations if could_show_rounding(each, self.n, solver)]
        runs = sampling.simulate(on_rows, self.n, self.refits, solver, self.seed, progress) if on_rows else []
        fitted = {run.population: run.fits for run in runs}
        fits = Fits.join([fitted.get(each) or self._fit(each) for each in populations])
        return Simulation(populations[0], self.n, self.seed, fits)

    def _fit(self, population: Correlated) -> Fits:
        columns = population.datasets(self.triangles[1:], self.triangles[0])
        if population.is_identified:
            return qr(columns.swapaxes(0, 1))
        return sampling.fit_batch(population, np.ascontiguousarray(columns.swapaxes(1, 2)), "qr")


def could_show_rounding(population: Correlated, n: int, solver: str) -> bool:
    power = SOLVERS[solver].kappa_power
    if population.sigma == 0 or power is None:
        return True
    kappa = theory.kappa(population) if population.is_identified else 1
    size_over_sampling_error = 1 + math.hypot(*population.beta) * math.sqrt(n) / (population.sigma * kappa)
    return math.ulp(1) * kappa**power * size_over_sampling_error > UNSEEN


def reduce(seed: int, n: int, refits: int, streams: int, progress: Progress = unwatched) -> Reduced:
    def make() -> Reduced:
        blocks = draws.blocks(seed, n, refits, streams, progress)
        parts = [triangularise(np.concatenate([np.ones_like(normals[:1]), normals])) for normals in blocks]
        return Reduced(seed, n, np.ascontiguousarray(np.concatenate(parts, axis=-1).swapaxes(0, 1)))

    return BUDGET.cached(("reduced", seed, n, refits, streams), make, lambda reduced: reduced.triangles.nbytes)
