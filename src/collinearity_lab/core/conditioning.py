"""Condition numbers and variance inflation, all from the triangle R of X = QR."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.core.solvers import lost_pivot, triangularise


class Kappas(NamedTuple):
    raw: float
    scaled: float
    centred: float  # and scaled; it needs an intercept


@dataclass(frozen=True)
class Factor:
    """R and its inverse. Small singular values are read from the inverse, where they keep their digits."""

    triangle: Array
    inverse: Array

    @staticmethod
    def of_columns(columns: Array) -> "Factor | None":
        """None if the columns, given as rows of the array, are dependent to working precision."""
        triangle = triangularise(columns.astype(float)[:, None, :])[..., 0]
        return None if lost_pivot(triangle) else Factor(triangle, np.linalg.inv(triangle))

    @cached_property
    def scaled(self) -> "Factor":
        """Columns of unit length."""
        lengths = np.hypot.reduce(self.triangle, axis=0, initial=0)
        return Factor(self.triangle / lengths, self.inverse * lengths[:, None])

    @cached_property
    def centred(self) -> "Factor":
        """The other columns, centred and of unit length. The first column must be the intercept."""
        return Factor(self.triangle[1:, 1:], self.inverse[1:, 1:]).scaled

    @cached_property
    def kappa(self) -> float:
        if not self.triangle.size:
            return math.nan
        largest = np.linalg.svd(np.stack([self.triangle, self.inverse]), compute_uv=False)[:, 0]
        return max(math.prod(largest.tolist()), 1.0)

    @property
    def inflation(self) -> Array:
        """The diagonal of (XᵀX)⁻¹, for a factor that is already scaled."""
        return np.maximum((self.inverse**2).sum(axis=1), 1)

    @property
    def vif(self) -> Array:
        """For each column after the intercept."""
        return self.centred.inflation

    def contributions(self, group: Sequence[int], others: Iterable[Sequence[int]]) -> list[float]:
        """The size of each other group's part, when an orthonormal basis of `group` is regressed on all the rest."""
        basis = np.linalg.qr(self.inverse[list(group)].T)[0]
        weights = self.inverse @ basis  # columns that, added up so, leave only the group's own part
        own = np.linalg.qr(self.triangle[:, list(group)] @ weights[list(group)]).R
        weights = np.linalg.lstsq(own.T, weights.T)[0].T
        return [float(np.linalg.norm(self.triangle[:, list(other)] @ weights[list(other)])) for other in others]

    def group_inflation(self, group: Sequence[int]) -> float:
        """Fox and Monette's generalised VIF of some columns, for a factor that is already scaled."""
        columns = list(group)
        volumes = [np.linalg.qr(side[:, columns], mode="r") for side in (self.triangle, self.inverse.T)]
        return max(math.prod((np.diag(volumes[0]) * np.diag(volumes[1])).tolist()) ** 2, 1.0)

    def spectrum(self) -> tuple[Array, Array]:
        """Singular values, descending, and the right singular vectors as rows."""
        _, large, large_vectors = np.linalg.svd(self.triangle)
        _, reciprocals, small_vectors = np.linalg.svd(self.inverse.T)
        # Equal values must take their vectors from one side. A balanced design has them at the very middle.
        is_small = reciprocals[::-1] >= 1.37 * math.sqrt(reciprocals[0] / large[0])
        values = np.divide(1, reciprocals[::-1], out=large, where=is_small)
        return values, np.where(is_small[:, None], small_vectors[::-1], large_vectors)

    def belsley(self) -> tuple[Array, Array]:
        """Condition indices, ascending, and for each the share of every coefficient's variance."""
        values, vectors = self.scaled.spectrum()
        parts = (vectors * (values[-1] / values)[:, None]) ** 2
        return values[0] / values, parts / parts.sum(axis=0)


def kappa(factor: Factor | None) -> float:
    return factor.kappa if factor else math.inf


def batch_kappa(triangles: Array) -> Array:
    """κ of many triangles, along the last axis. For three columns a formula is far quicker than LAPACK."""
    if len(triangles) != 3:
        kappas = np.full(triangles.shape[-1], np.nan)
        known = ~np.isnan(triangles[0, 0])
        kappas[known] = np.linalg.cond(triangles[..., known].T)
        kappas[(triangles.diagonal() == 0).any(axis=1)] = np.inf  # LAPACK may give only a huge number
        return kappas
    (a, b, c), (_, d, e), (_, _, f) = triangles
    with np.errstate(divide="ignore", invalid="ignore"):
        inverse = 1 / a, -b / (a * d), (b * e - c * d) / (a * d * f), 1 / d, -e / (d * f), 1 / f
        return np.where(f == 0, np.inf, _norm(a, b, c, d, e, f) * _norm(*inverse))


def _norm(a: Array, b: Array, c: Array, d: Array, e: Array, f: Array) -> Array:
    """The largest singular value of [[a, b, c], [0, d, e], [0, 0, f]], by Viète's formula for a cubic's roots."""
    diagonal = np.array([a * a, b * b + d * d, c * c + e * e + f * f])
    xy, xz, yz = a * b, a * c, b * c + d * e
    centre = diagonal.mean(axis=0)
    x, y, z = diagonal - centre
    radius = np.sqrt((x * x + y * y + z * z + 2 * (xy * xy + xz * xz + yz * yz)) / 6)
    determinant = x * y * z + 2 * xy * xz * yz - x * yz * yz - y * xz * xz - z * xy * xy
    cosine = np.where(radius > 0, determinant / (2 * radius**3), 1)  # with no radius, the three roots are equal
    angle = np.arccos(np.clip(cosine, -1, 1)) / 3
    return np.sqrt(centre + 2 * radius * np.cos(angle))
