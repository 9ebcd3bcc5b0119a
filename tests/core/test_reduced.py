"""A dataset's triangle against all its rows."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab import run
from collinearity_lab.core import reduced, sampling
from collinearity_lab.core.designs import Correlated
from collinearity_lab.core.solvers import SOLVERS
from collinearity_lab.views import find_view

rhos = st.floats(-1, 1) | st.sampled_from([-1, 1, *(1 - 10.0**-nines for nines in range(2, 16))])
sigmas = st.sampled_from([0, 1e-12, 1e-6, 1e-3, 1.5, 10])


@given(
    rhos,
    sigmas,
    st.floats(-10, 10),
    st.sampled_from([5, 6, 40, 900]),
    st.sampled_from(list(SOLVERS)),
    st.integers(0, 99),
)
def test_the_errors_are_those_of_the_solver_on_all_the_rows(rho, sigma, slope, n, solver, seed):
    population = Correlated(rho, sigma, (slope, -1.0))
    [on_rows] = sampling.simulate([population], n, 40, solver, seed)
    quick = reduced.reduce(seed, n, 40, population.streams).simulate([population], solver)
    assert np.array_equal(quick.fits.failed, on_rows.fits.failed)
    for weights in ((1, 0), (1, 1), (1, -1)):
        expected = on_rows.errors(*weights)
        np.testing.assert_allclose(quick.errors(*weights), expected, atol=1e-6 * np.nan_to_num(abs(expected)).max())
    np.testing.assert_allclose(quick.residual_se, on_rows.residual_se, rtol=1e-6)


def test_the_triangle_s_fit_is_lapack_s():
    population = Correlated(0.9, 2, (1.5, -1.0))
    quick = reduced.reduce(3, 50, 10, 3).simulate([population], "qr")
    assert not reduced.could_show_rounding(population, 50, "qr")
    assert quick.coefficients[7] == pytest.approx(np.linalg.lstsq(*quick.dataset(7))[0], rel=1e-12)


@pytest.mark.parametrize(
    ("view", "change"),
    [("sweep", {"rho": 0.33}), ("sweep", {"sigma": 0}), ("remedies", {"rho": -0.6}), ("remedies", {"penalty": 3})],
)
def test_building_on_an_earlier_result_changes_nothing(view, change):
    view, first = find_view(view), find_view(view).settings(n=30, refits=20)
    result = view.result(first.replace(**change), {first: view.result(first, {})})
    readouts = {item.key: float(item.value) for item in view.pipeline.scene(result, None).readouts}
    assert readouts == pytest.approx(run(view.name, n=30, refits=20, **change).readouts, nan_ok=True, rel=0, abs=0)
