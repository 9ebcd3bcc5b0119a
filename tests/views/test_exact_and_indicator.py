from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st

from collinearity_lab import InputError
from collinearity_lab.core import reference
from collinearity_lab.core.exact.estimability import Structure
from tests.support.results import readouts, result_of, rows_by, values


@pytest.mark.parametrize(
    ("design", "rank", "columns", "equation", "estimable"),
    [
        ("duplicate", 2, 3, "x₂ = x₁", {"β₀": 2, "β₁ + β₂": 3}),
        ("sum", 3, 4, "x₃ = x₁ + x₂", {"β₀": 2, "β₁ + β₃": 3, "β₂ + β₃": 6}),
        ("dummy_trap", 2, 3, "control = 1 − treated", {"β₀ + β₂": 4, "β₁ − β₂": 3}),
    ],
)
def test_the_examples(design, rank, columns, equation, estimable):
    result = result_of("exact", design=design)
    assert (values(result)["rank"], values(result)["columns"]) == (rank, columns)
    assert result.analysis.dependencies == [equation]
    assert dict(result.analysis.estimable) == estimable


@pytest.mark.parametrize("design", ["duplicate", "sum", "weighted_sum", "dummy_trap", "own"])
def test_every_solution_has_the_fitted_values_of_the_pseudoinverse(design):
    result = result_of("exact", design=design, t=2.5)
    analysis = result.analysis
    X, y = np.array(analysis.X, float), np.array(analysis.y, float)
    assert np.array(analysis.shortest, float) == pytest.approx(np.linalg.pinv(X) @ y)
    assert result.coefficients != analysis.shortest
    assert analysis.fitted(result.coefficients) == analysis.fitted(analysis.shortest)
    assert len({row["fitted"] for row in analysis.printouts.rows}) == 1


def test_software_splits_or_drops():
    rows = rows_by(result_of("exact"), "software", "approach")
    slopes = {approach: (row["beta1"], row["beta2"]) for approach, row in rows.items()}
    assert slopes == {"Minimum norm": (1.5, 1.5), "Drop x₂": (3, None), "Drop x₁": (None, 3)}


def test_weights_and_points_are_judged():
    good = readouts("exact", design="sum", weights="0, 1, -1, 0", point="3 4 7")
    bad = readouts("exact", design="sum", weights="0 1 1 1", point="3 4 8")
    assert (good["combination"], good["prediction"]) == (-3, 35)
    assert np.isnan([bad["combination"], bad["prediction"]]).all()
    assert result_of("exact", weights="1 2").weights_verdict.headline == "Give 3 weights."


@pytest.mark.parametrize(
    "text",
    [
        "a b c y\n0.1 0.2 0.3 1\n0.2 0.5 0.7 2\n1/3 1/3 2/3 2\n1 0 1 5",
        "a;b;c;y\r\n0,1;0,2;0,3;1\r\n\r\n0,2;0,5;0,7;2\r\n1/3;1/3;2/3;2\r\n1;0;1;5\r\n",
        "Y, a, b, c\n1, .1, .2, .3\n2, .2, .5, .7\n2, 1/3, 1/3, 2/3\n5, 1, 0, 1",
    ],
)
def test_a_typed_table_is_taken_as_written(text):
    assert result_of("exact", design="own", table=text).analysis.dependencies == ["c = a + b"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 2\n3 x", "line 2: 'x'"), ("1 2\n3", "line 2 has 1"), ("1 2\n1 1e999999", "line 2"), ("", "a row")],
)
def test_a_bad_table_names_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        result_of("exact", design="own", table=text)


@given(seed=st.integers(0, 10**6), rank=st.integers(1, 4), extra=st.integers(1, 3))
def test_planted_dependencies_are_recovered_at_wild_scales(seed, rank, extra):
    random = np.random.default_rng(seed)
    base = random.integers(-9, 10, (8, rank))
    assume(np.linalg.matrix_rank(base) == rank)
    planted = np.hstack([np.eye(rank, dtype=int), random.integers(-3, 4, (rank, extra))])
    scales = np.array([Fraction(10) ** int(power) for power in random.integers(-30, 30, rank + extra)])
    X = (base @ planted).astype(object) * scales
    structure = Structure.of_gram(
        reference.gram([reference.ExactColumn.of_fractions(column) for column in X.T]), range(rank + extra)
    )
    assert structure.rank == rank
    assert np.array_equal(structure.estimable_basis(), planted.astype(object) * scales / scales[:rank, None])
    assert not (X @ np.array(structure.null_vectors()).T).any()
    assert all(structure.obstacle(row) is None for row in X)


@given(x=st.floats(-10, 10), y=st.floats(-15, 15))
def test_an_indicator_deletes_its_row(x, y):
    result = result_of("indicator", point_x=x, point_y=y)
    shown, data = values(result), result.one_row
    slope, intercept = np.polyfit(data.x[:-1], data.y[:-1], 1)
    assert shown["slope_without_row"] == pytest.approx(slope)
    assert (shown["slope_with_indicator"], shown["intercept_with_indicator"]) == pytest.approx((slope, intercept))
    assert shown["slope_plain"] == pytest.approx(np.polyfit(data.x, data.y, 1)[0])
    assert shown["indicator_coefficient"] == pytest.approx(y - intercept - slope * x)
    assert shown["leverage"] == pytest.approx(1)


@pytest.mark.parametrize("gap", [0, 0.5, -2])
def test_the_test_of_equal_slopes_agrees_with_statsmodels(gap):
    result = result_of("indicator", slope_gap=gap)
    groups, shown = result.groups, values(result)
    x, second = groups.x.ravel(), np.arange(40) >= 20
    fit = sm.OLS(groups.y.ravel(), np.column_stack([np.ones(40), x, second, second * x])).fit()
    assert (shown["interaction_t"], shown["interaction_p_value"]) == pytest.approx(
        (fit.tvalues[3], fit.pvalues[3]), rel=1e-8, abs=0
    )
    for line, x, y in zip(groups.joint_lines, groups.x, groups.y, strict=True):
        assert line == pytest.approx(np.polyfit(x, y, 1)[::-1])
