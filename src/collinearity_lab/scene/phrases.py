"""The words that several views use."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from collinearity_lab.core.montecarlo import Estimate
from collinearity_lab.notation.numbers import brief, counted, number
from collinearity_lab.scene.readouts import UNDEFINED, Readout

TRUE_COEFFICIENTS = "True coefficients"
ERRATIC_SDS = "At this n, simulated SDs are erratic."
AT_RHO_0 = "at ρ = 0"
NO_SEPARATE_SLOPES = "Not identifiable: there are no separate estimates to draw."


class Combination(NamedTuple):
    name: str
    true: str
    estimated: str


COMBINATIONS: Mapping[int, Combination] = {
    1: Combination("sum", "β₁ + β₂", "β̂₁ + β̂₂"),
    -1: Combination("difference", "β₁ − β₂", "β̂₁ − β̂₂"),
}


def beyond_the_axes(count: int, noun: str) -> str:
    return f"{counted(count, noun)} beyond the axes." if count else ""


def axes_widened(factor: float) -> str:
    """Without this, a spread that fills a growing axis would seem to have stopped growing."""
    if factor <= 1:
        return ""
    return "Axes widened a little." if factor < 1.05 else f"Axes widened {brief(factor)} times."


def failures(count: int) -> str:
    return f"{counted(count, 'refit')} failed." if count else ""


def equal_fits(sign: int) -> str:
    return f"Every pair on the line has the same {COMBINATIONS[sign].true}."


def in_theory(value: float) -> str:
    return "" if math.isnan(value) else f"theory {number(value)}"


def note(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def simulated(key: str, label: str, estimate: Estimate, absent: str = UNDEFINED) -> Readout:
    """A readout with its Monte Carlo error."""
    beside = f"± {brief(estimate.error)} Monte Carlo" if math.isfinite(estimate.error) else ""
    return Readout(key, label, estimate.value, beside, absent)


def against_theory(key: str, label: str, estimate: Estimate, expected: float, absent: str = UNDEFINED) -> Readout:
    """A readout with its Monte Carlo error and its closed form."""
    beside = f"± {brief(estimate.error)}; theory {number(expected, 3)}" if math.isfinite(estimate.error) else ""
    return Readout(key, label, estimate.value, beside, absent)
