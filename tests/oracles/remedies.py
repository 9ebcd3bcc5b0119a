"""Six answers to collinearity, each fitted on the rows."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import count
from math import hypot, inf, isnan, log10, nan, sqrt

import numpy as np
from scipy.optimize import brentq

from tests.oracles.checks.histograms import histogram
from tests.oracles.checks.items import cards, paragraph, table_of
from tests.oracles.checks.layers import NOTHING, assert_close, beyond_axes, curve, error_bars, level, strokes, upright
from tests.oracles.checks.texts import known
from tests.oracles.checks.widening import widened
from tests.oracles.expected import Chart, Expected
from tests.oracles.maths import draws
from tests.oracles.maths.monte_carlo import as_columns, mean, root_mean_square, sd
from tests.oracles.maths.population import Population, dataset_table
from tests.oracles.maths.refits import Refits, prediction_errors

CASES = {
    "defaults, few refits": {"refits": 30},
    "negative ρ, other truth": {"rho": -0.7, "true_beta1": -1, "true_beta2": 2, "penalty": 0.5, "refits": 12},
    "dropping wins": {"rho": 0.98, "sigma": 4, "n": 60, "penalty": 0, "refits": 12, "seed": 5},
    "like slopes, wide axes": {"rho": 0.999, "true_beta2": 1.5, "penalty": 0.1, "refits": 20},
    "ρ = 1": {"rho": 1, "n": 40, "refits": 10},
    "ρ = −1": {"rho": -1, "n": 40, "refits": 10},
    "no noise": {"sigma": 0, "n": 40, "refits": 10},
    "small n": {"n": 6, "rho": 0.3, "refits": 20},
    "the n needed is whole": {"rho": 0.8, "n": 13, "refits": 10},  # in floats it is 25.000000000000007
}

ESTIMATORS = ["ols", "drop", "ridge", "pcr"]
CARDS = [
    "rmse_ols",
    "rmse_drop",
    "rmse_ridge",
    "rmse_pcr",
    "crossover",
    "n_needed",
    "fitted_rmse_on_cloud",
    "fitted_rmse_off_cloud",
]


@dataclass
class Method:
    label: str
    errors: np.ndarray  # estimate minus target, in each refit
    coefficients: np.ndarray  # NaN for a method that makes no predictions
    covered: np.ndarray  # NaN for a method with no interval
    bias_theory: float = nan
    sd_theory: float = nan
    target: str = "β₁"


def expected(settings):
    population = Population.of(settings)
    methods = six_methods(population, settings)
    rows = {key: summaries(method, population) for key, method in methods.items()}
    simulated = {
        "rmse_ols": (rows["ols"]["rmse"], [population.sd_slope]),
        "rmse_drop": (rows["drop"]["rmse"], [population.rmse_without_x2]),
        "rmse_ridge": (rows["ridge"]["rmse"], []),
        "rmse_pcr": (rows["pcr"]["rmse"], []),
        "fitted_rmse_on_cloud": (rows["ols"]["rmse_on_cloud"], [population.sd_fitted(population.sign)]),
        "fitted_rmse_off_cloud": (rows["ols"]["rmse_off_cloud"], [population.sd_fitted(-population.sign)]),
    }
    readouts = {key: value for key, ((value, _), _) in simulated.items()}
    beside = {key: [error, *theory] for key, ((_, error), theory) in simulated.items() if not isnan(error)}
    columns = table(methods, rows)
    X, y = population.dataset(*draws.normals(settings.seed, population.n, refits=1)[0])
    return Expected(
        sentence=sentence(population, {key: rows[key]["rmse"] for key in ESTIMATORS}),
        readouts=readouts | {"n_needed": n_needed(population), "crossover": crossover(population)},
        beside=beside | {"n_needed": [population.n, 0]},
        tables={"remedies": columns, "dataset": dataset_table(X[:, 1:], y)},
        small_print={("remedies", key): under_cells(columns, key) for key in rows["ols"]},
        charts={
            "distributions": distributions(methods, population),
            "crossover": against_rho(population, settings),
            "trace": trace(X, y, population, settings),
        },
        panes={
            "readouts": [cards(*CARDS), paragraph(1, population.sign, 1, -population.sign, style="help")],
            "table": [table_of("remedies", marked_row=5)],
        },
    )


def under_cells(columns, key):
    errors = columns[f"{key}_mc_error"]
    return list(map(known, errors, columns.get(f"{key}_theory", [nan] * len(errors))))


def ridge(X, y, penalty):
    """Least squares with one more row for each slope, which pulls it towards 0."""
    lengths = np.linalg.norm(X - X.mean(axis=0), axis=0)
    pulls = sqrt(penalty) * np.diag(lengths)[1:]
    return np.linalg.lstsq(np.vstack([X, pulls]), [*y, 0, 0])[0]


def first_component(X, y):
    centred = X[:, 1:] - X[:, 1:].mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    weights = np.linalg.svd(centred / lengths, full_matrices=False).Vh[0] / lengths
    slope, intercept = np.polyfit(X[:, 1:] @ weights, y, 1)
    return [intercept, *(slope * weights)]


def coefficients_by_estimator(refits, penalty):
    return {
        "ols": refits.coefficients,
        "drop": np.transpose([[*np.linalg.lstsq(X[:, :2], y)[0], 0] for X, y in refits.datasets]),
        "ridge": np.transpose([ridge(X, y, penalty) for X, y in refits.datasets]),
        "pcr": np.transpose([first_component(X, y) for X, y in refits.datasets]),
    }


def six_methods(population, settings):
    refits = Refits.of(population, settings)
    fitted = coefficients_by_estimator(refits, settings.penalty)

    def biased(label, key, covered, *theory):
        return Method(label, fitted[key][1] - population.beta1, fitted[key], covered, *theory)

    short_covers = Refits.of(population, settings, drop_x2=True).covers([0, 1, 0])
    return {
        "ols": least_squares("Keep both", refits),
        "drop": biased("Drop x₂", "drop", short_covers, population.bias_without_x2, population.sd_without_x2),
        "ridge": biased("Ridge", "ridge", refits.no_values()),
        "pcr": biased("First component", "pcr", refits.no_values()),
        "more_data": more_data(population, settings),
        "stable": other_target(refits),
    }


def least_squares(label, refits):
    population = refits.population
    errors, bias = refits.slopes[0] - population.beta1, 0 if population.identified else nan
    return Method(label, errors, refits.coefficients, refits.covers_beta1(), bias, population.sd_slope)


def more_data(population, settings):
    if not population.identified:
        unknown = np.full((3, settings.refits), nan)
        return Method("More data: no n is enough", unknown[0], unknown, unknown[0])
    n = n_needed(population)
    normals = draws.normals_for_more_data(settings.seed, n, settings.refits)
    return least_squares(f"More data: n = {n:,}", Refits(replace(population, n=n), normals))


def other_target(refits):
    population, sign = refits.population, refits.population.sign
    target = "β₁ + β₂" if sign > 0 else "β₁ − β₂"
    errors = refits.combination(sign) - (population.beta1 + sign * population.beta2)
    covered, theory = refits.covers([0, 1, sign]), (0, population.sd_combination(sign))
    return Method(f"A different target: {target}", errors, refits.coefficients * nan, covered, *theory, target)


def n_needed(population):
    """The first n at which the variance of β̂₁, σ²V/(n − 4), is down to what it is now at ρ = 0."""
    if not population.identified:
        return inf
    vif = 1 / (1 - Fraction(str(population.rho)) ** 2)
    return next(n for n in count(population.n) if vif / (n - 4) <= Fraction(1, population.n - 4))


def crossover(population):
    """The last |ρ| at which keeping both is as good as dropping x₂."""

    def advantage(rho):
        there = replace(population, rho=rho)
        return there.rmse_without_x2 - there.sd_slope

    if population.sigma == 0:
        return 1
    keeping_wins = [rho for rho in np.linspace(0, 0.999, 1000) if advantage(rho) > 0]
    return brentq(advantage, keeping_wins[-1], 1 - 1e-12) if keeping_wins else 0


def sentence(population, rmses):
    if not population.identified:
        return ["not identifiable", "β₁ + β₂" if population.sign > 0 else "β₁ − β₂"]
    if population.sigma == 0:
        return [population.rmse_without_x2]
    names = {"ols": "eeping both", "drop": "ropping x₂", "ridge": "idge", "pcr": "first component"}  # in any case
    least, its_error = min(rmses.values())
    tied = [key for key, (rmse, error) in rmses.items() if rmse <= 1.05 * least or rmse - error <= least + its_error]
    losers = [
        [f"for {name}", rmses[key].value] for key, name in (("drop", "dropping"), ("ols", "keeping")) if key not in tied
    ]
    verdict = "tie as the best" if len(tied) > 1 else "estimates β₁ best"
    return [least, *next(iter(losers), []), *(names[key] for key in tied), verdict]


def summaries(method, population):
    def fitted_rmse(sign):
        return root_mean_square((method.coefficients.T - population.beta) @ [1, 1, sign])

    has_slopes = not np.isnan(method.errors).all()  # without them, nothing is known off the data
    return {
        "bias": mean(method.errors),
        "sd": sd(method.errors),
        "rmse": root_mean_square(method.errors),
        "coverage": mean(method.covered),
        "prediction_error": mean(prediction_errors(population, method.coefficients)),
        "rmse_on_cloud": fitted_rmse(population.sign),
        "rmse_off_cloud": fitted_rmse(-population.sign) if has_slopes else (nan, nan),
    }


def table(methods, rows):
    columns = {
        "method": list(methods),
        "label": [method.label for method in methods.values()],
        "target": [method.target for method in methods.values()],
        "bias_theory": [method.bias_theory for method in methods.values()],
        "sd_theory": [method.sd_theory for method in methods.values()],
        "rmse_theory": [hypot(method.bias_theory, method.sd_theory) for method in methods.values()],
    }
    for key in rows["ols"]:
        columns |= as_columns(key, [row[key] for row in rows.values()])
    return columns


def distributions(methods, population):
    estimates = {key: methods[key].errors + population.beta1 for key in ESTIMATORS}
    below = dict(zip(ESTIMATORS, [*ESTIMATORS[1:], None], strict=True))
    layers = {key: histogram(estimates[key], above=below[key]) for key in ESTIMATORS}

    def note(chart):
        outside = beyond_axes(chart, np.hstack([*estimates.values()])) if population.identified else []
        return widened(chart.x_range, 3) + outside

    return Chart(
        layers | {"truth": upright(population.beta1)},
        alt=[root_mean_square(methods[key].errors).value for key in ESTIMATORS],
        note=note,
    )


def against_rho(population, settings):
    """The axis counts nines: 1 is |ρ| = 0.9, and 2 is 0.99."""

    def at(nines):
        return replace(population, rho=population.sign * (1 - 10.0**-nines))

    @cache
    def rmses(nines):
        fitted = coefficients_by_estimator(Refits.of(at(nines), settings), settings.penalty)
        return {key: root_mean_square(fitted[key][1] - population.beta1) for key in ESTIMATORS}

    layers = {key: curve(lambda nines, key=key: rmses(nines)[key].value) for key in ESTIMATORS} | {
        "bars": error_bars({key: lambda nines, key=key: rmses(nines)[key] for key in ESTIMATORS}),
        "theory": strokes(curve(lambda nines: at(nines).sd_slope), curve(lambda nines: at(nines).rmse_without_x2)),
        "crossover": crossover_mark(population),
        "here": upright(-log10(1 - abs(population.rho))) if population.identified else off_to_the_right,
    }
    alt = [at(0).sd_slope, at(3).sd_slope, at(0).rmse_without_x2, at(3).rmse_without_x2]
    return Chart(layers, alt, labels={"x axis": "ρ" if population.sign > 0 else "−ρ"})


def crossover_mark(population):
    rho = crossover(population)

    def check(x, y, chart):
        assert_close(x, [-log10(1 - rho)])
        # The mark sits on the drawn curve, which is made of straight pieces.
        np.testing.assert_allclose(y, [replace(population, rho=rho).sd_slope], rtol=0.01)

    return check if 0 < rho <= 0.999 else NOTHING


def off_to_the_right(x, y, chart):
    assert (x > chart.x_range[1]).all(), "|ρ| = 1 has no place on an axis of nines"


def trace(X, y, population, settings):
    least, most = 1e-4, 10  # the positive penalties that can be chosen
    layers = {
        "beta1": curve(lambda penalty: ridge(X, y, penalty)[1]),
        "beta2": curve(lambda penalty: ridge(X, y, penalty)[2]),
        "truth": strokes(level(population.beta1), level(population.beta2)),
        "here": upright(max(settings.penalty, least)),
    }
    alt = [ridge(X, y, penalty)[slope] for slope in (1, 2) for penalty in (least, most)]
    return Chart(layers, alt, note=lambda chart: widened(chart.y_range, 3))
