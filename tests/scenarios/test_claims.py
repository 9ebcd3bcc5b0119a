"""What each built-in scenario, lesson step and question says, held against its computed numbers."""

import math

import pytest
from pytest import approx  # noqa: PT013

from collinearity_lab.scenarios import library
from collinearity_lab.scenarios.reader import view_questions
from collinearity_lab.views import all_views
from tests.support.results import rows_by, values

BUILTIN = library.load()


class Run:
    """A scenario's readouts as attributes."""

    def __init__(self, view, settings):
        self.view, self.settings = view, settings
        self.result = view.run(settings)[1]
        vars(self).update(values(self.result))

    def but(self, **changes):
        return Run(self.view, {**self.settings, **changes})

    def method(self, key):
        return rows_by(self.result, "remedies", "method")[key]

    def at(self, rho):
        return rows_by(self.result, "sweep", "rho")[rho]

    def widening(self):
        return self.sd_beta1 / self.but(rho=0).sd_beta1

    def is_centred(self):
        return abs(self.mean_beta1 - 1.5) < 2.5 * self.mean_beta1_mc_error


def about(value):
    return approx(value, rel=0.12)


def severe(run):
    return run.vif == about(50) and run.widening() == about(7) and run.wrong_sign == approx(1 / 6, abs=0.04)


def sum_is_steady(run):
    return (run.sd_beta1, run.sd_sum, run.sd_difference) == about((1, 0.14, 2))


def difference_is_steady(run):
    return (run.sd_difference, run.sd_sum) == about((0.14, 2))


def rows_restore_precision(run):
    return (run.vif, run.sd_beta1) == about((50, 0.14))


def only_the_sum_is_left(run):
    return math.isnan(run.beta1) and (run.sd_sum, run.residual_se) == about((0.14, 1.5)) and run.r_squared > 0


def keeping_wins(run):
    return (run.rmse_ols, run.rmse_drop, run.method("drop")["sd"]) == about(
        (0.45, 0.96, 0.14)
    ) and run.crossover == approx(0.99, abs=0.001)


def holds_zero(run):
    return sum(low < 0 < high for low, high in run.result.diagnosis.intervals.values())


SCENARIOS = {
    "independent": lambda run: run.vif == 1 and run.sd_sum == about(run.sd_difference),
    "mild": lambda run: run.vif**0.5 == approx(1.15, abs=0.01) and run.widening() == about(1.15),
    "severe": severe,
    "near-singular": lambda run: (run.sd_beta1, run.sd_sum) == about((100, 0.14)),
    "negative": difference_is_steady,
    "more-data": rows_restore_precision,
    "small-noisy": lambda run: run.vif == about(1.1) and run.sd_beta1 > run.but(rho=0.99, n=120, sigma=1.5).sd_beta1,
    "normal-breakdown": lambda run: run.failed_refits and run.sd_beta1 > 0.05 and run.but(solver="qr").sd_beta1 < 1e-6,
    "exact-collinearity": only_the_sum_is_left,
    "error-correlation": lambda run: (
        (run.at(0.99)["error_covariance"], run.at(0.5)["error_correlation"]) == about((-2.1, -0.5))
    ),
    "same-sign": lambda run: (
        run.at(0.9)["r_squared"] > run.at(0)["r_squared"]
        and run.at(0.9)["residual_se"] == approx(run.at(0)["residual_se"])
    ),
    "round-bowl": lambda run: max(run.result.main.shares) < 0.5,
    "long-valley": lambda run: run.result.main.shares[-1] > 0.95 and run.kappa**2 > 100,
    "side-by-side": lambda run: run.mse_simulated > 100 * run.mse_simulated_independent,
    "hidden-dependency": lambda run: run.largest_correlation < 0.75 and 1000 < run.vif < 10_000,
    "units-and-origin": lambda run: run.kappa > 1000 and run.vif < 1.05,
    "keep-both": lambda run: keeping_wins(run) and run.method("drop")["coverage"] < 0.02,
    "drop-wins": lambda run: run.rmse_drop / run.rmse_ols == about(1 / 3) and run.method("drop")["bias"] == about(-1),
    "ridge-wins": lambda run: all(
        abs(run.method(key)["bias"]) < 0.1 and run.method(key)["rmse"] < min(run.rmse_ols, run.rmse_drop)
        for key in ("ridge", "pcr")
    ),
    # Rounding errors differ between machines, so only their order of magnitude is held.
    "twelve-nines": lambda run: (run.digits_normal, run.digits_qr) == approx((4, 11), abs=1.7),
    "single-precision": lambda run: not run.digits_normal > 1 and run.digits_qr == approx(4, abs=1.7),
    "worst-nudge": lambda run: 1e-4 < run.moved_beta < 1e-3 and run.moved_fitted == approx(1e-6),
    "duplicate-column": lambda run: (run.beta0, run.beta1, run.beta2, run.combination) == (2, 1.5, 1.5, 3),
    "sum-of-columns": lambda run: (len(run.result.analysis.y), run.columns, run.rank) == (5, 4, 3),
    "dummy-trap": lambda run: run.combination == 3 and math.isnan(run.but(weights="0 1 0").combination),
    "far-point": lambda run: run.slope_plain < 0 < run.slope_with_indicator == approx(run.slope_without_row),
    "central-point": lambda run: run.slope_plain == approx(run.slope_without_row, abs=0.03),
    "longley": lambda run: run.r_squared > 0.99 and holds_zero(run) == 3,
    "interest-rates": lambda run: min(run.result.diagnosis.vif[name] for name in ("tbilrate", "infl", "realint")) > 190,
    "penguins": lambda run: max(vif := run.result.diagnosis.vif, key=vif.get) == "species",
    "polynomial-in-year": lambda run: run.rank == 4 and not run.digits_normal > 1,
}

