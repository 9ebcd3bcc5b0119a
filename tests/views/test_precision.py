import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from collinearity_lab.views.precision.page import _split_at_error
from tests.support.oracles import exact_least_squares
from tests.support.results import readouts, result_of, values


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("sigma", [0, 1.5])
def test_digits_fall_with_kappa_for_qr_and_with_its_square_for_the_normal_equations(dtype, sigma):
    curves = [result_of("precision", dtype=dtype, sigma=sigma, seed=seed).curve for seed in range(25)]
    kappas = np.concatenate([curve.kappas for curve in curves])
    for solver, slope in (("qr", -1), ("svd", -1), ("normal", -2)):
        usable = (kappas > 10) & (kappas**-slope * np.finfo(dtype).eps < 0.1)  # short of breakdown
        digits = np.concatenate([curve.digits[solver] for curve in curves])
        assert np.polyfit(np.log10(kappas[usable]), digits[usable], 1)[0] == pytest.approx(slope, abs=0.25)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_digits_are_measured_against_the_exact_solution_of_the_stored_data(dtype):
    result = result_of("precision", rho=0.9999, dtype=dtype)
    stored = result.accuracy.columns
    exact = exact_least_squares(stored[:-1].T, stored[-1])
    errors = [
        Fraction(float(value)) - truth for value, truth in zip(result.accuracy.computed["normal"], exact, strict=True)
    ]
    assert stored.dtype == dtype
    assert values(result)["digits_normal"] == pytest.approx(-math.log10(math.hypot(*errors) / math.hypot(*exact)))


def test_single_precision_is_really_single():
    shown = readouts("precision", rho=1 - 1e-10, sigma=0, dtype="float32")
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
    home = readouts("sampling", rho=0.999999, solver="normal")["digits"]
    assert home == pytest.approx(readouts("precision", rho=0.999999)["digits_normal"], abs=1.5)


def test_the_worst_nudge_agrees_with_a_refit_and_both_obey_their_bounds():
    result = result_of("precision", rho=0.9999, sigma=0, direction="worst", nudge=1e-4)
    X, y = result.accuracy.columns[:-1].T, result.accuracy.columns[-1]
    nudged = y + 1e-4 * np.linalg.norm(y) * np.linalg.svd(X, full_matrices=False)[0][:, -1]
    before, after = (np.linalg.lstsq(X, response)[0] for response in (y, nudged))
    worst, random = values(result), readouts("precision", rho=0.9999, sigma=0, nudge=1e-4)
    assert worst["moved_beta"] == pytest.approx(np.linalg.norm(after - before) / np.linalg.norm(before))
    assert random["moved_beta"] < worst["moved_beta"] <= worst["bound_beta"]
    assert random["moved_fitted"] < worst["moved_fitted"] == pytest.approx(worst["bound_fitted"])


@pytest.mark.parametrize(
    ("text", "error", "right"),
    [("1.23456", "0.0003", "1.234"), ("−98.76", "3", "−9"), ("1.50", "0", "1.50"), ("2.5", "9", "")],
)
def test_wrong_digits_start_where_the_error_does(text, error, right):
    assert _split_at_error(text, Decimal(error)) == (right, text.removeprefix(right))
