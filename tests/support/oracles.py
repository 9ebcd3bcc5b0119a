"""Answers that share no code with the lab."""

from fractions import Fraction

import numpy as np


def exact_least_squares(X, y):
    """Gauss–Jordan on the normal equations, in Python's own fractions."""
    data = np.array([[Fraction(value) for value in row] for row in np.column_stack([X, y]).tolist()])
    system = (data.T @ data)[:-1]
    for pivot in range(len(system)):
        system[pivot] /= system[pivot, pivot]
        for row in range(len(system)):
            if row != pivot:
                system[row] -= system[row, pivot] * system[pivot]
    return tuple(system[:, -1])
