"""Figures that depend on the processor's rounding.

The settings alone fix only their order of magnitude. But once a solver's answer is on the page, its error is known
exactly, and so is every figure that follows from it.
"""

from fractions import Fraction
from math import log10
from types import SimpleNamespace

import numpy as np
import pytest

from tests.oracles.checks.layers import assert_close
from tests.oracles.checks.texts import check_text
from tests.oracles.checks.values import check_value, tiny
from tests.oracles.maths.monte_carlo import mean
from tests.oracles.precision import SOLVERS, Stored, along_gaps, answers, error_bars
from tests.support.shown import shown

ill_conditioned = pytest.mark.parametrize(
    "settings", [{"rho": 1 - 1e-10}, {"rho": -0.9999, "dtype": "float32"}], ids=["float64", "float32"]
)


def column(rows, key):
    return np.array([row[key] for row in rows], float)


def first_dataset(page):
    return Stored(SimpleNamespace(**{"dtype": "float64"} | page.settings), page.settings["rho"])


@ill_conditioned
def test_each_rounding_error_is_the_distance_from_the_exact_slope(settings):
    page = shown("precision", **settings)
    exact = first_dataset(page).exact()
    for row in page.tables["solvers"]:
        check_value(row["rounding_error"], tiny(float(abs(Fraction(row["beta1"]) - exact[1]))))


@ill_conditioned
def test_the_digits_follow_from_the_error_in_the_slope(settings):
    """Near |ρ| = 1 the two slopes have errors of about one size, and the intercept has far less."""
    page = shown("precision", **settings)
    length = np.linalg.norm(first_dataset(page).exact().astype(float))
    for row in page.tables["solvers"]:
        digits = -log10(np.sqrt(2) * row["rounding_error"] / length)
        assert page.readouts[f"digits_{row['solver']}"] == pytest.approx(digits, abs=0.3)


@ill_conditioned
def test_the_sentence_and_the_chart_repeat_the_same_digits(settings):
    page = shown("precision", **settings)
    here = [page.readouts[f"digits_{solver}"] for solver in SOLVERS]
    curves = [column(page.tables["digits"], f"digits_{solver}") for solver in SOLVERS]
    chart = page.charts["digits"]

    check_text(page.sentence, [max(here), min(here), "with Normal equations."])
    check_text(chart.alt, [digits[end] for digits in curves for end in (0, -1)])
    for solver, digits, last in zip(SOLVERS, curves, here, strict=True):
        _, heights = chart.layers[solver]
        assert_close(np.where(heights < 0, np.nan, heights), [*digits, last])


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("solver", SOLVERS)
def test_along_the_curve_luck_evens_out(solver, dtype):
    page = shown("precision", dtype=dtype)
    typical = -np.log10([stored.typical_error(solver) for stored in along_gaps(SimpleNamespace(**page.settings))])
    luck = column(page.tables["digits"], f"digits_{solver}") - typical
    assert -1 < np.median(luck[typical > 1]) < 2


def test_the_home_page_counts_the_digits_of_its_own_first_refit():
    page = shown("sampling", rho=1 - 1e-13, solver="normal", sigma=0, refits=10)
    exact, first = first_dataset(page).exact(), page.tables["refits"][0]
    errors = [Fraction(first[key]) for key in ("intercept", "beta1", "beta2")] - exact
    digits = -log10(np.linalg.norm(errors.astype(float)) / np.linalg.norm(exact.astype(float)))
    check_value(page.readouts["digits"], digits)


def test_the_home_page_says_when_rounding_error_shows():
    settings = {"rho": 1 - 1e-14, "refits": 10}
    page = shown("sampling", solver="normal", **settings)
    stored, rows = first_dataset(page), page.tables["refits"]
    errors = [Fraction(rows[0][key]) for key in ("intercept", "beta1", "beta2")] - stored.exact()
    digits = -log10(np.linalg.norm(errors.astype(float)) / np.linalg.norm(stored.exact().astype(float)))

    check_value(digits, stored.digits("normal"))
    check_text(page.sentence, ["Rounding error now shows", digits])
    assert "Rounding" not in shown("sampling", solver="qr", **settings).sentence


def test_a_solver_that_breaks_down_has_no_digits_and_no_bar():
    """Whether it does at one seed is luck."""
    pages = (shown("precision", rho=1 - 1e-12, dtype="float32", seed=seed) for seed in range(20))
    page = next(page for page in pages if np.isnan(page.readouts["digits_normal"]))
    marked, *_, errors = page.panes["answers"]
    answers(first_dataset(page))(marked, page)
    error_bars(first_dataset(page))(errors, page)


def test_failed_refits_are_counted_and_left_out():
    page = shown("sampling", rho=1 - 3e-16, solver="normal", refits=100)
    beta1, failed = column(page.tables["refits"], "beta1"), column(page.tables["refits"], "failed")
    rest = beta1[failed == 0]

    assert 0 < failed.sum() < 99
    assert (np.isnan(beta1) == failed).all()
    assert page.readouts["failed_refits"] == failed.sum()
    assert_close([page.readouts["mean_beta1"], page.readouts["mean_beta1_mc_error"]], mean(rest))
    check_text(page.sentence, ["broke down", failed.sum(), 100])


def test_on_longley_the_normal_equations_lose_digits_that_qr_keeps():
    readouts = shown("data", dataset="longley").readouts
    assert readouts["digits_qr"] > 10 > readouts["digits_normal"] > 5
