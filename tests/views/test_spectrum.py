import numpy as np
import pytest

from collinearity_lab import run
from collinearity_lab.progress import unwatched
from collinearity_lab.views.spectrum.compute import compute
from collinearity_lab.views.spectrum.settings import SpectrumSettings


def test_the_pair_has_the_stated_predictors():
    result = compute(SpectrumSettings(design="pair", n=10_000, refits=10, delta_sd=0.3), unwatched)
    (x1, x2, _), (_, independent, _) = result.main.columns, result.independent.columns
    figures = x1.mean(), x1.std(), (x2 - 2 * x1).std(), independent.mean(), independent.var()
    assert figures == pytest.approx((1, 1, 0.3, 2, 0.01), rel=0.05)


def test_rss_rises_by_the_stated_amount_along_the_valley_s_axes():
    result = compute(SpectrumSettings(), unwatched)
    _, x1, x2, _ = result.main.columns
    _, lengths, axes = result.valley
    for step in (axes * lengths).T:
        assert np.var(step[0] * x1 + step[1] * x2) == pytest.approx(1)


def test_each_measure_ignores_what_its_small_print_says():
    plain, rescaled = run("spectrum").readouts, run("spectrum", x2_units=1000).readouts
    moved = run("spectrum", x2_units=1000, x2_origin=5000).readouts
    assert rescaled["kappa_scaled"] == pytest.approx(plain["kappa_scaled"])
    assert (moved["kappa_centred"], moved["vif"]) == pytest.approx((plain["kappa_centred"], plain["vif"]))


@pytest.mark.parametrize("rho", [1, -1])
def test_no_units_hide_exact_collinearity(rho):
    shown = run("spectrum", rho=rho, x2_units=0.002, x2_origin=5000).readouts
    assert shown["vif"] == shown["kappa"] == shown["mse_theory"] == np.inf
