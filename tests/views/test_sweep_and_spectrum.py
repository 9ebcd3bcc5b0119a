import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from collinearity_lab import simulate
from collinearity_lab.core import draws
from tests.support.results import readouts, result_of, rows_by, values


def test_the_sweep_has_its_25_correlations():
    positive = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99]
    assert list(rows_by(result_of("sweep"), "sweep", "rho")) == [*(-rho for rho in positive[::-1]), 0, *positive]


@pytest.mark.parametrize(
    ("rho", "correlation", "covariance"), [(0.5, -0.517, -0.0286), (0.95, -0.952, -0.409), (0.99, -0.990, -2.09)]
)
def test_the_sweep_agrees_with_a_published_simulation(rho, correlation, covariance):
    row = rows_by(result_of("sweep", sigma=2, n=100, refits=1000), "sweep", "rho")[rho]
    for key, published in (("error_correlation", correlation), ("error_covariance", covariance)):
        error = row[f"{key}_mc_error"]
        assert row[key] == pytest.approx(published, abs=3 * 2**0.5 * error)  # both runs have this error
        assert row[key] == pytest.approx(row[f"{key}_theory"], abs=3 * error)


@pytest.mark.parametrize("rho", [0, 0.2, -0.9])
def test_the_sweep_s_test_agrees_with_scipy(rho):
    row = rows_by(result_of("sweep"), "sweep", "rho")[rho]
    _, first, second = simulate(rho=rho).coefficients.T
    expected = stats.pearsonr(first, second)
    assert (row["error_correlation"], row["p_value"]) == pytest.approx(tuple(expected), rel=1e-8, abs=0)
    assert row["error_covariance"] == pytest.approx(np.cov(first, second)[0, 1])
    assert (row["decision"] == "reject") == (expected.pvalue < 0.05)


def test_a_p_value_that_underflows_is_a_bound():
    table = result_of("sweep", refits=2000, n=20).tables["sweep"]
    assert (table.rows[-1]["p_value"], table.rows[-1]["p_value_is_bound"]) == (1e-300, True)
    assert "< 1×10⁻³⁰⁰" in table.cells()[-1]


@pytest.mark.parametrize("design", ["rho", "pair", "triple"])
def test_the_spectrum_agrees_with_numpy(design):
    result = result_of("spectrum", design=design, refits=40)
    population = result.main.design
    datasets = population.datasets(next(draws.blocks(1, 120, 40, population.streams))).transpose(1, 2, 0)
    grams = [data[:, :-1].T @ data[:, :-1] for data in datasets]
    errors = [np.linalg.lstsq(data[:, :-1], data[:, -1])[0] - population.beta for data in datasets]
    shown = values(result)
    assert shown["mse_simulated"] == pytest.approx(np.mean([error @ error for error in errors]))
    assert shown["mse_theory"] == pytest.approx(2.25 * np.mean([np.trace(np.linalg.inv(gram)) for gram in grams]))
    assert shown["mse_lower_bound"] == pytest.approx(2.25 * np.mean(1 / np.linalg.eigvalsh(grams)[:, 0]))


def test_the_pair_has_the_stated_predictors():
    result = result_of("spectrum", design="pair", n=10_000, refits=10, delta_sd=0.3)
    (x1, x2, _), (_, independent, _) = result.main.columns, result.independent.columns
    figures = x1.mean(), x1.std(), (x2 - 2 * x1).std(), independent.mean(), independent.var()
    assert figures == pytest.approx((1, 1, 0.3, 2, 0.01), rel=0.05)


def test_rss_rises_by_the_stated_amount_along_the_valley_s_axes():
    result = result_of("spectrum")
    _, x1, x2, _ = result.main.columns
    lengths, axes = result.valley
    for step in (axes * lengths).T:
        assert np.var(step[0] * x1 + step[1] * x2) == pytest.approx(1)


def test_units_and_origin_move_kappa_but_not_vif():
    plain, moved = readouts("spectrum"), readouts("spectrum", x2_units=1000, x2_origin=5000)
    X, _ = simulate().dataset(0)
    assert moved["vif"] == pytest.approx(variance_inflation_factor(X, 2))
    X[:, 2] = 1000 * X[:, 2] + 5000
    assert moved["kappa"] == pytest.approx(np.linalg.cond(X))
    assert moved["kappa_scaled"] == pytest.approx(np.linalg.cond(X / np.linalg.norm(X, axis=0)))
    assert moved["kappa_centred"] == pytest.approx(plain["kappa_centred"])
    assert readouts("spectrum", x2_units=1000)["kappa_scaled"] == pytest.approx(plain["kappa_scaled"])


@pytest.mark.parametrize("rho", [1, -1])
def test_no_units_hide_exact_collinearity(rho):
    shown = readouts("spectrum", rho=rho, x2_units=0.002, x2_origin=5000)
    assert shown["vif"] == shown["kappa"] == shown["mse_theory"] == np.inf