LESSONS = {
    "quick-tour": [
        lambda run: run.vif == 1 and run.is_centred(),
        severe,
        lambda run: run.is_centred() and run.coverage == approx(0.95, abs=0.015),
        lambda run: sum_is_steady(run) and difference_is_steady(run.but(rho=-0.99)),
        rows_restore_precision,
    ],
    "full-class": [
        lambda run: run.beta2 == approx(0.32, abs=0.005) and run.wrong_sign == approx(1 / 6, abs=0.04),
        lambda run: run.is_centred() and run.widening() == about(7),
        sum_is_steady,
        difference_is_steady,
        lambda run: (
            [run.at(rho)[key] for rho in (0, 0.99) for key in ("r_squared", "prediction_error")]
            == approx([0.59, 2.31, 0.11, 2.31], abs=0.02)
        ),
        lambda run: (run.fitted_rmse_on_cloud, run.fitted_rmse_off_cloud) == about((0.2, 2)),
        keeping_wins,
        lambda run: run.sampling_error == about(100) and max(run.result.rounding_errors.values()) < 1e-4,
        only_the_sum_is_left,
        lambda run: (run.sd_beta1, run.but(rho=0.3, n=15, refits=2000).sd_beta1) == about((0.14, 0.47)),
    ],
}

PREDICTIONS = {
    "sampling": lambda run: run.is_centred() and run.widening() == about(22),
    "sweep": SCENARIOS["same-sign"],
    "spectrum": lambda run: run.vif == approx(100, rel=0.3) and run.largest_correlation < 0.78,
    "remedies": lambda run: (
        (run.rmse_ols, run.rmse_drop, run.method("drop")["bias_theory"]) == about((0.32, 0.17, -0.09))
    ),
    "precision": lambda run: (
        run.digits_normal == approx(12.5, abs=2) and (run.kappa, run.sampling_error) == about((45, 3))
    ),
    "exact": lambda run: (run.beta1, run.beta2, run.rss) == (4.5, -1.5, 0),
    "indicator": lambda run: (
        run.intercept_with_indicator + 2 * run.slope_with_indicator + run.indicator_coefficient == approx(15)
    ),
    "data": lambda run: (run.r_squared, run.but(predictors=None).r_squared) == approx((0.9949, 0.9955), abs=5e-5),
}


@pytest.mark.parametrize("name", BUILTIN.scenarios)
def test_scenario(name):
    scenario = BUILTIN.scenarios[name]
    run = Run(scenario.view, scenario.settings)
    assert SCENARIOS[name](run), values(run.result)


@pytest.mark.parametrize(("name", "minutes"), [("quick-tour", 20), ("full-class", 50)])
def test_lesson(name, minutes):
    lesson = BUILTIN.lessons[name]
    assert lesson.minutes == minutes
    for step, claim in zip(lesson.steps, LESSONS[name], strict=True):
        run = Run(step.view, step.settings)
        assert claim(run), (step.title, values(run.result))


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_prediction(view):
    questions = view_questions(view)
    run = Run(view, questions["predict"].then)
    assert PREDICTIONS[view.name](run), values(run.result)
    assert all(sum(answer.correct for answer in question.answers) == 1 for question in questions.values())
