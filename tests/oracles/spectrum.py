"""The eigenvalues of XᵀX, and what they do to the estimates."""

from math import inf, isfinite, nan, sqrt

import numpy as np
from statsmodels.regression.linear_model import OLS

from tests.oracles.checks.histograms import histogram, slope_histograms, stacked
from tests.oracles.checks.items import bars, cards, paragraph
from tests.oracles.checks.layers import (
    NOTHING,
    beyond_axes,
    contour,
    crosshair,
    distance_across,
    every_stroke,
    line_through,
    points,
)
from tests.oracles.checks.widening import widened
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws
from tests.oracles.maths.dependencies import unit_length
from tests.oracles.maths.monte_carlo import mean
from tests.oracles.maths.population import Population, dataset_table

CASES = {
    "defaults": {},
    "negative ρ, remeasured": {"rho": -0.6, "x2_units": 100, "x2_origin": 273, "true_beta2": 2, "refits": 30},
    "wide axes": {"rho": 0.9999, "refits": 30},
    "ρ = 1": {"rho": 1, "refits": 10},
    "ρ = −1": {"rho": -1, "refits": 10},
    "no noise": {"sigma": 0, "refits": 10},
    "small n": {"n": 5, "rho": 0.5, "sigma": 0.8, "refits": 150, "seed": 3},
    "pair": {"design": "pair", "refits": 60},
    "pair, remeasured": {"design": "pair", "delta_sd": 1, "x2_units": 0.1, "x2_origin": 5, "refits": 20},
    "triple": {"design": "triple", "true_beta1": -0.5, "refits": 40},
    "tight triple": {"design": "triple", "delta_sd": 0.01, "x2_origin": 10, "refits": 20},
}


class Spectra:
    """Datasets from one design. Arrays have one entry for each refit, along their last axis."""

    def __init__(self, design, settings):
        normals = draws.normals(settings.seed, settings.n, settings.refits, streams=4 if design == "triple" else 3)
        designs = [columns_and_beta(design, settings, *dataset) for dataset in normals]
        Xs, beta = np.array([X for X, _ in designs]), designs[0][1]
        ys = Xs @ beta + settings.sigma * normals[:, 2]
        self.X, self.y = Xs[0], ys[0]
        self.first_slope = 1 if design in ("rho", "triple") else 0
        self.singular = np.linalg.matrix_rank(self.X) < len(beta)
        self.eigenvalues = np.linalg.eigvalsh(Xs.mT @ Xs).T[::-1]
        coefficients = np.array([np.linalg.lstsq(X, y)[0] for X, y in zip(Xs, ys, strict=True)])
        if self.singular:
            self.eigenvalues[-1], coefficients[:] = 0, nan
        self.slopes = coefficients.T[self.first_slope :][:2]
        self.squared_errors = np.linalg.norm(coefficients - beta, axis=1) ** 2
        self.traces = np.full(len(Xs), inf) if self.singular else np.linalg.inv(Xs.mT @ Xs).trace(axis1=1, axis2=2)

    @property
    def shares(self):
        """Of the first dataset's expected squared error. An eigenvalue of 0 takes it all."""
        eigenvalues = self.eigenvalues[:, 0]
        return eigenvalues == 0 if self.singular else 1 / eigenvalues / self.traces[0]


def columns_and_beta(design, settings, z1, z2, noise, z3=None):
    slopes = [settings.true_beta1, settings.true_beta2]
    if design == "rho":
        return Population.of(settings).dataset(z1, z2, noise)[0], [0.5, *slopes]
    if design == "triple":
        return np.column_stack([np.ones(len(z1)), z1, z2, z1 + z2 + settings.delta_sd * z3]), [0.5, *slopes, 1]
    x2 = 2 * (1 + z1) + settings.delta_sd * z2 if design == "pair" else 2 + 0.1 * z2
    return np.column_stack([1 + z1, x2]), slopes


def expected(settings):
    main = Spectra(settings.design, settings)
    other = Spectra("independent", settings) if settings.design == "pair" else None
    by_suffix = {"": main, "_independent": other} if other else {"": main}
    means = with_suffixes(by_suffix, lambda spectra: averages(spectra, settings.sigma))
    measures = conditioning(main, settings)
    truth = settings.true_beta1, settings.true_beta2
    return Expected(
        sentence=sentence(settings, main),
        readouts={key: estimate.value for key, estimate in means.items()} | measures,
        beside={key: [estimate.error] for key, estimate in means.items() if isfinite(estimate.value)},
        tables={
            "refits": {"refit": range(settings.refits)} | with_suffixes(by_suffix, refit_columns),
            "eigenvalues": eigenvalue_table(main, settings.sigma),
            "dataset": dataset_table(main.X[:, main.first_slope :], main.y),
            "remeasured": dataset_table(remeasured(main, settings)[:, main.first_slope :], main.y),
        },
        charts={
            "valley": valley(main, truth),
            "smallest": smallest(main, other),
            "estimates": estimates(main, other, truth),
        },
        panes={
            "eigenvalues": eigenvalue_pane(main),
            "readouts": [cards(*means, "largest_correlation"), errors_help(settings, main, means)],
            "units": [cards("kappa", "kappa_scaled", "kappa_centred", "vif"), paragraph("a copy", style="help")],
        },
    )


