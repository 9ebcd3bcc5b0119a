import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab import run


@given(x=st.floats(-10, 10), y=st.floats(-15, 15))
def test_an_indicator_deletes_its_row(x, y):
    result = run("indicator", point_x=x, point_y=y)
    shown = result.readouts
    xs, ys = ([row[key] for row in result.tables["rows"]] for key in "xy")
    slope, intercept = np.polyfit(xs[:-1], ys[:-1], 1)
    assert shown["slope_without_row"] == pytest.approx(slope)
    assert (shown["slope_with_indicator"], shown["intercept_with_indicator"]) == pytest.approx((slope, intercept))
    assert shown["slope_plain"] == pytest.approx(np.polyfit(xs, ys, 1)[0])
    assert shown["indicator_coefficient"] == pytest.approx(y - intercept - slope * x)
    assert shown["leverage"] == pytest.approx(1)
