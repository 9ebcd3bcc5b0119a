"""The home page: one population, refitted many times."""

from dataclasses import replace
from math import nan, sqrt

import numpy as np
from scipy import stats

from tests.oracles.checks.histograms import density_over, histogram, stacked
from tests.oracles.checks.items import cards, inline_readout
from tests.oracles.checks.layers import (
    NOTHING,
    assert_close,
    beyond_axes,
    contour,
    crosshair,
    line_through,
    points,
    upright,
)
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
    "another dataset, on axes that have grown": {"rho": 0.9995, "refit": 13, "refits": 30},
    "nearly uncorrelated": {"rho": 0.1, "refits": 10},
    "pinned": {"rho": 0.99, "refits": 60, "pin": {"rho": -0.3, "sigma": 2, "n": 50, "refits": 30}},
    "pinned at ρ = 1": {"refits": 20, "pin": {"rho": 1, "refits": 10}},
}  # test_rounding.py has the cases in which rounding error shows

HEADLINES = ["kappa", "vif", "beta1", "beta2", "sd_beta1", "sd_sum", "sd_difference", "r_squared", "residual_se"]
DETAILS = [
    *["vif_sample", "kappa_gram", "sd_beta2", "mean_beta1", "mean_beta1_mc_error"],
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
    X, y = refits.datasets[settings.refit]
    return Expected(
        sentence=sentence(refits),
        readouts=this_dataset(refits, settings.refit, settings.solver) | across_refits(refits, shares),
        beside=small_print(refits, shares),
        tables={"refits": table(refits), "dataset": dataset_table(X[:, 1:], y)},
        charts={
            "design": design(refits, settings.refit),
            "histograms": histograms(refits, settings.refit, pinned),
            "cloud": cloud(refits, settings.refit, pinned),
        },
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
    population, name = refits.population, "their sum" if refits.population.sign > 0 else "their difference"
    if not population.identified:
        return ["not identifiable", name]
    if population.sigma == 0:
        return ["no noise", Between(0, 1e-13)]
    if population.rho == 0:
        return [sd(refits.slopes[0]).value]
    return ["hardly more" if sqrt(population.vif) < 1.05 else sqrt(population.vif), name]


def this_dataset(refits, this, solver):
    (X, y), fit, identified = refits.datasets[this], refits.fits[this], refits.population.identified
    return {
        "kappa": refits.kappas()[this],
        "kappa_gram": np.linalg.cond(X.T @ X) if identified else np.inf,
        "vif_sample": refits.vifs()[this],
        "beta1": refits.slopes[0, this],
        "beta2": refits.slopes[1, this],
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


def design(refits, this):
    _, x1, x2 = refits.datasets[this][0].T
    return Chart(
        {"rows": points(x1, x2)}, alt=[len(x1), refits.population.rho], note=lambda chart: beyond_axes(chart, x1, x2)
    )


def at_rho_0(population):
    return replace(population, rho=0)


def grown(factor):
    """What a note should say of axes that are this many times as long as at rest."""
    assert factor >= 1
    return [] if factor == 1 else ["widened a little"] if factor < 1.05 else ["widened", factor]


def widened(chart, population):
    return grown(chart.x_range[1] / max(5, 3.4 + 1.05 * abs(population.beta[1:]).max()))


def law(population, weights):
    """Of weights·(β̂₁, β̂₂), which is Student's."""
    freedom = population.n - (2 if population.identified else 1)
    variance = weights @ np.linalg.pinv(population.correlations) @ weights
    return stats.t(freedom, population.beta[1:] @ weights, population.sigma * sqrt(variance / freedom))


def bell_at_rho_0(population, weights):
    def check(x, y, chart):
        density = law(at_rho_0(population), np.array(weights)).pdf(x[1:-1])
        assert y[0] == y[-1] < y[1:-1].min(), "does not stand on its base"
        assert_close((y[1:-1] - y[0]) / np.ptp(y), density / density.max())

    return check


def histograms(refits, this, pinned):
    population, sign = refits.population, refits.population.sign
    stable, unstable = ("sum", "difference")[::sign]
    weights = {"beta1": np.array([1, 0]), "beta2": np.array([0, 1]), stable: np.array([1, sign])}
    values = dict(zip(weights, [*refits.slopes, refits.combination(sign)], strict=True))
    present = list(weights) if population.identified else [stable]
    densities = (density_over(name, values[name], law(population, weights[name]).pdf) for name in present)
    bells = (bell_at_rho_0(population, each) for each in weights.values())
    layers = {
        "beta1": histogram(values["beta1"], above="beta2"),
        "beta2": histogram(values["beta2"], above=stable),
        stable: histogram(values[stable]),
        unstable: NOTHING,
        "any": NOTHING if population.identified else stacked(across_the_axis, across_the_axis),
        "uncorrelated": stacked(*bells) if population.sigma else NOTHING,
        "theory": stacked(*densities) if population.sigma else NOTHING,
        "truth": stacked(*(upright(population.beta[1:] @ each) for each in weights.values())),
        "mean": stacked(*(mark_at(values[name].mean()) for name in present)),
        "this": stacked(*(mark_at(values[name][this]) for name in present)),
        "pinned": outlines(pinned, sign) if pinned else NOTHING,
    }
    alt = [figure for name in present[:-1] for figure in (values[name].mean(), values[name].std(ddof=1))]
    pin = [pinned.population.rho, pinned.population.sigma, pinned.population.n] if pinned else []
    return Chart(
        layers,
        [*alt, stable, values[stable].std(ddof=1)],
        note=lambda chart: widened(chart, population) + beyond_axes(chart, np.array([*values.values()])) + pin,
    )


def outlines(pinned, sign):
    estimates = [*pinned.slopes, pinned.combination(sign)]
    return stacked(*(histogram(values) for values in estimates if not np.isnan(values).all()))


def across_the_axis(x, y, chart):
    assert (x.min(), x.max()) == chart.x_range


def mark_at(place):
    return lambda x, y, chart: assert_close(x, [place])


def cloud(refits, this, pinned):
    population = refits.population
    layers = {
        "refits": points(*refits.slopes),
        "this": points(*refits.slopes[:, [this]]),
        "uncorrelated": ellipse(at_rho_0(population)),
        "ellipse": ellipse(population),
        "truth": crosshair(population.beta1, population.beta2),
        "pinned": ellipse(pinned.population) if pinned else NOTHING,
    }
    if not population.identified:
        same = ["β₁ + β₂" if population.sign > 0 else "β₁ − β₂"]
        return Chart(layers, alt=same, note=same, labels={"ellipse": "equal fits"})
    diagonals = np.array([[1, 1], [1, -1]]) / sqrt(2)
    alt = [len(refits.fits), *(diagonals @ refits.slopes).std(axis=1, ddof=1)]
    return Chart(layers, alt, note=lambda chart: widened(chart, population) + beyond_axes(chart, *refits.slopes))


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
