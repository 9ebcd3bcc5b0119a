"""The same draws, refitted at every ρ on a grid."""

from dataclasses import replace
from functools import cache
from math import isnan, nan

import numpy as np
from scipy import stats

from tests.oracles.checks.items import cards, link, table_of
from tests.oracles.checks.layers import NOTHING, beyond_axes, curve, error_bars, points, strokes, upright
from tests.oracles.checks.values import tiny
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws
from tests.oracles.maths.monte_carlo import Estimate, as_columns, correlation, covariance, mean, root_mean_square, sd
from tests.oracles.maths.population import Population
from tests.oracles.maths.refits import Refits, prediction_errors

CASES = {
    "defaults, few refits": {"refits": 20},
    "negative ρ off the grid": {"rho": -0.63, "true_beta1": -2, "true_beta2": 3, "refits": 10, "solver": "svd"},
    "ρ = 1": {"rho": 1, "n": 30, "refits": 10, "solver": "normal"},
    "ρ = −1, small n": {"rho": -1, "n": 6, "refits": 15, "seed": 4},
    "beyond the grid": {"rho": 0.999, "n": 30, "refits": 10},
    "no noise": {"sigma": 0, "n": 30, "refits": 10},
}

POSITIVE = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99]
GRID = [-rho for rho in reversed(POSITIVE)] + [0] + POSITIVE
READOUTS = ["sd_beta1", "sd_sum", "sd_difference", "mean_beta1", "error_correlation", "prediction_error"]
CURVES = {
    "spread": ["sd_beta1", "sd_sum", "sd_difference"],
    "inflation": ["vif", "kappa"],
    "centre": ["mean_beta1"],
    "fit": ["r_squared"],
    "noise": ["residual_se", "prediction_error"],
}
CLOUDS = {"cloud0": -0.95, "cloud1": -0.7, "cloud2": 0, "cloud3": 0.7, "cloud4": 0.95}


class Point:
    """All that is simulated at one ρ, and its theory."""

    def __init__(self, refits):
        population, (beta1, beta2) = refits.population, refits.slopes
        varies = population.identified and population.sigma > 0
        quantities = {
            "error_correlation": (correlation(beta1, beta2), -population.rho) if varies else (Estimate(nan, nan), nan),
            "error_covariance": (covariance(beta1, beta2), -population.rho * population.sd_slope**2),
            "sd_beta1": (sd(beta1), population.sd_slope),
            "sd_sum": (sd(refits.combination(1)), population.sd_combination(1)),
            "sd_difference": (sd(refits.combination(-1)), population.sd_combination(-1)),
            "mean_beta1": (mean(beta1), population.beta1),
            "vif": (mean(refits.vifs()), population.vif),
            "kappa": (mean(refits.kappas()), population.kappa),
            "r_squared": (mean(refits.each("rsquared")), population.r_squared),
            "residual_se": (root_mean_square(np.sqrt(refits.each("mse_resid"))), population.sigma),
            "prediction_error": (mean(prediction_errors(population, refits.coefficients)), population.prediction_error),
        }
        self.simulated = {key: estimate for key, (estimate, _) in quantities.items()}
        self.theory = {key: theory for key, (_, theory) in quantities.items()}
        self.errors = beta1 - population.beta1, beta2 - population.beta2
        self.p_value = stats.pearsonr(beta1, beta2).pvalue if varies else nan


def expected(settings):
    normals = draws.normals(settings.seed, settings.n, settings.refits)

    @cache
    def at(rho):
        return Point(Refits(replace(Population.of(settings), rho=rho), normals))

    here = at(settings.rho)
    curves = {name: against_rho(at, keys, settings.rho) for name, keys in CURVES.items()}
    return Expected(
        sentence=sentence(settings, here, at(0)),
        readouts={key: here.simulated[key].value for key in READOUTS} | {"failed_refits": 0},
        beside={key: small_print(here.simulated[key], here.theory[key]) for key in READOUTS}
        | {"failed_refits": [settings.refits]},
        tables={"sweep": table([at(rho) for rho in GRID])},
        charts=curves | {name: cloud(at(rho), rho) for name, rho in CLOUDS.items()},
        panes={
            "readouts": [cards(*READOUTS, "failed_refits")],
            "open": [link([settings.rho], *in_sampling(settings, settings.rho))],
            "table": [table_of("sweep", links=[in_sampling(settings, rho) for rho in GRID])],
        },
    )


def in_sampling(settings, rho):
    return "sampling", vars(settings) | {"rho": rho}


def sentence(settings, here, uncorrelated):
    if abs(settings.rho) == 1:
        return [settings.rho, "not identifiable", "sum" if settings.rho > 0 else "difference"]
    if settings.sigma == 0:
        return ["only rounding error", here.simulated["sd_beta1"].value]
    return [here.simulated["sd_beta1"].value, uncorrelated.simulated["sd_beta1"].value]


def small_print(estimate, theory):
    return [] if isnan(estimate.value) else [estimate.error, theory]


def table(grid):
    columns = {
        "rho": GRID,
        "failed_refits": [0] * len(GRID),
        "p_value": [tiny(point.p_value) for point in grid],
        "p_value_is_bound": [point.p_value <= 1e-300 for point in grid],
        "decision": [decision(point.p_value) for point in grid],
    }
    for key in grid[0].simulated:
        columns |= as_columns(key, [point.simulated[key] for point in grid])
        columns[f"{key}_theory"] = [point.theory[key] for point in grid]
    return columns


def decision(p_value):
    if isnan(p_value):
        return None
    return "reject" if p_value < 0.05 else "do not reject"


def against_rho(at, keys, present_rho):
    is_off = abs(present_rho) > 0.99
    layers = {key: points(GRID, [at(rho).simulated[key].value for rho in GRID]) for key in keys} | {
        "theory": strokes(*(curve(lambda rho, key=key: at(rho).theory[key]) for key in keys)),
        "bars": error_bars({key: lambda rho, key=key: at(rho).simulated[key] for key in keys}),
        "here": NOTHING if is_off else upright(present_rho),
    }
    alt = [figure for key in keys for rho in (-0.99, 0, 0.99) for figure in (at(rho).simulated[key].value, rho)]
    return Chart(layers, alt, note=[present_rho, "off this plot"] if is_off else [])


def cloud(point, rho):
    return Chart(
        {"refits": points(*point.errors)},
        alt=[rho, point.simulated["error_correlation"].value],
        note=lambda chart: beyond_axes(chart, *point.errors),
    )
