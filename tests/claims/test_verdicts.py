"""What the texts say without a figure: which answer is right, which method wins, what stays put."""

import math

import pytest
from pytest import approx  # noqa: PT013

from tests.claims.lab import Lab, digits
from tests.claims.texts import LABS, TABLES

QUESTIONS = {name: table.get("question", table) for name, table in TABLES.items()}
QUESTIONS = {name: question for name, question in QUESTIONS.items() if "answer" in question}

# A word or two of each correct answer. The tests below, and the figures in its feedback, say why it is correct.
CORRECT = {
    "quick-tour 2": "flap",
    "quick-tour 3": "on the fence",
    "quick-tour 4": "7 times",
    "quick-tour 5": "At the true",
    "quick-tour 6": "0.14",
    "quick-tour 7": "VIF stays",
    "full-class 1": "Yes",
    "full-class 2": "wider",
    "full-class 3": "0.14",
    "full-class 4": "difference",
    "full-class 5": "the same",
    "full-class 6": "(1, 1)",
    "full-class 7": "Not at this",
    "full-class 8": "none",
    "full-class 9": "β₁ + β₂",
    "full-class 10": "A, ",
    "plane predict": "as much",
    "sampling predict": "6,000",
    "sweep predict": "rises",
    "spectrum predict": "no limit",
    "remedies predict": "Yes",
    "precision predict": "About as many",
    "indicator predict": "hardly tilts",
    "data predict": "hardly moves",
    "exact predict": "Yes",
    "exact check 1": "β₁ + β₂",
    "exact check 2": "β₁ + 2β₃",
    "exact check 3": "Xv = 0",
    "exact check 4": "No",
    "exact check 5": "sum",
}


def labs(*names):
    return pytest.mark.parametrize("lab", [LABS[name] for name in names], ids=names)


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_one_answer_marked_correct_is_the_right_one(name):
    (answer,) = (answer["text"] for answer in QUESTIONS[name]["answer"] if answer.get("correct"))
    assert CORRECT[name] in answer


@pytest.mark.parametrize(("name", "minutes"), [("quick-tour", 20), ("full-class", 50)])
def test_a_lesson_fills_its_time_and_keeps_to_the_model_that_it_states(name, minutes):
    steps = TABLES[name]["step"]
    assert sum(step["minutes"] for step in steps) == minutes
    assert not any(step["settings"].keys() & {"sigma", "true_beta1", "true_beta2"} for step in steps)


@labs("quick-tour 5", "full-class 2")
def test_the_mean_stays_at_the_truth(lab):
    assert abs(lab.mean_beta1 - lab.setting("true_beta1")) < 2 * lab.mean_beta1_mc_error


@labs("independent")
def test_independent_predictors_give_a_round_cloud(lab):
    assert lab.vif == 1
    assert lab.sd_sum == approx(lab.sd_difference, rel=0.12)


@labs("severe", "quick-tour 4", "full-class 1")
def test_the_refits_on_the_page_often_have_the_wrong_sign(lab):
    assert lab.wrong_sign == approx(1 / 6, abs=0.04)


@pytest.mark.parametrize("lab", [LABS["negative"], LABS["quick-tour 6"].but(rho=-0.99)])
def test_with_negative_rho_the_sum_and_the_difference_change_places(lab):
    mirror = lab.but(rho=-lab.setting("rho"))
    assert lab.theory("sd_difference") == mirror.theory("sd_sum")
    assert lab.theory("sd_sum") == mirror.theory("sd_difference") > 10 * lab.theory("sd_difference")


def test_more_rows_restore_the_precision():
    assert LABS["more-data"].sd_beta1 == approx(LABS["independent"].sd_beta1, rel=0.12)


def test_a_small_noisy_study_is_worse_than_a_collinear_one():
    assert LABS["small-noisy"].sd_beta1 > LABS["severe"].sd_beta1


def test_the_normal_equations_break_down_where_qr_does_not():
    lab = LABS["normal-breakdown"]
    assert lab.failed_refits > 0
    assert lab.sd_beta1 > 0.05
    assert lab.but(solver="qr").sd_beta1 < 1e-6


@labs("exact-collinearity", "full-class 9")
def test_at_rho_1_only_the_sum_and_the_fit_are_left(lab):
    assert math.isnan(lab.beta1)
    assert lab.theory("sd_sum") == approx(LABS["severe"].theory("sd_sum"), rel=0.01)
    assert lab.residual_se == approx(lab.setting("sigma"), rel=0.12)
    assert lab.r_squared > 0


def test_the_errors_have_correlation_minus_rho():
    for row in LABS["error-correlation"].table("sweep"):
        assert row["error_correlation"] == approx(-row["rho"], abs=3 * row["error_correlation_mc_error"])


@labs("same-sign", "sweep predict")
def test_with_slopes_of_one_sign_r_squared_rises_and_residual_se_stays(lab):
    before, after = lab.row("sweep", rho=0), lab.row("sweep", rho=0.9)
    assert after["r_squared"] > before["r_squared"]
    assert after["residual_se"] == approx(before["residual_se"])


