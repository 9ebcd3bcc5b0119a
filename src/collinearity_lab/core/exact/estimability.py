"""What a design of less than full rank still determines, in exact arithmetic."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq_mat

from collinearity_lab.core.exact.gram import fraction, submatrix

Vector = tuple[Fraction, ...]


def dot(first: Sequence[Fraction], second: Sequence[Fraction]) -> Fraction:
    return sum((a * b for a, b in zip(first, second, strict=True)), Fraction(0))


def in_whole_numbers(vector: Sequence[Fraction]) -> Vector:
    """The multiple of a vector in the smallest whole numbers, if those are small; else the vector itself."""
    common = math.lcm(*(entry.denominator for entry in vector))
    wholes = [int(entry * common) for entry in vector]
    divisor = math.gcd(*wholes) or 1
    if max(map(abs, wholes)) > 1000 * divisor:
        return tuple(vector)
    return tuple(Fraction(whole // divisor) for whole in wholes)


@dataclass(frozen=True)
class Structure:
    """Each dependent column, as a combination of the independent columns before it."""

    columns: int
    relations: Mapping[int, Mapping[int, Fraction]]

    @staticmethod
    def of_gram(products: fmpq_mat, columns: Sequence[int]) -> "Structure":
        """XᵀX has the same dependencies among its columns as X. The result counts within `columns`."""
        reduced, rank = submatrix(products, columns, columns).rref()
        count = len(columns)
        pivots = [next(column for column in range(row, count) if reduced[row, column]) for row in range(rank)]
        relations = {
            column: {pivot: fraction(reduced[row, column]) for row, pivot in enumerate(pivots) if reduced[row, column]}
            for column in range(count)
            if column not in pivots
        }
        return Structure(count, relations)

    def with_relations(self, more: Mapping[int, Mapping[int, Fraction]]) -> "Structure":
        """Further columns become dependent, so the relations that used them are rewritten without them."""
        relations = dict(more)
        for column, weights in self.relations.items():
            total: defaultdict[int, Fraction] = defaultdict(Fraction)
            for pivot, weight in weights.items():
                for other, share in more.get(pivot, {pivot: Fraction(1)}).items():
                    total[other] += weight * share
            relations[column] = {other: weight for other, weight in sorted(total.items()) if weight}
        return Structure(self.columns, dict(sorted(relations.items())))

    @property
    def kept(self) -> list[int]:
        return [column for column in range(self.columns) if column not in self.relations]

    @property
    def rank(self) -> int:
        return self.columns - len(self.relations)

    @property
    def entangled(self) -> set[int]:
        """The columns whose own coefficient is not identifiable."""
        return set(self.relations).union(*self.relations.values())

    def null_vectors(self) -> list[Vector]:
        """A basis for the v with Xv = 0, one for each dependent column."""
        return [
            in_whole_numbers(self._dense({**weights, column: Fraction(-1)}))
            for column, weights in self.relations.items()
        ]

    def estimable_basis(self) -> list[Vector]:
        """For each kept column, the combination of all coefficients that its reduced-model coefficient estimates."""
        return [
            self._dense(
                {pivot: Fraction(1)}
                | {column: weights[pivot] for column, weights in self.relations.items() if pivot in weights}
            )
            for pivot in self.kept
        ]

    def obstacle(self, weights: Sequence[Fraction]) -> Vector | None:
        """A v with Xv = 0 that changes weights·β. There is none exactly when weights·β is estimable."""
        return next((vector for vector in self.null_vectors() if dot(weights, vector)), None)

    def minimum_norm(self, solution: Vector) -> Vector:
        """The shortest solution: the one with no part along any null vector."""
        done: list[Vector] = []
        for vector in self.null_vectors():
            for earlier in done:
                vector = _without(vector, earlier)
            done.append(vector)
            solution = _without(solution, vector)
        return solution

    def _dense(self, entries: Mapping[int, Fraction]) -> Vector:
        return tuple(entries.get(column, Fraction(0)) for column in range(self.columns))


def along(start: Vector, direction: Vector, distance: Fraction) -> Vector:
    return tuple(a + distance * b for a, b in zip(start, direction, strict=True))


def _without(vector: Vector, direction: Vector) -> Vector:
    return along(vector, direction, -dot(vector, direction) / dot(direction, direction))
