"""Three dimensions on a flat chart. A point is (x₁, x₂, y), in a box whose floor is that of x₁ and x₂."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from collinearity_lab.core import Array

HALF_FLOOR = 3.0
HALF_HEIGHT = 2.5  # of the box as it is drawn, in the floor's units
CORNERS = [(HALF_FLOOR * x1, HALF_FLOOR * x2) for x1, x2 in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
LIFT_PEN = (math.nan,) * 3

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Camera:
    """At a turn of 0, x₁ runs to the right and x₂ away. A tilt of 90 looks straight down. Both are in degrees."""

    turn: float
    tilt: float
    y_reach: float  # the y of the box's ceiling; its floor is at minus this

    @cached_property
    def matrix(self) -> Array:
        turn, tilt = math.radians(self.turn), math.radians(self.tilt)
        right, away = np.array([[math.cos(turn), math.sin(turn), 0], [-math.sin(turn), math.cos(turn), 0]])
        up = np.array([0, 0, HALF_HEIGHT / self.y_reach])
        return np.array([right, math.sin(tilt) * away + math.cos(tilt) * up])

    @property
    def rise_per_y(self) -> float:
        return float(self.matrix[1, 2])

    def see(self, points: ArrayLike) -> tuple[Array, Array]:
        """Where points appear, given one in each row. There is no perspective, so lengths can be compared."""
        across, up = self.matrix @ np.reshape(points, (-1, 3)).T
        return across, up

    def nearness(self, x1: float, x2: float) -> float:
        turn = math.radians(self.turn)
        return x1 * math.sin(turn) - x2 * math.cos(turn)

    def outline(self, coefficients: Array) -> list[Point]:
        """The closed edge of the plane y = β₀ + β₁x₁ + β₂x₂, as far as it is inside the box."""
        intercept, slope1, slope2 = coefficients.tolist()
        corners = [(x1, x2, intercept + slope1 * x1 + slope2 * x2) for x1, x2 in CORNERS]
        inside = _cut(_cut(corners, 1, self.y_reach), -1, self.y_reach)
        return inside + inside[:1]


def _cut(polygon: list[Point], sign: int, limit: float) -> list[Point]:
    """The part in which sign·y is at most the limit. A polygon of NaN has none."""
    kept: list[Point] = []
    for start, end in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        room_at_start, room_at_end = limit - sign * start[2], limit - sign * end[2]
        if room_at_start >= 0:
            kept.append(start)
        if room_at_start * room_at_end < 0:
            share = room_at_start / (room_at_start - room_at_end)
            x1, x2 = (a + share * (b - a) for a, b in zip(start[:2], end[:2], strict=True))
            kept.append((x1, x2, sign * limit))
    return kept
