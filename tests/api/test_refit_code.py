"""The lines of Python that come with "this dataset" give the lab's own numbers from the downloaded file."""

import pytest

from collinearity_lab import run, simulate
from collinearity_lab.views import all_views


@pytest.fixture
def refit(command, tmp_path, monkeypatch):
    """Downloads the dataset and runs the lines as they are. Returns the lab's result and the fit that they print."""
    monkeypatch.chdir(tmp_path)

    def refit(view, **settings):
        assignments = [f"--set={name}={value}" for name, value in settings.items()]
        command("run", view, *assignments, "--csv", "--table", "dataset", "-o", "dataset.csv")
        assert (tmp_path / "dataset.csv").read_bytes().startswith(b"\xef\xbb\xbf")
        result, printed = run(view, **settings), []
        exec(result.refit_code["Python"], {"print": printed.append})
        [summary] = printed
        assert "OLS Regression Results" in str(summary)
        # A summary holds only rounded numbers, so the same lines run again without it.
        exec(result.refit_code["Python"].replace(".summary()", ""), {"print": printed.append})
        return result, printed[-1]

    return refit


def test_the_views_below_are_all_that_have_such_lines():
    results = [run(view) for view in all_views()]
    assert {result.view for result in results if result.refit_code} == {
        "plane",
        "sampling",
        "spectrum",
        "remedies",
        "precision",
    }
    assert all(bool(result.refit_code) == ("dataset" in result.tables) for result in results)


def close(expected):
    return pytest.approx(expected, rel=1e-9)


def test_plane(refit):
    result, fit = refit("plane", refit=7, lift=4)
    assert [result.readouts["beta1"], result.readouts["slope_partialled"]] == close([fit.params["x1"]] * 2)


def test_sampling(refit):
    result, fit = refit("sampling", rho=-0.8, n=40, seed=5, refit=3)
    expected = {
        "beta1": fit.params["x1"],
        "beta2": fit.params["x2"],
        "r_squared": fit.rsquared,
        "residual_se": fit.scale**0.5,
        "kappa": fit.condition_number,
    }
    assert {key: result.readouts[key] for key in expected} == close(expected)


@pytest.mark.parametrize("design", ["rho", "pair", "triple"])
def test_spectrum(refit, design):
    result, fit = refit("spectrum", design=design, seed=5)
    first = result.tables["refits"][0]
    assert result.readouts["kappa"] == close(fit.condition_number)
    assert [first["beta1"], first["beta2"]] == close([fit.params["x1"], fit.params["x2"]])


def test_remedies_whose_readouts_are_about_all_refits_hands_out_the_first(refit):
    _, fit = refit("remedies", rho=0.9, n=40)
    assert fit.params.tolist() == close(simulate(rho=0.9, n=40).coefficients[0].tolist())


@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_precision(refit, dtype):
    result, fit = refit("precision", dtype=dtype)
    qr = result.tables["solvers"][0]
    assert result.readouts["kappa"] == close(fit.condition_number)
    assert abs(qr["beta1"] - fit.params["x1"]) == pytest.approx(qr["rounding_error"], abs=1e-12)
