"""A spread that grows must never look narrower."""

import numpy as np
import pytest

from collinearity_lab.settings.shared import Rho
from tests.support.shown import shown

STOPS = [stop for stop in Rho.controls()["rho"].stops if 0 <= stop < 1]
CHARTS = {"spectrum": "estimates", "remedies": "distributions"}


def sd_of_beta1(view, page):
    if view == "remedies":
        return page.tables["remedies"][0]["sd"]
    return np.std([row["beta1"] for row in page.tables["refits"]], ddof=1)


@pytest.mark.parametrize("view", CHARTS)
@pytest.mark.parametrize(("sign", "settings"), [(1, {}), (-1, {}), (1, {"true_beta2": 10, "sigma": 4})])
def test_the_drawn_spread_never_shrinks_as_the_correlation_grows(view, sign, settings):
    pages = [shown(view, rho=sign * stop, **settings) for stop in STOPS]
    widths = np.array([np.ptp(page.charts[CHARTS[view]].x_range) for page in pages])
    drawn = [sd_of_beta1(view, page) for page in pages] / widths
    # A simulated SD wobbles about its theory, by less than a pixel here.
    assert (drawn >= 0.985 * np.maximum.accumulate(drawn)).all()
    assert drawn[-1] > 0.12
    assert (np.diff(widths) >= 0).all()


@pytest.mark.parametrize("view", CHARTS)
def test_a_new_seed_leaves_the_axis_alone(view):
    first, second = (shown(view, rho=0.9999, seed=seed).charts[CHARTS[view]] for seed in (1, 2))
    assert first.x_range == second.x_range
    assert "Axes widened" in first.note
