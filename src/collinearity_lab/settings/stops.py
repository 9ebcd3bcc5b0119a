"""The places at which a slider stops."""

from collections.abc import Sequence


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced."""
    return tuple(round(low + step * index, 10) for index in range(round((high - low) / step) + 1))


def decades(
    low: float, high: float, within: Sequence[float] = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
) -> tuple[float, ...]:
    """Round numbers on a log scale."""
    stops = (float(f"{leading}e{power}") for power in range(-20, 20) for leading in within)
    return tuple(stop for stop in stops if low <= stop <= high)
