"""Populations of 1, 3 and 6 predictors, against statsmodels, NumPy and closed forms."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from collinearity_lab.core import montecarlo, sampling, theory
from collinearity_lab.core.conditioning import batch_kappa
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.remedies import Components, without_last
from collinearity_lab.core.solvers import SOLVERS

SLOPES = (1.5, -1.0, 0.3, 2.0, 0.0, -0.7)
N, REFITS = 20, 8

every_solver = pytest.mark.parametrize("solver", SOLVERS)
full_rank = pytest.mark.parametrize(
    ("p", "rho"), [(1, 0), (1, 1), (1, -1), (2, 0.9), (3, 0.95), (3, -0.45), (6, 0), (6, 0.8), (6, -0.19)]
)
lost_rank = pytest.mark.parametrize(("p", "rho"), [(2, 1), (2, -1), (3, 1), (3, -1 / 2), (6, 1), (6, -1 / 5)])


def population_of(p, rho):
    return Correlated(rho, 1.5, SLOPES[:p])


def simulated(p, rho, solver="qr", n=N, refits=REFITS):
    [simulation] = sampling.simulate([population_of(p, rho)], n, refits, solver, seed=1)
    return simulation


def datasets(simulation):
    return [(refit, *simulation.dataset(refit)) for refit in range(simulation.refits)]


def correlations(p, rho):
    return np.where(np.eye(p), 1, rho)


def estimable_weights(p, rho):
    """What the first predictor stands for, as it moves with the others."""
    return correlations(p, rho)[0]


def agrees(estimate, expected):
    return abs(estimate.value - expected) < 4 * estimate.error


def standardised(X):
    centred = X[:, 1:] - X[:, 1:].mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / lengths, lengths


def with_intercept(X, y, slopes):
    return [np.mean(y - X[:, 1:] @ slopes), *slopes]


def ridge(X, y, penalty):
    Z, lengths = standardised(X)
    return with_intercept(X, y, np.linalg.solve(Z.T @ Z + penalty * np.eye(len(lengths)), Z.T @ y) / lengths)


def first_component(X, y):
    Z, lengths = standardised(X)
    values, vectors = np.linalg.eigh(Z.T @ Z)
    return with_intercept(X, y, vectors[:, -1] * (Z @ vectors[:, -1] @ y) / values[-1] / lengths)


@pytest.mark.parametrize("p", [1, 2, 3, 6])
@pytest.mark.parametrize("share", [0, 0.3, 0.999, 1])
def test_the_population_has_its_correlations_and_numpy_s_rank(p, share):
    for rho in (share, -share / max(p - 1, 1)):
        population = population_of(p, rho)
        assert population.loadings @ population.loadings.T == pytest.approx(correlations(p, rho), abs=1e-14)
        assert population.rank == 1 + np.linalg.matrix_rank(correlations(p, rho))


@pytest.mark.parametrize(("p", "rho"), [(3, -0.51), (6, -0.21), (1, 1.1), (2, math.nan)])
def test_impossible_correlations_are_refused(p, rho):
    with pytest.raises(ValueError, match="cannot all have correlation"):
        population_of(p, rho)


@every_solver
@full_rank
def test_each_refit_agrees_with_statsmodels(solver, p, rho):
    result, weights = simulated(p, rho, solver), np.arange(1.0, p + 1)
    ols, truth = result.ols, weights @ SLOPES[:p]
    for refit, X, y in datasets(result):
        fit = sm.OLS(y, X).fit()
        combination = fit.t_test([0, *weights])
        [(low, high)] = combination.conf_int()
        vif = [variance_inflation_factor(X, column) for column in range(1, p + 1)]
        assert result.coefficients[refit] == pytest.approx(fit.params)
        assert ols.standard_errors[:, refit] == pytest.approx(fit.bse)
        assert ols.t_test(p).p_value[refit] == pytest.approx(fit.pvalues[p])
        assert ols.leverage(X[0])[refit] == pytest.approx(fit.get_influence().hat_matrix_diag[0])
        assert ols.is_f_significant()[refit] == (fit.f_pvalue < 0.05)
        assert (result.r_squared[refit], result.residual_se[refit]) == pytest.approx((fit.rsquared, fit.scale**0.5))
        assert result.vif[:, refit] == pytest.approx(vif)
        assert result.estimates(*weights)[refit] == pytest.approx(combination.effect.item())
        assert result.standard_error(*weights)[refit] == pytest.approx(combination.sd.item())
        assert result.covers(*weights)[refit] == (low <= truth <= high)
        assert result.only_f_significant()[refit] == (fit.f_pvalue < 0.05 < min(fit.pvalues[1:]))
        assert batch_kappa(result.fits.triangle[:-1, :-1])[refit] == pytest.approx(np.linalg.cond(X))


@every_solver
@lost_rank
def test_at_lost_rank_what_is_estimable_agrees_with_statsmodels(solver, p, rho):
    result, weights = simulated(p, rho, solver), estimable_weights(p, rho)
    for refit, X, y in datasets(result):
        fit = sm.OLS(y, X[:, : np.linalg.matrix_rank(X)]).fit()
        on_rows = [0, *weights] @ np.linalg.pinv(X, rtol=1e-10)
        assert result.coefficients[refit, 0] == pytest.approx(fit.params[0])
        assert result.estimates(*weights)[refit] == pytest.approx(on_rows @ y)
        assert result.errors(*weights)[refit] == pytest.approx(on_rows @ y - weights @ SLOPES[:p])
        assert result.standard_error(*weights)[refit] == pytest.approx(fit.scale**0.5 * np.linalg.norm(on_rows))
        assert (result.r_squared[refit], result.ols.df_residual) == pytest.approx((fit.rsquared, fit.df_resid))


@every_solver
@lost_rank
def test_at_lost_rank_nothing_else_gets_a_number(solver, p, rho):
    result = simulated(p, rho, solver)
    population = result.population
    assert result.failed_refits == 0
    assert np.isnan(result.coefficients[:, 1:]).all()
    assert np.isnan([result.estimates(1), result.estimates(1e-12), result.standard_error(1), result.covers(1)]).all()
    assert np.isinf(result.vif).all()
    assert np.isinf(batch_kappa(result.fits.triangle[:-1, :-1])).all()
    assert np.isnan(Components.of(result.fits.triangle).ridge(0)[1:]).all()
    assert np.isinf([theory.vif(population), theory.kappa(population), theory.n_to_restore(population, N)]).all()
    assert np.isnan([theory.sd_slope(population, N), theory.slope_scale(population, N)]).all()


@every_solver
@full_rank
def test_the_remedies_agree_with_numpy(solver, p, rho):
    result = simulated(p, rho, solver)
    components, shorter = Components.of(result.fits.triangle), without_last(result.fits.triangle, N)
    for refit, X, y in datasets(result):
        fit = sm.OLS(y, X[:, :-1]).fit()
        assert components.ridge(0)[:, refit] == pytest.approx(result.coefficients[refit])
        assert components.ridge(0.3)[:, refit] == pytest.approx(ridge(X, y, 0.3))
        assert components.first_only()[:, refit] == pytest.approx(first_component(X, y))
        assert shorter.coefficients[:, refit] == pytest.approx(fit.params)
        assert shorter.standard_errors[:, refit] == pytest.approx(fit.bse)


@every_solver
@lost_rank
def test_the_remedies_at_lost_rank_agree_with_numpy(solver, p, rho):
    result = simulated(p, rho, solver)
    components, shorter = Components.of(result.fits.triangle), without_last(result.fits.triangle, N)
    for refit, X, y in datasets(result):
        assert components.ridge(0.3)[:, refit] == pytest.approx(ridge(X, y, 0.3))
        assert components.first_only()[:, refit] == pytest.approx(first_component(X, y))
        if np.linalg.matrix_rank(X[:, :-1]) == p:
            assert shorter.coefficients[:, refit] == pytest.approx(np.linalg.lstsq(X[:, :-1], y)[0])
        else:
            assert np.isnan(shorter.coefficients[:, refit]).all()


@pytest.mark.parametrize(("p", "gap"), [(2, 1e-15), (3, 2e-15), (6, 1e-14)])
def test_a_failed_refit_fails_alone_in_all_that_follows(p, gap):
    result = simulated(p, 1 - gap, "normal", n=10, refits=200)
    triangle, failed = result.fits.triangle, result.fits.failed
    assert 0 < result.failed_refits < 200
    components = Components.of(triangle)
    for values in (components.ridge(0.1)[1], components.first_only()[1], batch_kappa(triangle[:-1, :-1])):
        assert np.array_equal(np.isnan(values), failed)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_orthonormal_columns_have_a_kappa_of_1(size):
    assert batch_kappa(np.eye(size)[..., None]) == pytest.approx([1])


@full_rank
def test_closed_forms_agree_with_numpy(p, rho):
    population, slopes = population_of(p, rho), np.array(SLOPES[:p])
    vif, signal = np.linalg.inv(correlations(p, rho))[0, 0], slopes @ correlations(p, rho) @ slopes
    moments = np.eye(p + 1)
    moments[1:, 1:] = correlations(p, rho)
    assert theory.vif(population) == pytest.approx(vif)
    assert theory.kappa(population) == pytest.approx(np.linalg.cond(moments) ** 0.5)
    assert theory.r_squared(population) == pytest.approx(signal / (signal + 1.5**2))
    needed, wanted = theory.n_to_restore(population, N), theory.sd_slope(population_of(p, 0), N) * (1 + 1e-12)
    assert theory.sd_slope(population, needed) <= wanted < theory.sd_slope(population, needed - 1)


@full_rank
@pytest.mark.parametrize("with_rows", [True, False])
def test_theory_agrees_with_simulation(p, rho, with_rows):
    population = population_of(p, rho)
    result = simulated(p, rho, refits=4000) if with_rows else sampling.simulate_any_size(population, N, 4000, seed=1)
    errors, law = result.errors(1), stats.t(N - p, scale=theory.slope_scale(population, N))
    new_case = montecarlo.mean(population.prediction_error(result.fits.coefficients))
    assert stats.kstest(errors, law.cdf).pvalue > 0.001
    assert theory.t_peak(N - p) * theory.t_shape(N - p, errors[:5]) == pytest.approx(stats.t(N - p).pdf(errors[:5]))
    assert agrees(montecarlo.sd(errors), theory.sd_slope(population, N))
    assert agrees(new_case, theory.prediction_error(population, N))
    assert agrees(montecarlo.mean(result.covers(1)), 0.95)


@lost_rank
@pytest.mark.parametrize("n", [N, 10**12])
def test_any_size_at_lost_rank_still_predicts_and_covers(p, rho, n):
    population = population_of(p, rho)
    result = sampling.simulate_any_size(population, n, 4000, seed=1)
    new_case = montecarlo.mean(population.prediction_error(result.fits.coefficients))
    assert new_case.value - 1.5**2 == pytest.approx(theory.prediction_error(population, n) - 1.5**2, rel=0.08, abs=0)
    assert agrees(montecarlo.mean(result.covers(*estimable_weights(p, rho))), 0.95)


@pytest.mark.parametrize("n", [7, 8])
def test_with_too_few_rows_the_variance_is_infinite_but_the_law_holds(n):
    population = population_of(6, 0.5)
    law = stats.t(n - 6, scale=theory.slope_scale(population, n))
    assert theory.sd_slope(population, n) == theory.prediction_error(population, n) == math.inf
    assert stats.kstest(simulated(6, 0.5, n=n, refits=2000).errors(1), law.cdf).pvalue > 0.001
