"""How far a floating-point answer is from the exact one."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from collinearity_lab.core import Array


def rounding_errors(computed: Array, exact: Sequence[Fraction] | None) -> Array:
    """Computed minus exact. NaN after a breakdown, or when there is no exact solution."""
    if exact is None or not np.isfinite(computed).all():
        return np.full(len(computed), np.nan)
    errors = []
    for value, truth in zip(computed.tolist(), exact, strict=True):
        top, bottom = value.as_integer_ratio()  # cross-multiplying skips Fraction's slow reductions
        errors.append((top * truth.denominator - truth.numerator * bottom) / (bottom * truth.denominator))
    return np.array(errors)


def digits_from(relative_error: float, dtype: np.dtype[np.floating]) -> float:
    """Correct decimal digits: from 0 to as many as the format can hold."""
    if math.isnan(relative_error):
        return math.nan
    return max(0.0, -math.log10(max(relative_error, float(np.finfo(dtype).eps) / 2)))


def correct_digits(computed: Array, exact: Sequence[Fraction] | None) -> float:
    """The digits of the coefficient vector as a whole: −log₁₀(‖error‖ / ‖exact‖)."""
    size = math.hypot(*map(float, exact or ()))
    return digits_from(math.hypot(*rounding_errors(computed, exact)) / (size or 1), computed.dtype)
