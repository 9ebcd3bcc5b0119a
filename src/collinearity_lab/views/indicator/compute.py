"""A column for one row, and a column for one group."""

import math
from dataclasses import dataclass

import numpy as np

from collinearity_lab.core import draws
from collinearity_lab.core.indicators import OneRow, TwoGroups
from collinearity_lab.core.montecarlo import SMALLEST_P
from collinearity_lab.progress import Progress
from collinearity_lab.views.indicator.settings import IndicatorSettings

ROWS = 12
GROUP_ROWS = 20
TRUE_INTERCEPT = 1.0
TRUE_SLOPE = 0.8
GROUP_SHIFT = 3.0
GROUP_X_REACH = 5
NEGLIGIBLE_NOISE = 1e-10  # below this the residuals are rounding error, and a t test of them means nothing


@dataclass(frozen=True)
class Indicator:
    settings: IndicatorSettings
    one_row: OneRow
    groups: TwoGroups
    t: float = math.nan  # for "the two slopes are equal"
    p_value: float = math.nan

    @property
    def largest_group_mean(self) -> float:
        """A size that neither group's true line passes."""
        steepest = max(TRUE_SLOPE, abs(TRUE_SLOPE + self.settings.slope_gap))
        return TRUE_INTERCEPT + GROUP_SHIFT + steepest * GROUP_X_REACH


def compute(settings: IndicatorSettings, progress: Progress) -> Indicator:
    random = draws.generator(settings.seed, draws.Purpose.INDICATOR)

    x = np.linspace(-5, 5, ROWS) + random.uniform(-0.4, 0.4, ROWS)
    y = TRUE_INTERCEPT + TRUE_SLOPE * x + settings.sigma * random.standard_normal(ROWS)
    one_row = OneRow.fit(np.append(x, settings.point_x), np.append(y, settings.point_y))

    group_x = random.uniform(-GROUP_X_REACH, GROUP_X_REACH, (2, GROUP_ROWS))
    group_y = TRUE_INTERCEPT + TRUE_SLOPE * group_x + settings.sigma * random.standard_normal((2, GROUP_ROWS))
    group_y[1] += GROUP_SHIFT + settings.slope_gap * group_x[1]
    groups = TwoGroups.fit(group_x, group_y)

    if settings.sigma <= NEGLIGIBLE_NOISE:
        return Indicator(settings, one_row, groups)
    test = groups.joint.t_test(-1)
    return Indicator(settings, one_row, groups, float(test.t), max(float(test.p_value), SMALLEST_P))
