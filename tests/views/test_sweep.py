from dataclasses import replace

import pytest

from collinearity_lab import run, simulate
from collinearity_lab.progress import unwatched
from collinearity_lab.views.sweep.compute import compute
from collinearity_lab.views.sweep.scene import scene
from collinearity_lab.views.sweep.settings import SweepSettings
from tests.oracles.checks.texts import check_text


@pytest.mark.parametrize(
    ("rho", "correlation", "covariance"), [(0.5, -0.517, -0.0286), (0.95, -0.952, -0.409), (0.99, -0.990, -2.09)]
)
def test_the_sweep_agrees_with_a_published_simulation(rho, correlation, covariance):
    [row] = [row for row in run("sweep", sigma=2, n=100, refits=1000).tables["sweep"] if row["rho"] == rho]
    for key, published in (("error_correlation", correlation), ("error_covariance", covariance)):
        error = row[f"{key}_mc_error"]
        assert row[key] == pytest.approx(published, abs=3 * 2**0.5 * error)  # both runs have this error
        assert row[key] == pytest.approx(row[f"{key}_theory"], abs=3 * error)


def test_a_p_value_that_underflows_is_a_bound():
    result = run("sweep", refits=2000, n=20)
    last = result.tables["sweep"][-1]
    assert (last["p_value"], last["p_value_is_bound"]) == (1e-300, True)
    assert "< 1×10⁻³⁰⁰" in str(result).splitlines()[-1]


def test_failed_refits_are_counted_and_said():
    settings = {"rho": 1 - 1e-15, "n": 5, "solver": "normal"}
    result, failed = run("sweep", **settings), simulate(**settings).failed_refits
    assert result.readouts["failed_refits"] == failed > 0
    check_text(result.sentence, ["broke down", failed, 200])


def test_each_plot_counts_the_failed_refits_that_it_leaves_out():
    """No built-in solver fails on the grid, so the counts are planted."""
    result = compute(SweepSettings(refits=10), unwatched)
    grid = replace(result.grid, failed_refits=result.grid.failed_refits | {0.95: 2, 0.99: 3})
    notes = {chart.name: drawing.note for chart, drawing in scene(replace(result, grid=grid), None).drawings.items()}
    assert all("5 failed refits" in notes[name] for name in ("spread", "inflation", "centre", "fit", "noise"))
    assert "2 failed refits" in notes["cloud4"]
    assert "failed" not in notes["cloud3"]


def test_without_noise_the_sentence_gives_the_spread_that_rounding_causes():
    result = run("sweep", rho=1 - 1e-13, sigma=0, solver="normal")
    assert result.readouts["sd_beta1"] > 1e-4
    check_text(result.sentence, ["rounding error", result.readouts["sd_beta1"]])
