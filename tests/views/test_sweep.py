import pytest

from collinearity_lab import run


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
