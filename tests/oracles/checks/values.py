"""One value against another."""

import math
from dataclasses import dataclass

RELATIVE_ERROR = 1e-6
ROUNDED_ZERO = 1e-11  # what is 0 in theory comes out as a speck of rounding error


@dataclass(frozen=True)
class Between:
    low: float
    high: float
    or_nan: bool = False

    def overlaps(self, other):
        return (self.or_nan and other.or_nan) or (self.low <= other.high and other.low <= self.high)


def near(value, speck=ROUNDED_ZERO):
    if isinstance(value, Between):
        return value
    if not math.isfinite(value):
        return Between(value, value, or_nan=math.isnan(value))
    margin = RELATIVE_ERROR * abs(value) + speck
    return Between(value - margin, value + margin)


def tiny(value):
    """For a value that is meant to be very small, such as a p-value, and must not pass for 0."""
    return near(value, speck=0)


def check_value(shown, expected):
    """`expected` is a number, a `Between`, a string, None, or a function that checks the value itself."""
    if callable(expected):
        expected(shown)
    elif expected is None or isinstance(expected, str):
        assert shown == expected, f"shows {shown!r}, expected {expected!r}"
    else:
        assert shown is not None, f"shows nothing, expected {expected}"
        assert near(expected).overlaps(Between(shown, shown, math.isnan(shown))), f"shows {shown}, expected {expected}"
