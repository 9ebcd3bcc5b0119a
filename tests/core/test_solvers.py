import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab.core.conditioning import Factor, batch_kappa
from collinearity_lab.core.exact.gram import ExactColumn, gram
from collinearity_lab.core.exact.solution import exact_coefficients
from collinearity_lab.core.solvers import SOLVERS, as_batch, triangularise
from tests.support.oracles import exact_least_squares

every_solver = pytest.mark.parametrize("solver", SOLVERS)
seeds = st.integers(0, 10**6)


@every_solver
@pytest.mark.parametrize("dtype", ["float64", "float32"])
@given(seed=seeds, columns=st.integers(1, 5))
def test_agrees_with_exact_arithmetic_within_epsilon_kappa_squared(solver, dtype, seed, columns):
    random = np.random.default_rng(seed)
    X, y = random.normal(size=(12, columns)).astype(dtype), random.normal(size=12).astype(dtype)
    fits = SOLVERS[solver].fit(as_batch(X, y))
    exact = np.array(exact_least_squares(X, y), float)
    tolerance = float(20 * np.finfo(dtype).eps * np.linalg.cond(X) ** 2)
    assert fits.coefficients.dtype == dtype
    assert fits.coefficients[:, 0] == pytest.approx(exact, abs=tolerance * max(1, np.linalg.norm(exact)))
    assert fits.rss[0] == pytest.approx(np.sum((y - X @ exact) ** 2), rel=tolerance)


@every_solver
def test_a_singular_dataset_fails_alone(solver):
    batch = np.random.default_rng(1).normal(size=(4, 3, 30))
    batch[2, 1] = batch[1, 1]
    fits = SOLVERS[solver].fit(batch)
    assert fits.failed.tolist() == [False, True, False]
    assert np.isnan(fits.coefficients).sum(axis=0).tolist() == [0, 3, 0]


@given(seed=seeds, rows=st.sampled_from([4, 9, 130]))
def test_the_rational_solution_is_exact_at_wild_scales(seed, rows):
    random = np.random.default_rng(seed)
    columns = random.normal(size=(4, rows)) * 10.0 ** random.integers(-40, 40, (4, 1))
    assert exact_coefficients(columns) == exact_least_squares(columns[:-1].T, columns[-1])


def test_the_gram_matrix_is_exact_at_the_most_rows_and_the_largest_limbs():
    wholes = np.full(100_000, 2.0**53 - 1)
    products = gram([ExactColumn(wholes), ExactColumn(-wholes, power=3)])
    assert products[0, 0] == 100_000 * (2**53 - 1) ** 2
    assert products[0, 1] == -100_000 * (2**53 - 1) ** 4


@given(seed=seeds)
def test_condition_numbers_agree_with_lapack(seed):
    random = np.random.default_rng(seed)
    batch = random.normal(size=(3, 5, 8)) * 10.0 ** random.integers(-2, 3, (3, 1, 1))
    expected = np.linalg.cond(batch.transpose(1, 2, 0))
    assert Factor.of_columns(batch[:, 0]).kappa == pytest.approx(expected[0], rel=1e-9)
    assert batch_kappa(triangularise(batch)) == pytest.approx(expected, rel=1e-7)
