from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from collinearity_lab import InputError, run
from collinearity_lab.core.exact.estimability import Structure
from collinearity_lab.core.exact.gram import ExactColumn, gram
from collinearity_lab.notation.numbers import short
from tests.support.shown import shown


@pytest.mark.parametrize("design", ["duplicate", "sum", "weighted_sum", "dummy_trap", "own"])
def test_walking_leaves_the_fitted_values_exactly_as_they_were(design):
    """The oracle allows for rounding, and here there must be none."""
    start, walked = run("exact", design=design), run("exact", design=design, t=2.5)
    assert walked.readouts["beta1"] != start.readouts["beta1"]
    assert walked.tables["data"] == start.tables["data"]
    assert len({row["fitted"] for row in walked.tables["software"]}) == 1


def test_weights_may_be_separated_by_commas():
    readouts = run("exact", design="sum", weights="0, 1, -1, 0", point="3 4 7").readouts
    assert (readouts["combination"], readouts["prediction"]) == (-3, 35)


@pytest.mark.parametrize(
    "text",
    [
        "a b c y\n0.1 0.2 0.3 1\n0.2 0.5 0.7 2\n1/3 1/3 2/3 2\n1 0 1 5",
        "a;b;c;y\r\n0,1;0,2;0,3;1\r\n\r\n0,2;0,5;0,7;2\r\n1/3;1/3;2/3;2\r\n1;0;1;5\r\n",
        "Y, a, b, c\n1, .1, .2, .3\n2, .2, .5, .7\n2, 1/3, 1/3, 2/3\n5, 1, 0, 1",
    ],
)
def test_a_typed_table_is_taken_as_written(text):
    assert run("exact", design="own", table=text).tables["dependencies"] == [{"equation": "c = a + b"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 2\n3 x", "line 2: 'x'"), ("1 2\n3", "line 2 has 1"), ("1 2\n1 1e999999", "line 2"), ("", "a row")],
)
def test_a_bad_table_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        run("exact", design="own", table=text)


@given(seed=st.integers(0, 10**6), rank=st.integers(1, 4), extra=st.integers(1, 3))
def test_planted_dependencies_are_recovered_at_wild_scales(seed, rank, extra):
    random = np.random.default_rng(seed)
    base = random.integers(-9, 10, (8, rank))
    assume(np.linalg.matrix_rank(base) == rank)
    planted = np.hstack([np.eye(rank, dtype=int), random.integers(-3, 4, (rank, extra))])
    scales = np.array([Fraction(10) ** int(power) for power in random.integers(-30, 30, rank + extra)])
    X = (base @ planted).astype(object) * scales
    structure = Structure.of_gram(gram([ExactColumn.of_fractions(column) for column in X.T]), range(rank + extra))
    assert structure.rank == rank
    assert np.array_equal(structure.estimable_basis(), planted.astype(object) * scales / scales[:rank, None])
    assert not (X @ np.array(structure.null_vectors()).T).any()
    assert all(structure.obstacle(row) is None for row in X)


def test_beside_large_coefficients_the_charts_show_their_changes():
    page = shown("exact", design="own", table="1 1 100000\n2 2 -300000\n3 3 400000\n4 4 7", t=2)
    at_step_0 = shown("exact", **page.settings | {"t": 0}).readouts
    walk, valley = page.charts["walk"], page.charts["valley"]
    assert (valley.labels["x axis"], walk.labels["y axis"]) == ("change in β₁", "change from step 0")
    assert np.ravel(valley.layers["here"]) == pytest.approx(
        [page.readouts[key] - at_step_0[key] for key in ("beta1", "beta2")]
    )
    assert np.ptp(walk.layers["first"][1]) > 0.4 * np.ptp(walk.y_range)


def test_a_large_rss_does_not_flatten_the_coefficients():
    """The tables differ only in their residuals."""
    small, large = (
        shown("exact", design="own", table=f"1 1 {y}\n1 1 -{y}\n2 2 3").charts["walk"] for y in (1, 300_000)
    )
    assert large.y_range == small.y_range
    assert large.note == "RSS is 1.80×10¹¹ at every step, above this plot."


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.6422e11, "1.64×10¹¹"),
        (-2.5e-7, "−2.50×10⁻⁷"),
        (123456.0, "123,456"),
        (100.0, "100"),
        (-1.5, "−1.5"),
        (1 / 3, "0.33333"),
        (-0.0, "0"),
    ],
)
def test_short_numbers_have_real_powers_of_ten(value, text):
    assert short(value) == text