def eigenvalue_pane(main):
    pairs = zip(main.eigenvalues[:, 0], map(float, main.shares), strict=True)
    about_ones = ["the intercept's column"] if main.first_slope else ["Neither", "around 2"]
    return [bars([([value], share, [share]) for value, share in pairs]), paragraph(*about_ones, style="help")]


def with_suffixes(by_suffix, figures_of):
    return {key + suffix: value for suffix, each in by_suffix.items() for key, value in figures_of(each).items()}


def sentence(settings, main):
    eigenvalue = main.eigenvalues[-1, 0]
    if main.singular or settings.sigma == 0:
        return [eigenvalue]
    return [eigenvalue, main.shares[-1]]


def errors_help(settings, main, means):
    if settings.n <= main.X.shape[1] + 7 and settings.sigma:
        return paragraph("erratic", style="help")
    is_below = means["mse_simulated"].value < means["mse_lower_bound"].value
    return paragraph("By chance" if is_below else "averaged over the refits.", style="help")


def averages(spectra, sigma):
    return {
        "mse_simulated": mean(spectra.squared_errors),
        "mse_theory": mean(sigma**2 * spectra.traces),
        "mse_lower_bound": mean(sigma**2 / spectra.eigenvalues[-1]),
        "lambda_min": mean(spectra.eigenvalues[-1]),
    }


def remeasured(main, settings):
    """The first dataset's X, with x₂ in its new units and origin."""
    X = main.X.copy()
    X[:, main.first_slope + 1] = X[:, main.first_slope + 1] * settings.x2_units + settings.x2_origin
    return X


def conditioning(main, settings):
    X = remeasured(main, settings)
    predictors = X[:, main.first_slope :]
    correlations = np.corrcoef(predictors.T)
    if main.singular:
        return {"largest_correlation": 1, "kappa": inf, "kappa_scaled": inf, "kappa_centred": inf, "vif": inf}
    all_but_x2 = np.column_stack([np.ones(len(X)), np.delete(predictors, 1, axis=1)])
    return {
        "largest_correlation": abs(correlations - np.eye(len(correlations))).max(),
        "kappa": np.linalg.cond(X),
        "kappa_scaled": np.linalg.cond(unit_length(X)),
        "kappa_centred": sqrt(np.linalg.cond(correlations)),
        "vif": 1 / (1 - OLS(predictors[:, 1], all_but_x2).fit().rsquared),
    }


def refit_columns(spectra):
    return {
        "beta1": spectra.slopes[0],
        "beta2": spectra.slopes[1],
        "lambda_min": spectra.eigenvalues[-1],
        "squared_error": spectra.squared_errors,
    }


def eigenvalue_table(main, sigma):
    eigenvalues = main.eigenvalues[:, 0]
    return {
        "name": ["λ₁", "λ₂", "λ₃", "λ₄"][: len(eigenvalues)],
        "eigenvalue": eigenvalues,
        "error": sigma**2 / eigenvalues,
        "share": main.shares,
    }


def valley(main, truth):
    """RSS over (β₁, β₂), with any other coefficients at their best: so their columns are partialled out first."""
    slopes = [main.first_slope, main.first_slope + 1]
    others = np.delete(main.X, slopes, axis=1)
    partial_out = np.eye(len(main.y)) - others @ np.linalg.pinv(others)
    X, y = partial_out @ main.X[:, slopes], partial_out @ main.y
    curvatures, directions = np.linalg.eigh(X.T @ X)
    (flat, steep), best = directions.T, main.slopes[:, 0]
    layers = {"truth": crosshair(*truth), "estimate": points(*best)}
    if main.singular:
        one_best_fit = np.linalg.lstsq(X, y, rcond=1e-10)[0]
        layers |= {"contours": every_stroke(running_along(flat)), "flat": line_through(one_best_fit, flat)}
        return Chart(layers | {"steep": running_along(steep)}, alt=["Parallel"], note=["flat"])
    rss = contour(lambda *point: np.linalg.norm(y - X @ point) ** 2, best)
    layers |= {"contours": every_stroke(rss), "flat": line_through(best, flat), "steep": line_through(best, steep)}
    return Chart(layers, alt=[sqrt(curvatures[1] / curvatures[0])], note=lambda chart: widened(chart.x_range, 5))


def running_along(direction):
    def check(x, y, chart):
        width = np.ptp(distance_across(x, y, (0, 0), direction))
        assert width < 0.01 * np.hypot(np.ptp(x), np.ptp(y)), f"does not run along {direction}"

    return check


def smallest(main, other):
    if main.singular:
        return Chart({"main": NOTHING, "independent": NOTHING}, alt=[0], note=[0])
    values = main.eigenvalues[-1]
    layers = {"main": histogram(values), "independent": histogram(other.eigenvalues[-1]) if other else NOTHING}
    return Chart(layers, alt=[values.min(), values.max()])


def estimates(main, other, truth):
    layers = slope_histograms(main.slopes, truth)
    layers["independent"] = stacked(*map(histogram, other.slopes)) if other else NOTHING
    if main.singular:
        return Chart(layers, alt=["Not identifiable"], note=["Not identifiable"])
    everything = np.hstack([main.slopes, other.slopes]) if other else main.slopes
    return Chart(
        layers,
        alt=list(main.slopes.std(axis=1, ddof=1)),
        note=lambda chart: widened(chart.x_range, 5) + beyond_axes(chart, everything),
    )
