"""The home page: one population, refitted many times."""

from math import nan, sqrt

import numpy as np
from scipy import stats

from tests.oracles.checks.histograms import density_over, histogram, slope_histograms, stacked
from tests.oracles.checks.items import cards, inline_readout
from tests.oracles.checks.layers import NOTHING, assert_close, beyond_axes, contour, crosshair, line_through, points
from tests.oracles.checks.texts import known
from tests.oracles.checks.values import Between
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import rounding
from tests.oracles.maths.monte_carlo import mean, sd
from tests.oracles.maths.population import Population, dataset_table
from tests.oracles.maths.refits import Refits

CASES = {
    "defaults": {},
    "negative ρ, other truth": {"rho": -0.8, "true_beta1": -2, "true_beta2": 0.3, "refits": 40, "solver": "svd"},
    "uncorrelated, β₂ = 0": {"rho": 0, "true_beta2": 0, "refits": 20, "seed": 7, "solver": "normal"},
    "ρ = 1": {"rho": 1, "refits": 20},
    "ρ = −1": {"rho": -1, "refits": 20, "solver": "normal"},
    "no noise": {"sigma": 0, "refits": 20},
    "small n, with strays": {"n": 5, "rho": 0.5, "sigma": 0.8, "refits": 150, "seed": 3},
    "several blocks of draws": {"n": 9000, "rho": 0.999, "refits": 10},
    "pinned": {"rho": 0.99, "refits": 60, "pin": {"rho": -0.3, "sigma": 2, "n": 50, "refits": 30}},
    "pinned at ρ = 1": {"refits": 20, "pin": {"rho": 1, "refits": 10}},
}  # test_rounding.py has the cases in which rounding error shows

HEADLINES = ["kappa", "vif", "beta1", "beta2", "sd_beta1", "sd_sum", "r_squared", "residual_se"]
DETAILS = [
    *["vif_sample", "kappa_gram", "sd_beta2", "sd_difference", "mean_beta1", "mean_beta1_mc_error"],
    *["r_squared_population", "coverage", "wrong_sign", "f_without_t", "failed_refits"],
]


def expected(settings):
    refits = Refits.of(Population.of(settings), settings)
    pinned = Refits.of(Population.of(settings.pin), settings.pin) if hasattr(settings, "pin") else None
    shares = {
        "coverage": mean(refits.covers_beta1()),
        "wrong_sign": mean(wrong_sign(refits)),
        "f_without_t": mean(f_without_t(refits)),
    }
    X, y = refits.datasets[0]
    return Expected(
        sentence=sentence(refits),
        readouts=this_dataset(refits, settings.solver) | across_refits(refits, shares),
        beside=small_print(refits, shares),
        tables={"refits": table(refits), "dataset": dataset_table(X[:, 1:], y)},
        charts={"design": design(refits), "histograms": histograms(refits, pinned), "cloud": cloud(refits, pinned)},
        panes={"digits": [inline_readout("digits")], "readouts": [cards(*HEADLINES, *DETAILS)]},
    )


def wrong_sign(refits):
    truth = refits.population.beta2
    return refits.slopes[1] * truth < 0 if truth and refits.population.identified else refits.no_values()


def f_without_t(refits):
    if not (refits.population.identified and refits.population.sigma):
        return refits.no_values()
    return [fit.f_pvalue < 0.05 < min(fit.pvalues[1:]) for fit in refits.fits]


def sentence(refits):
    population, sign = refits.population, refits.population.sign
    spared, beta1 = refits.combination(sign), refits.slopes[0]
    if not population.identified:
        return [*mean(spared), sd(spared).value, population.beta1 + sign * population.beta2]
    if population.sigma == 0:
        return ["below 1", Between(0, 1e-13)]
    centre = [*mean(beta1), population.beta1]
    if population.rho == 0:
        return [sd(beta1).value, *centre]
    name = "the sum" if sign > 0 else "the difference"
    return [population.rho, sd(beta1).value, sqrt(population.vif), "at ρ = 0,", name, sd(spared).value, *centre]


def this_dataset(refits, solver):
    (X, y), fit, identified = refits.datasets[0], refits.fits[0], refits.population.identified
    return {
        "kappa": refits.kappas()[0],
        "kappa_gram": np.linalg.cond(X.T @ X) if identified else np.inf,
        "vif_sample": refits.vifs()[0],
        "beta1": refits.slopes[0, 0],
        "beta2": refits.slopes[1, 0],
        "r_squared": fit.rsquared,
        "residual_se": sqrt(fit.mse_resid),
        "digits": rounding.digits_kept(rounding.typical_error(X, y, solver)) if identified else nan,
    }


