"""What a chart's note must say of an axis that has grown."""

import numpy as np


def widened(ends, resting_reach):
    factor = np.ptp(ends) / 2 / resting_reach
    assert factor > 1 - 1e-9, "the axis is shorter than at rest"
    if factor < 1 + 1e-9:
        return []
    return ["widened a little"] if factor < 1.05 else ["widened", factor]