def test_r_squared_falls_as_in_theory_while_the_prediction_error_stays():
    lab = LABS["full-class 5"]
    for row in lab.row("sweep", rho=0), lab.row("sweep", rho=lab.setting("rho")):
        assert row["r_squared"] == approx(row["r_squared_theory"], abs=0.02)
        assert row["prediction_error"] == approx(lab.theory("prediction_error"), abs=0.02)


def test_many_refits_make_a_harmless_correlation_significant():
    assert Lab("sweep", {"refits": 10_000}).row("sweep", rho=0.1)["p_value"] < 1e-10


@labs("keep-both", "full-class 7")
def test_dropping_steadies_the_slope_but_loses_and_its_interval_misses(lab):
    assert lab.method("drop")["sd"] == approx(LABS["independent"].theory("sd_beta1"), rel=0.12)
    assert lab.rmse_ols < lab.rmse_drop
    assert lab.method("drop")["coverage"] < 0.02


def test_dropping_can_win_while_centred_on_the_wrong_value():
    lab = LABS["drop-wins"]
    assert lab.rmse_drop < lab.rmse_ols
    assert lab.method("drop")["bias"] == approx(lab.setting("true_beta2"), rel=0.12)


@pytest.mark.parametrize("method", ["ridge", "pcr"])
def test_with_like_slopes_shrinking_beats_keeping_and_dropping(method):
    lab = LABS["ridge-wins"]
    assert abs(lab.method(method)["bias"]) < 0.1
    assert lab.method(method)["rmse"] < min(lab.rmse_ols, lab.rmse_drop)


@labs("twelve-nines", "precision predict", "full-class 8")
def test_sampling_error_dwarfs_rounding_error(lab):
    assert lab.sampling_error > 100 * max(lab.column("solvers", "rounding_error"))


def test_more_rows_bring_back_no_digits():
    lab = LABS["precision predict"]
    assert digits(lab, "normal").value == approx(digits(lab.but(n=120), "normal").value, abs=1)
    assert 8 < lab.digits_normal < 12


@labs("single-precision", "polynomial-in-year")
def test_the_normal_equations_keep_no_digit(lab):
    assert not lab.digits_normal > 1  # NaN, for a breakdown, counts too


def test_the_polynomial_has_full_rank():
    lab = LABS["polynomial-in-year"]
    assert lab.rank == lab.setting("degree") + 1


def test_the_worst_nudge_moves_the_fitted_values_no_more_than_y():
    lab = LABS["worst-nudge"]
    assert lab.moved_fitted == approx(lab.setting("nudge"))


def test_only_a_point_that_obeys_the_dependency_has_a_prediction():
    lab = LABS["exact predict"]
    assert lab.rank < lab.columns
    assert not math.isnan(lab.prediction)
    assert math.isnan(lab.but(point="10 20 31").prediction)


def test_in_the_dummy_trap_no_group_has_a_coefficient_of_its_own():
    assert math.isnan(LABS["dummy-trap"].but(weights="0 1 0").combination)
    assert math.isnan(LABS["dummy-trap"].but(weights="0 0 1").combination)


def test_a_far_point_turns_the_slope_unless_it_has_its_own_column():
    lab = LABS["far-point"]
    assert lab.slope_plain < 0 < lab.slope_with_indicator == approx(lab.slope_without_row)


@labs("central-point", "indicator predict")
def test_a_central_point_hardly_tilts_the_fit(lab):
    assert lab.slope_plain == approx(lab.slope_without_row, abs=0.03)


def test_with_like_slopes_the_first_component_does_better_than_ridge():
    assert LABS["ridge-wins"].rmse_pcr < LABS["ridge-wins"].rmse_ridge


def test_species_has_the_largest_vif():
    assert max(LABS["penguins"].table("vif"), key=lambda row: row["vif"])["name"] == "species"


@labs("quick-tour 2", "quick-tour 3", "see-saw")
def test_the_planes_agree_on_the_fence_as_well_as_ever_and_fan_out_off_it(lab):
    uncorrelated = lab.but(rho=0)
    assert lab.sd_prediction < uncorrelated.sd_prediction
    assert lab.but(case_x2=-1).sd_prediction > 7 * uncorrelated.but(case_x2=-1).sd_prediction


def test_the_true_slopes_do_not_change_the_wobble():
    assert LABS["plane predict"].sd_beta1 == approx(Lab("plane", {}).sd_beta1)


@labs("one-row")
def test_one_row_tips_the_plane_across_the_fence_only_and_hardly_at_rho_0(lab):
    def change(lab, key):
        return abs(getattr(lab, key) - getattr(lab.but(lift=0), key))

    assert change(lab, "stable") < 0.05
    assert change(lab, "beta1") > 6 * change(lab.but(rho=0), "beta1")
