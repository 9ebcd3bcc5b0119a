"""How long work reports, and so how it can be paused or abandoned."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the fraction done. It may wait, to let others go first, or raise, to abandon the work."""


def unwatched(fraction: float) -> None:
    """The progress of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage of a longer job."""
    return lambda fraction: progress(start + (end - start) * fraction)
