import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from collinearity_lab import run
from collinearity_lab.progress import unwatched
from collinearity_lab.views.precision.compute import compute
from collinearity_lab.views.precision.scene import DIGITS, _first_lost_digit
from collinearity_lab.views.precision.settings import PrecisionSettings
from tests.support.oracles import exact_least_squares


def result_of(**settings):
    return compute(PrecisionSettings(**settings), unwatched)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("sigma", [0, 1.5])
def test_digits_fall_with_kappa_for_qr_and_with_its_square_for_the_normal_equations(dtype, sigma):
    curves = [result_of(dtype=dtype, sigma=sigma, seed=seed).curve for seed in range(25)]
    kappas = np.concatenate([curve.kappas for curve in curves])
    for solver, slope in (("qr", -1), ("svd", -1), ("normal", -2)):
        usable = (kappas > 10) & (kappas**-slope * np.finfo(dtype).eps < 0.1)  # short of breakdown
        digits = np.concatenate([curve.digits[solver] for curve in curves])
        assert np.polyfit(np.log10(kappas[usable]), digits[usable], 1)[0] == pytest.approx(slope, abs=0.25)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_digits_are_measured_against_the_exact_solution_of_the_stored_data(dtype):
    result = result_of(rho=0.9999, dtype=dtype)
    stored = result.accuracy.columns
    exact = exact_least_squares(stored[:-1].T, stored[-1])
    errors = [
        Fraction(float(value)) - truth for value, truth in zip(result.accuracy.computed["normal"], exact, strict=True)
    ]
    assert stored.dtype == dtype
    assert result.digits["normal"] == pytest.approx(-math.log10(math.hypot(*errors) / math.hypot(*exact)))


def test_single_precision_is_really_single():
    shown = run("precision", rho=1 - 1e-10, sigma=0, dtype="float32").readouts
    assert 1 < shown["digits_qr"] < 5
    assert 1 < shown["digits_svd"] < 5


def test_a_breakdown_is_null(as_json):
    shown = as_json("run", "precision", "--set", "rho=1")["readouts"]
    assert (shown["kappa"], shown["digits_qr"], shown["digits_normal"], shown["digits_svd"]) == (
        "inf",
        None,
        None,
        None,
    )


def test_the_home_page_shows_the_same_digits():
    home = run("sampling", rho=0.999999, solver="normal").readouts["digits"]
    assert home == pytest.approx(run("precision", rho=0.999999).readouts["digits_normal"], abs=1.5)


def test_the_worst_nudge_moves_more_than_a_random_one_and_obeys_its_bounds():
    random, worst = (
        run("precision", rho=0.9999, sigma=0, nudge=1e-4, direction=direction).readouts
        for direction in ("random", "worst")
    )
    assert random["moved_beta"] < worst["moved_beta"] <= worst["bound_beta"]
    assert random["moved_fitted"] < worst["moved_fitted"] == pytest.approx(worst["bound_fitted"])


@pytest.mark.parametrize(
    ("text", "error", "right"),
    [("1.23456", "0.0003", "1.234"), ("−98.76", "3", "−9"), ("1.50", "0", "1.50"), ("2.5", "9", "")],
)
def test_wrong_digits_start_where_the_error_does(text, error, right):
    assert text[: _first_lost_digit(text, Decimal(error))] == right


def test_the_preset_s_worst_nudge_comes_close_to_its_bound():
    shown = run("worst-nudge").readouts
    assert shown["moved_beta"] / shown["bound_beta"] == pytest.approx(0.96, abs=0.01)


@pytest.mark.parametrize("rho", [1, -1])
def test_dependent_columns_still_have_fitted_values_to_move(rho):
    shown = run("precision", rho=rho, sigma=0, direction="worst").readouts
    assert (shown["moved_fitted"], shown["bound_fitted"]) == pytest.approx((1e-6, 1e-6))
    assert math.isnan(shown["moved_beta"])


def test_no_two_lines_of_the_legend_look_alike():
    looks = [(layer.dash, layer.colour) for layer in DIGITS.layers.values() if layer.kind == "line"]
    assert len(set(looks)) == len(looks)
