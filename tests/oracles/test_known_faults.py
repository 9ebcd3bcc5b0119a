"""Where the lab and its oracles disagree, and the lab is wrong. When one is mended, move its check into the oracle."""

from types import SimpleNamespace

import pytest

from tests.oracles.checks.layers import line_through
from tests.oracles.maths.population import Population
from tests.oracles.maths.refits import Refits
from tests.oracles.remedies import n_needed
from tests.support.shown import shown


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="the valley is drawn around the truth, not the least RSS")
def test_at_rho_1_the_flat_line_is_the_floor_of_the_valley():
    page = shown("spectrum", rho=1, n=10, refits=10)
    settings, chart = SimpleNamespace(**page.settings), page.charts["valley"]
    one_best_fit = Refits.of(Population.of(settings), settings).coefficients[1:, 0]
    line_through(one_best_fit, (1, -1))(*chart.layers["flat"], chart)


@pytest.mark.xfail(strict=True, raises=AssertionError, reason="25.000000000000007 is rounded up to 26")
def test_n_needed_is_not_rounded_up_when_it_is_whole():
    assert shown("remedies", rho=0.8, n=13, refits=10).readouts["n_needed"] == n_needed(Population(0.8, 1.5, 13))
