import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from collinearity_lab import simulate
from collinearity_lab.core import remedies, theory
from collinearity_lab.core.designs import Correlated
from tests.support.results import result_of, rows_by


@pytest.mark.parametrize("rho", [0.95, -0.8, 0, 1])
def test_each_method_agrees_with_a_fit_on_the_rows(rho):
    methods = result_of("remedies", rho=rho, penalty=0.3, refits=20).methods
    for refit in range(20):
        X, y = simulate(rho=rho).dataset(refit)
        means = X[:, 1:].mean(axis=0)
        lengths = np.linalg.norm(X[:, 1:] - means, axis=0)
        scaled = (X[:, 1:] - means) / lengths
        component = np.linalg.svd(scaled)[2][0]
        expected = {
            "ridge": np.linalg.solve(scaled.T @ scaled + 0.3 * np.eye(2), scaled.T @ y) / lengths,
            "pcr": component * np.polyfit(scaled @ component, y, 1)[0] / lengths,
        }
        for key, slopes in expected.items():
            assert methods[key].coefficients[:, refit] == pytest.approx([y.mean() - means @ slopes, *slopes])
        short = sm.OLS(y, X[:, :2]).fit()
        assert methods["drop"].coefficients[:2, refit] == pytest.approx(short.params)


def test_the_short_model_s_interval_is_that_of_statsmodels():
    settings = {"rho": 0.5, "true_beta2": -0.5, "refits": 60}
    datasets = map(simulate(**settings).dataset, range(60))
    intervals = [sm.OLS(y, X[:, :2]).fit().conf_int()[1] for X, y in datasets]
    covered = result_of("remedies", **settings).methods["drop"].covered
    assert covered.tolist() == [low <= 1.5 <= high for low, high in intervals]
    assert 0 < covered.mean() < 1


@pytest.mark.parametrize("rho", [-0.99, 0.5, 0.999])
def test_closed_forms_agree_within_monte_carlo_error(rho):
    rows = rows_by(result_of("remedies", rho=rho, n=30, refits=5000), "remedies", "method")
    for method in ("ols", "drop", "more_data", "stable"):
        for key in ("bias", "sd", "rmse"):
            row = rows[method]
            assert row[key] == pytest.approx(row[f"{key}_theory"], abs=4 * row[f"{key}_mc_error"])
    assert rows["more_data"]["sd_theory"] == pytest.approx(1.5 / 26**0.5, rel=0.02)
    assert rows["stable"]["target"] == ("β₁ + β₂" if rho > 0 else "β₁ − β₂")
    assert np.isnan(rows["ridge"]["coverage"])


def test_four_rows_have_the_law_of_n_rows():
    real = simulate(rho=0.9, n=8, refits=10_000)
    stand_in = remedies.with_more_rows(real.population, 8, 10_000, seed=1)
    for first, second in zip(
        [*real.coefficients.T, real.residual_se], [*stand_in.coefficients.T, stand_in.residual_se], strict=True
    ):
        assert stats.ks_2samp(first, second).pvalue > 0.001


@pytest.mark.parametrize(
    ("sigma", "beta2", "n"), [(1.5, -1, 120), (0.2, 3, 8), (5, 1, 200), (1.5, 0.05, 120), (3, 0, 5)]
)
def test_dropping_wins_above_the_crossover_and_not_just_below(sigma, beta2, n):
    def dropping_wins(rho):
        population = Correlated(rho, sigma, 1.5, beta2)
        return theory.rmse_without_x2(population, n) < theory.sd_slope(population, n)

    crossover = theory.crossover(Correlated(0, sigma, 1.5, beta2), n)
    assert all(map(dropping_wins, np.linspace(crossover, 1, 50)[1:-1]))
    assert crossover == 0 or not dropping_wins(crossover - 1e-6)
