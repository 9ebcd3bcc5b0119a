"""A small design with exact dependencies: its rank, its family of solutions, and what they agree on."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from collinearity_lab.core.exact.estimability import Vector, along, dot
from collinearity_lab.progress import Progress
from collinearity_lab.views.exact import typed
from collinearity_lab.views.exact.settings import ExactSettings
from collinearity_lab.views.exact.solutions import Solutions


@dataclass(frozen=True)
class Verdict:
    """On weights·β. It has either a value, or an obstacle: a v with Xv = 0 that changes it."""

    weights: Vector
    value: Fraction | None
    obstacle: Vector | None


@dataclass(frozen=True)
class Exact:
    settings: ExactSettings
    solutions: Solutions
    point: Vector
    on_weights: Verdict | None  # None if too few or too many were given
    on_point: Verdict | None

    @property
    def direction(self) -> Vector:
        """The v of the first dependency. At full rank there is none, and t moves nothing."""
        nowhere = (Fraction(0),) * len(self.solutions.shortest)
        return next(iter(self.solutions.null_vectors), nowhere)

    def walked(self, t: float) -> Vector:
        return along(self.solutions.shortest, self.direction, Fraction(str(t)))

    @cached_property
    def coefficients(self) -> Vector:
        return self.walked(self.settings.t)


_solve = lru_cache(maxsize=64)(Solutions)


def _judge(solutions: Solutions, weights: Vector) -> Verdict | None:
    if len(weights) != solutions.structure.columns:
        return None
    obstacle = solutions.structure.obstacle(weights)
    return Verdict(weights, None if obstacle else dot(weights, solutions.shortest), obstacle)


def compute(settings: ExactSettings, progress: Progress) -> Exact:
    solutions = _solve(settings.data(), settings.intercept)
    only_beta1 = tuple(Fraction(1 if j == 1 else 0) for j in solutions.subscripts)
    only_x1 = only_beta1[-len(solutions.data.names) :]
    point = typed.numbers(settings.point) or only_x1
    return Exact(
        settings,
        solutions,
        point,
        on_weights=_judge(solutions, typed.numbers(settings.weights) or only_beta1),
        on_point=_judge(solutions, solutions.model_row(point)),
    )
