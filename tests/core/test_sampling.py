import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from collinearity_lab import InputError, simulate
from collinearity_lab.core import montecarlo, pair_theory, theory
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.solvers import SOLVERS

every_solver = pytest.mark.parametrize("solver", SOLVERS)


def within_monte_carlo_error(estimate, expected):
    return abs(estimate.value - expected) < 4 * estimate.error


def test_seed_1_keeps_its_draws():
    """Teachers' links and worksheets depend on these numbers."""
    result = simulate(rho=0, sigma=1, refits=500, true_beta1=0, true_beta2=0)
    pinned = {
        0: [-0.33551968234730734, -0.6653800396738033, 2.200939136517303],
        499: [-1.1787630793651946, -0.04096595069920827, -0.04705452658461673],
    }
    for refit, expected in pinned.items():
        X, y = result.dataset(refit)
        assert [*X[0, 1:], y[-1]] == pytest.approx(expected, rel=1e-14)


def test_more_refits_keep_the_earlier_ones():
    assert np.array_equal(simulate(refits=1000).coefficients[:70], simulate(refits=70).coefficients)


def test_the_same_draws_serve_every_rho_sigma_beta_and_solver():
    X, y = simulate(rho=0, sigma=1, true_beta1=0, true_beta2=0).dataset(3)
    other_X, other_y = simulate(rho=0.6, sigma=2, true_beta1=3, solver="svd").dataset(3)
    assert other_X[:, 2] == pytest.approx(0.6 * X[:, 1] + 0.8 * X[:, 2])
    assert other_y == pytest.approx(other_X @ [0.5, 3, -1] + 2 * (y - 0.5))


@every_solver
@pytest.mark.parametrize(("rho", "n"), [(0.95, 120), (-0.9, 5), (0.3, 3000)])
def test_each_refit_agrees_with_statsmodels(solver, rho, n):
    result = simulate(rho=rho, n=n, refits=30, solver=solver)
    for refit in range(30):
        X, y = result.dataset(refit)
        fit = sm.OLS(y, X).fit()
        low, high = fit.conf_int()[1]
        assert result.coefficients[refit] == pytest.approx(fit.params, rel=1e-8)
        assert result.r_squared[refit] == pytest.approx(fit.rsquared)
        assert result.residual_se[refit] == pytest.approx(fit.scale**0.5)
        assert result.standard_error(0, 1)[refit] == pytest.approx(fit.bse[2])
        assert result.standard_error(1, 1)[refit] == pytest.approx(fit.t_test([0, 1, 1]).sd.item())
        assert result.covers(1, 0)[refit] == (low <= 1.5 <= high)
        assert result.only_f_significant()[refit] == (fit.f_pvalue < 0.05 < min(fit.pvalues[1:]))


@every_solver
@pytest.mark.parametrize("sign", [1, -1])
def test_exact_collinearity_keeps_only_what_is_estimable(solver, sign):
    result = simulate(rho=sign, solver=solver)
    X, y = result.dataset(0)
    fit = sm.OLS(y, X[:, :2]).fit()
    assert np.isnan(result.coefficients[:, 1:]).all()
    assert np.isnan(result.combination(-sign)).all()
    assert result.failed_refits == 0
    assert result.combination(sign)[0] == pytest.approx(fit.params[1])
    assert (result.r_squared[0], result.residual_se[0]) == pytest.approx((fit.rsquared, fit.scale**0.5))


def test_a_breakdown_is_counted_and_not_mended():
    settings = {"rho": 1 - 1e-15, "n": 10, "sigma": 0}
    broken = simulate(solver="normal", **settings)
    assert 0 < broken.failed_refits == np.isnan(broken.coefficients[:, 1]).sum()
    assert simulate(solver="qr", **settings).coefficients[:, 1] == pytest.approx(1.5, abs=1e-6)


@pytest.mark.parametrize("rho", [-1, -0.99, 0, 0.7, 1])
def test_theory_agrees_with_simulation_at_a_small_n(rho):
    result = simulate(rho=rho, n=14, refits=10_000)
    population, sign = result.population, pair_theory.stable_sign(result.population)
    errors = population.prediction_error(result.fits.coefficients)
    fitted = np.array([1, 1, sign]) @ result.fits.coefficients
    assert within_monte_carlo_error(
        montecarlo.sd(result.combination(sign)), pair_theory.sd_combination(population, 14, sign)
    )
    assert within_monte_carlo_error(montecarlo.mean(errors), theory.prediction_error(population, 14))
    assert within_monte_carlo_error(montecarlo.sd(fitted), pair_theory.sd_fitted(population, 14, sign))
    assert within_monte_carlo_error(montecarlo.mean(result.covers(1, sign)), 0.95)


@pytest.mark.parametrize(("rho", "n"), [(0.9, 5), (-0.5, 12), (0.999, 120)])
def test_the_curve_and_the_ellipse_are_the_exact_law(rho, n):
    result = simulate(rho=rho, n=n, refits=10_000)
    errors = result.coefficients[:, 1:] - [1.5, -1]
    law = stats.t(n - 2, scale=1.5 / np.sqrt((1 - rho**2) * (n - 2)))
    inside = np.linalg.norm(np.linalg.solve(pair_theory.ellipse_axes(result.population, n), errors.T), axis=0) <= 1
    assert stats.kstest(errors[:, 0], law.cdf).pvalue > 0.001
    law_of_the_sum = stats.t(n - 2, scale=pair_theory.combination_scale(result.population, n, 1))
    assert stats.kstest(errors.sum(axis=1), law_of_the_sum.cdf).pvalue > 0.001
    assert inside.mean() == pytest.approx(0.95, abs=0.008)


def test_closed_forms_match_figures_worked_by_hand():
    population = Correlated(0.99, 1.5, (1.5, -1))
    figures = (
        theory.vif(population),
        theory.kappa(population),
        theory.sd_slope(population, 120),
        pair_theory.sd_combination(population, 120, -1),
        theory.r_squared(population),
        pair_theory.rmse_without_x2(population, 120),
    )
    assert figures == pytest.approx((50.3, 14.1, 0.987, 1.970, 0.111, 1.000), rel=0.004)


def test_monte_carlo_errors_match_the_spread_between_seeds():
    runs = [simulate(rho=0.5, n=30, refits=300, seed=seed).coefficients.T for seed in range(300)]
    for summary in (
        lambda run: montecarlo.mean(run[1]),
        lambda run: montecarlo.sd(run[1]),
        lambda run: montecarlo.correlation(*run[1:]),
    ):
        values, errors = np.transpose([summary(run) for run in runs])
        assert errors.mean() == pytest.approx(values.std(), rel=0.15)


@pytest.mark.parametrize(
    "bad",
    [
        {"rho": 1.01},
        {"rho": float("nan")},
        {"n": 4},
        {"n": 7.5},
        {"n": True},
        {"seed": -1},
        {"solver": "lu"},
        {"rh": 0},
    ],
)
def test_bad_settings_are_refused_by_name(bad):
    with pytest.raises(InputError, match=f"^{next(iter(bad))} = "):
        simulate(**bad)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_the_largest_simulation_stays_under_500_mb():
    script = (
        "from collinearity_lab import simulate; simulate(n=10_000, refits=10_000);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 500_000
