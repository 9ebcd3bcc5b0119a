"""The scale and the cloud of (β̂₁, β̂₂), for the views in which one refit is singled out."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array, pair_theory, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.sampling import Simulation
from collinearity_lab.scene import shapes, theme
from collinearity_lab.scene.charts import THEORY, THIS_DATASET, TRUTH, UNCORRELATED, Layer

LEAST_REACH = 5.0
ROOM_AT_REST = 3.4  # beyond the larger true slope
CLOSE_REACH, CLOSE_MARGIN = 2.0, 0.4
SDS_SHOWN = 3.2

CLOUD_LAYERS = {
    "refits": Layer("dots", theme.JOINT),
    "uncorrelated": UNCORRELATED,  # over the dots, which would hide it
    "ellipse": THEORY,
    "truth": TRUTH,
    "this": THIS_DATASET,
}


class Scale(NamedTuple):
    reach: float  # of an axis, either side of its middle
    widening: float  # against its reach at rest


def scale(simulation: Simulation) -> Scale:
    """For axes around 0. It rests until the estimates fill it, and then grows with them.

    So more spread never looks like less.
    """
    past_truth = max(1.05 * shapes.largest(simulation.population.slopes), 1)
    return _grown(max(past_truth + ROOM_AT_REST, LEAST_REACH), past_truth + _spread(simulation))


def scale_around_the_truth(simulation: Simulation) -> Scale:
    """Likewise, but closer up, so that single dots can be told apart."""
    return _grown(CLOSE_REACH, CLOSE_MARGIN + _spread(simulation))


def _grown(at_rest: float, needed: float) -> Scale:
    return Scale(max(needed, at_rest), max(needed / at_rest, 1))


def _spread(simulation: Simulation) -> float:
    """Theory sets it, so that a new seed does not move it, unless rounding spreads the refits more."""
    population = simulation.population
    if not population.is_identified:
        return 0
    errors = simulation.coefficients[:, 1:] - population.slopes
    return max(SDS_SHOWN * theory.sd_slope(population, simulation.n), shapes.bulk(errors.ravel()))


def bell(population: Correlated, n: int, centre: float, width: float) -> tuple[Array, Array]:
    """The exact law of an estimate whose error is `width` times a t variable, with its peak at 1."""
    if not width > 0:
        return np.empty(0), np.empty(0)
    return centre + width * shapes.BELL_GRID, theory.t_shape(n - population.rank + 1, shapes.BELL_GRID)


def filled(curve: tuple[Array, Array], base: float, height: float) -> shapes.Path:
    x, y = curve
    return (np.r_[x[0], x, x[-1]], base + height * np.r_[0, y, 0]) if len(x) else shapes.NOTHING


def uncorrelated(population: Correlated) -> Correlated:
    return replace(population, rho=0.0)


def outline(population: Correlated, n: int, reach: float) -> shapes.Path:
    """The 95% ellipse. At |ρ| = 1 it has become the line of pairs that no data could tell apart."""
    if population.is_identified:
        return shapes.ellipse(population.slopes, pair_theory.ellipse_axes(population, n))
    (beta1, beta2), along = population.slopes, np.array([-2 * reach, 2 * reach])
    return beta1 + along, beta2 - pair_theory.stable_sign(population) * along


def cloud(simulation: Simulation, count: int, this: Array, reach: float) -> dict[str, shapes.Path]:
    """Of the first `count` refits. One that failed keeps its place, so that a dot's place is its number."""
    population, n = simulation.population, simulation.n
    (_, beta1, beta2), (true1, true2) = simulation.coefficients[:count].T, population.slopes
    return {
        "uncorrelated": outline(uncorrelated(population), n, reach),
        "refits": (beta1, beta2),
        "ellipse": outline(population, n, reach),
        "truth": shapes.crosshair(true1, true2, reach),
        "this": (this[:1], this[1:]),
    }
