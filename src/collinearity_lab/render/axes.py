"""Where an axis puts its ticks and its values, for figures that are drawn without Bokeh."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike

from collinearity_lab.core import Array
from collinearity_lab.notation.numbers import superscript
from collinearity_lab.scene.charts import Range

MOST_TICKS = 7


@dataclass(frozen=True)
class Axis:
    span: Range
    is_log: bool
    fixed_ticks: Mapping[float, str] | None

    def share(self, values: ArrayLike) -> Array:
        """How far along the axis each value lies: 0 at its start and 1 at its end."""
        (start, end), places = self._scaled(self.span), self._scaled(values)
        return (places - start) / (end - start)

    def _scaled(self, values: ArrayLike) -> Array:
        values = np.asarray(values, float)
        return np.log10(np.where(values > 0, values, np.nan)) if self.is_log else values

    def ticks(self, room: float = 0) -> Mapping[float, str]:
        """`room` is the share of the axis that a label needs. Where there is less, some ticks are left out."""
        if self.fixed_ticks is not None:
            return self.fixed_ticks
        ticks = self._powers_of_ten() if self.is_log else self._round_numbers()
        values = list(ticks)
        if len(values) < 3:
            return ticks
        every = max(math.ceil(room / np.diff(self.share(values))[0]), 1)
        first = values.index(0) % every if 0 in values else 0  # so that 0 stays
        return {value: ticks[value] for value in values[first::every]}

    def _powers_of_ten(self) -> dict[float, str]:
        low, high = self._scaled(self.span).round(9)
        powers = range(math.ceil(low), math.floor(high) + 1)
        return {10.0**power: f"10{superscript(power)}" for power in powers[:: math.ceil(len(powers) / MOST_TICKS)]}

    def _round_numbers(self) -> dict[float, str]:
        low, high = self.span
        least = (high - low) / MOST_TICKS
        decade = 10.0 ** math.floor(math.log10(least))
        step = next(size * decade for size in (1, 2, 5, 10) if size * decade >= least)
        multiples = range(math.ceil(round(low / step, 6)), math.floor(round(high / step, 6)) + 1)
        has_power = not 1e-3 <= max(-low, high) < 1e6  # for all the labels, so that they look alike
        return {multiple * step: _label(multiple * step, has_power) for multiple in multiples}


def _label(value: float, has_power: bool) -> str:
    rounded = Decimal(f"{value:.12g}").normalize()
    if not (has_power and rounded):
        return f"{rounded:,f}".replace("-", "−")
    leading, power = f"{rounded:e}".split("e")
    return f"{leading.replace('-', '−')}×10{superscript(int(power))}"
