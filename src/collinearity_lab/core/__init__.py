"""The maths: arrays in, frozen dataclasses out.

A batch of datasets is an array of shape (columns, datasets, rows) with y as its last column,
so that one NumPy call works on the same column of every dataset. NaN means "has no value".
"""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

Progress = Callable[[float], None]
"""Told the fraction done. It may raise, to abandon the work."""


def unwatched(fraction: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage of a longer job."""
    return lambda fraction: progress(start + (end - start) * fraction)