def across_refits(refits, shares):
    beta1, beta2 = refits.slopes
    return {
        "vif": refits.population.vif,
        "r_squared_population": refits.population.r_squared,
        "sd_beta1": beta1.std(ddof=1),
        "sd_beta2": beta2.std(ddof=1),
        "sd_sum": refits.combination(1).std(ddof=1),
        "sd_difference": refits.combination(-1).std(ddof=1),
        "mean_beta1": beta1.mean(),
        "mean_beta1_mc_error": stats.sem(beta1),
        "failed_refits": 0,
        **{key: share.value for key, share in shares.items()},
    }


def small_print(refits, shares):
    population = refits.population
    return {
        "kappa": [population.kappa],
        "vif": ["1 / (1 − ρ²)"],
        "beta1": [population.beta1],
        "beta2": [population.beta2],
        "r_squared": [population.r_squared],
        "residual_se": [population.sigma],
        "sd_beta1": known(population.sd_slope),
        "sd_beta2": known(population.sd_slope),
        "sd_sum": known(population.sd_combination(1)),
        "sd_difference": known(population.sd_combination(-1)),
        "mean_beta1": known(mean(refits.slopes[0]).error),
        "coverage": known(shares["coverage"].error, 0.95),
        "wrong_sign": known(shares["wrong_sign"].error),
        "f_without_t": known(shares["f_without_t"].error, 0.05),
        "failed_refits": [len(refits.fits)],
    }


def table(refits):
    return {
        "refit": range(len(refits.fits)),
        "intercept": refits.coefficients[0],
        "beta1": refits.slopes[0],
        "beta2": refits.slopes[1],
        "sum": refits.combination(1),
        "difference": refits.combination(-1),
        "r_squared": refits.each("rsquared"),
        "residual_se": np.sqrt(refits.each("mse_resid")),
        "failed": [False] * len(refits.fits),
    }


def design(refits):
    _, x1, x2 = refits.datasets[0][0].T
    return Chart(
        {"rows": points(x1, x2)}, alt=[len(x1), refits.population.rho], note=lambda chart: beyond_axes(chart, x1, x2)
    )


def histograms(refits, pinned):
    slopes = refits.slopes
    layers = slope_histograms(slopes, refits.population.beta[1:]) | {
        "theory": t_densities(refits),
        "mean": mean_marks(slopes) if refits.population.identified else NOTHING,
        "pinned": stacked(*map(histogram, pinned.slopes)) if pinned and pinned.population.identified else NOTHING,
    }
    if not refits.population.identified:
        return Chart(layers, alt=["Not identifiable"], note=["Not identifiable"])
    alt = [slopes[0].mean(), slopes[0].std(ddof=1), slopes[1].mean(), slopes[1].std(ddof=1)]
    pin = [pinned.population.rho, pinned.population.sigma, pinned.population.n] if pinned else []
    return Chart(layers, alt, note=lambda chart: beyond_axes(chart, slopes) or pin)


def t_densities(refits):
    population, freedom = refits.population, refits.population.n - 2
    if not (population.identified and population.sigma):
        return NOTHING
    scale = population.sigma * sqrt(population.vif / freedom)
    return stacked(
        density_over("beta1", refits.slopes[0], stats.t(freedom, population.beta1, scale).pdf),
        density_over("beta2", refits.slopes[1], stats.t(freedom, population.beta2, scale).pdf),
    )


def mean_marks(slopes):
    def check(x, y, chart):
        assert_close(x, slopes.mean(axis=1))
        assert y[0] > y[1], "the mean of β̂₁ belongs to the upper histogram"

    return check


def cloud(refits, pinned):
    population = refits.population
    layers = {
        "refits": points(*refits.slopes),
        "ellipse": ellipse(population),
        "truth": crosshair(population.beta1, population.beta2),
        "pinned": ellipse(pinned.population) if pinned else NOTHING,
    }
    if not population.identified:
        same = ["β₁ + β₂" if population.sign > 0 else "β₁ − β₂"]
        return Chart(layers, alt=same, note=same, labels={"ellipse": "equal fits"})
    diagonals = np.array([[1, 1], [1, -1]]) / sqrt(2)
    alt = [len(refits.fits), *(diagonals @ refits.slopes).std(axis=1, ddof=1)]
    return Chart(layers, alt, note=lambda chart: beyond_axes(chart, *refits.slopes))


def ellipse(population):
    """The slopes are bivariate t, so half their squared Mahalanobis distance from the truth follows an F law."""
    truth, freedom = population.beta[1:], population.n - 2
    if not population.identified:
        return line_through(truth, (1, -population.sign))
    if population.sigma == 0:
        return lambda x, y, chart: assert_close(np.unique([x, y], axis=1).ravel(), truth)
    inverse_scale = population.correlations * freedom / population.sigma**2

    def half_squared_distance(*point):
        return (point - truth) @ inverse_scale @ (point - truth) / 2

    return contour(half_squared_distance, truth, stats.f.ppf(0.95, 2, freedom))
