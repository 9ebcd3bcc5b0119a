import numpy as np
import pytest

from collinearity_lab import run
from collinearity_lab.core.spectrum import error_bounds
from collinearity_lab.progress import unwatched
from collinearity_lab.views.spectrum.compute import compute
from collinearity_lab.views.spectrum.settings import SpectrumSettings
from tests.support.shown import shown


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
    readouts = run("spectrum", rho=rho, x2_units=0.002, x2_origin=5000).readouts
    assert readouts["vif"] == readouts["kappa"] == readouts["mse_theory"] == np.inf


def test_this_dataset_and_its_remeasured_copy_each_agree_with_their_own_rows():
    result = run("units-and-origin")
    drawn, copy = ([[1, row["x1"], row["x2"]] for row in result.tables[name]] for name in ("dataset", "remeasured"))
    eigenvalues = [row["eigenvalue"] for row in result.tables["eigenvalues"]]
    assert eigenvalues == pytest.approx(np.linalg.svd(drawn, compute_uv=False) ** 2)
    assert result.readouts["kappa"] == pytest.approx(np.linalg.cond(copy))
    assert "Copy's κ, raw" in str(result)


def test_an_error_below_its_bound_is_explained():
    page = shown("spectrum", n=5)
    assert page.readouts["mse_simulated"] < page.readouts["mse_lower_bound"]
    assert "erratic" in page.beside["mse_simulated"]
    assert "erratic" in page.panes["readouts"][-1].text
    assert "erratic" not in shown("spectrum").panes["readouts"][-1].text


@pytest.mark.parametrize(("design", "n"), [("rho", 5), ("rho", 120), ("triple", 6), ("pair", 120)])
def test_the_error_bounds_hold_their_share_of_the_refits(design, n):
    spectra = compute(SpectrumSettings(design=design, n=n, refits=5000), unwatched).main
    errors = spectra.slopes - spectra.design.beta[spectra.design.first_slope :, None]
    within = np.abs(errors) <= error_bounds(spectra.design, n, 0.9)[:, None]
    assert within.mean(axis=1) == pytest.approx(0.9, abs=0.02)
