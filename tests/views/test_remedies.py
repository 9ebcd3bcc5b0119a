import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from collinearity_lab import run, simulate
from collinearity_lab.core import pair_theory, theory
from collinearity_lab.core.sampling import simulate_any_size
from collinearity_lab.views import find_view
from collinearity_lab.views.remedies.methods import try_methods


def test_the_short_model_s_interval_is_that_of_statsmodels():
    settings = {"rho": 0.5, "true_beta2": -0.5, "refits": 60}
    datasets = map(simulate(**settings).dataset, range(60))
    intervals = [sm.OLS(y, X[:, :2]).fit().conf_int()[1] for X, y in datasets]
    covered = try_methods(simulate(**settings), penalty=0)["drop"].covered
    assert covered.tolist() == [low <= 1.5 <= high for low, high in intervals]
    assert 0 < covered.mean() < 1


@pytest.mark.parametrize("rho", [-0.99, 0.5, 0.999])
def test_closed_forms_agree_within_monte_carlo_error(rho):
    rows = {row["method"]: row for row in run("remedies", rho=rho, n=30, refits=5000).tables["remedies"]}
    for method in ("ols", "drop", "more_data", "stable"):
        for key in ("bias", "sd", "rmse"):
            row = rows[method]
            assert row[key] == pytest.approx(row[f"{key}_theory"], abs=4 * row[f"{key}_mc_error"])
    assert rows["more_data"]["sd_theory"] == pytest.approx(1.5 / 26**0.5, rel=0.02)


def test_four_rows_have_the_law_of_n_rows():
    real = simulate(rho=0.9, n=8, refits=10_000)
    stand_in = simulate_any_size(real.population, 8, 10_000, seed=1)
    for first, second in zip(
        [*real.coefficients.T, real.residual_se], [*stand_in.coefficients.T, stand_in.residual_se], strict=True
    ):
        assert stats.ks_2samp(first, second).pvalue > 0.001


@pytest.mark.parametrize(
    ("sigma", "beta2", "n"), [(1.5, -1, 120), (0.2, 3, 8), (5, 1, 200), (1.5, 0.05, 120), (3, 0, 5)]
)
def test_dropping_wins_above_the_crossover_and_not_just_below(sigma, beta2, n):
    def at(rho):
        return simulate(rho=rho, sigma=sigma, true_beta2=beta2, n=5, refits=10).population

    def dropping_wins(rho):
        population = at(rho)
        return pair_theory.rmse_without_x2(population, n) < theory.sd_slope(population, n)

    crossover = pair_theory.crossover(at(0), n)
    assert all(map(dropping_wins, np.linspace(crossover, 1, 50)[1:-1]))
    assert crossover == 0 or not dropping_wins(crossover - 1e-6)


@pytest.mark.parametrize(
    ("scenario", "start"),
    [
        ("ridge-wins", "The first component estimates β₁ best"),
        ("drop-wins", "Dropping x₂ estimates β₁ best"),
        ("keep-both", "Keeping both and ridge tie"),
    ],
)
def test_the_sentence_names_the_winner_of_each_preset(scenario, start):
    assert run(scenario).sentence.startswith(start)


def test_ridge_is_named_when_it_wins():
    assert run("remedies", rho=0.99, penalty=0.006, refits=2000).sentence.startswith("Ridge estimates")


def test_a_small_gap_is_a_tie_however_many_refits_measure_it():
    """In theory the RMSEs are 0.987 and 1.000."""
    sentence = run("remedies", rho=0.99, penalty=10, refits=10_000).sentence
    assert "keeping both" in sentence.lower().partition(" tie ")[0]
    assert "dropping x₂" in sentence.lower().partition(" tie ")[0]


@pytest.mark.parametrize(
    ("settings", "text"),
    [({}, "0.990"), ({"sigma": 0}, "never"), ({"true_beta2": 0}, "always"), ({"sigma": 0.1, "n": 1000}, "1−5.0×10⁻⁶")],
)
def test_the_crossover_is_never_rounded_to_1(settings, text):
    view = find_view("remedies")
    readouts = view.scene(view.settings(refits=10, **settings)).readouts
    assert [readout.text for readout in readouts if readout.key == "crossover"] == [text]


def test_no_more_rows_are_asked_for_than_suffice():
    assert run("remedies", rho=0.8, n=40, refits=10).readouts["n_needed"] == 104
