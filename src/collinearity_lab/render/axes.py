"""Where an axis puts its ticks and its values, for figures that are drawn without Bokeh."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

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

    def ticks(self) -> Mapping[float, str]:
        if self.fixed_ticks is not None:
            return self.fixed_ticks
        return self._powers_of_ten() if self.is_log else self._round_numbers()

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
        return {multiple * step: _label(multiple * step) for multiple in multiples}


def _label(value: float) -> str:
    leading, _, power = f"{value:.12g}".partition("e")
    return leading.replace("-", "−") + (f"×10{superscript(int(power))}" if power else "")
