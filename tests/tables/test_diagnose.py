import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from statsmodels.stats.outliers_influence import variance_inflation_factor

from collinearity_lab import InputError, diagnose, run
from collinearity_lab.core import bootstrap
from collinearity_lab.diagnosis.analysis import analyse
from collinearity_lab.diagnosis.figures import coefficients_table
from collinearity_lab.diagnosis.options import Options
from collinearity_lab.progress import unwatched
from collinearity_lab.render.export import to_csv
from collinearity_lab.tables.datasets import DATASETS
from collinearity_lab.tables.frames import from_frame
from tests.support.oracles import exact_least_squares

HERE = Path(__file__).parent
CASES = json.loads((HERE / "cases/expected.json").read_text())
FROM_R = json.loads((HERE / "figures_from_r.json").read_text())  # R 4.5: lm, car::vif and Belsley's indices


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=0)


def frame(rows=40, seed=1, names="yabz"):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, len(names))), columns=list(names))


def analysed(data):
    return analyse(Options(response="y").model_matrix(from_frame(data, Options().reading)), unwatched)


@pytest.mark.parametrize("name", CASES)
def test_tables_that_other_tools_got_wrong(name, as_json):
    case = CASES[name]
    options = [] if case["intercept"] else ["--no-intercept"]
    found = as_json("diagnose", HERE / f"cases/{name}.csv", "--response", "y", *options)
    for key in ("rows_used", "rank", "df_residual", "dependencies"):
        assert found[key] == case[key]
    assert found["vif"] == {name: value if value == "inf" else close(value) for name, value in case["vif"].items()}
    for key in {"r_squared", "kappa_raw", "kappa_scaled"} & case.keys():
        assert found[key] == close(case[key])
    assert found["not_identifiable"] == case["not_estimable"]
    for column, value in found["coefficients"].items():
        if column in case["not_estimable"]:
            assert (value, found["standard_errors"][column]) == (None, None)
        else:
            assert value == close(case["reduced_model_coefficients"][column])
            assert found["standard_errors"][column] == close(case["reduced_model_standard_errors"][column])
    stand_ins = [
        value for column, value in case["reduced_model_coefficients"].items() if column in case["not_estimable"]
    ]
    assert [row["estimate"] for row in found["estimable"]] == close(stand_ins)
    assert np.sum(found["variance_proportions"], axis=0) == close(np.ones(len(found["condition_indices"])))


@pytest.mark.parametrize("name", FROM_R)
def test_built_in_datasets_agree_with_r(name):
    expected, shown = FROM_R[name], run("data", dataset=name)
    coefficients, vif, belsley = (shown.tables[table] for table in ("coefficients", "vif", "belsley"))
    assert DATASETS[name].response == expected["response"]
    assert [row["name"] for row in vif] == expected["predictors"]
    assert shown.readouts["rows_used"] == expected["rows_used"]
    assert [row["estimate"] for row in coefficients] == close(expected["coefficients"])
    assert [row["standard_error"] for row in coefficients] == close(expected["standard_errors"])
    assert [row["vif"] for row in vif] == close(expected["vif"])
    assert [shown.readouts[key] for key in ("residual_se", "r_squared", "kappa_raw")] == close(
        [expected["sigma"], expected["r_squared"], expected["kappa_raw"]]
    )
    assert [row["index"] for row in belsley] == close(expected["condition_indices"])
    assert [belsley[-1][f"share of {row['name']}"] for row in coefficients] == close(
        expected["last_variance_proportions"]
    )


@pytest.mark.parametrize(("predictors", "method"), [(4, "exact"), (60, "qr")])
@pytest.mark.parametrize("intercept", [True, False])
def test_both_methods_agree_with_statsmodels(predictors, method, intercept):
    data = frame(300, names=["y", *(f"x{index}" for index in range(predictors))]) + 3
    X = sm.add_constant(data.iloc[:, 1:]) if intercept else data.iloc[:, 1:]
    found, fit = diagnose(data, "y", intercept=intercept), sm.OLS(data.y, X).fit()
    assert found.method == method
    assert list(found.coefficients.values()) == close(fit.params.tolist())
    assert np.array(list(found.intervals.values())) == close(fit.conf_int().to_numpy())
    assert found.r_squared == close(fit.rsquared)
    assert np.array(found.correlations) == pytest.approx(data.iloc[:, 1:].corr().to_numpy())
    assert not intercept or found.vif["x1"] == close(variance_inflation_factor(X.to_numpy(), 2))


@pytest.mark.parametrize(("origin", "degree"), [(0, 12), (1_700_000_000, 4), (1_700_000_000_000_000_000, 1)])
def test_a_badly_conditioned_polynomial_keeps_every_term_and_digit(origin, degree):
    x, y = [origin + 3 * step for step in range(25)], [step * step % 7 for step in range(25)]
    exact = exact_least_squares(
        np.array([[value**power for power in range(degree + 1)] for value in x], object), np.array(y, object)
    )
    found = diagnose(pd.DataFrame({"x": x, "y": y}), "y", degree=degree)
    assert list(found.coefficients.values()) == [float(value) for value in exact]


@given(seed=st.integers(0, 10**6))
def test_a_typed_relation_survives_any_units_and_origin(seed, tmp_path_factory):
    random = np.random.default_rng(seed)
    a, b, z, y = random.integers(-99, 100, (4, 12))
    assume(np.linalg.matrix_rank([a, b, z, a * 0 + 1]) == 4)
    units, origins = random.integers(-25, 25, 4), random.choice([0, 273, 10**9], 4)
    columns = [
        [f"{value + origin}e{unit}" for value in column]
        for column, unit, origin in zip((a, b, 2 * a - 3 * b, z), units, origins, strict=True)
    ]
    path = tmp_path_factory.getbasetemp() / "planted.csv"
    pd.DataFrame({"y": y} | dict(zip("abcz", columns, strict=True))).to_csv(path, index=False)
    found = diagnose(path, "y")
    bystander = sm.OLS(y, np.column_stack([a * 0 + 1, a, b, z])).fit().params[3]
    assert (found.rank, list(found.dependencies)) == (4, ["c"])
    assert float(Fraction(found.dependencies["c"]["a"])) == pytest.approx(
        2 * 10.0 ** (units[2] - units[0]), rel=1e-5, abs=0
    )
    assert found.coefficients["z"] * 10.0 ** units[3] == pytest.approx(bystander, abs=1e-5)


@pytest.mark.parametrize("digits", [None, "%.15g"])
def test_a_column_that_a_computer_calculated_is_a_dependency(digits, tmp_path):
    data = frame()
    data["total"], data["kelvin"] = data.a + data.b / 3, data.z + 273.15
    data.to_csv(path := tmp_path / "t.csv", index=False, float_format=digits)
    assert diagnose(path, "y").equations == ["total = a + 1/3·b", "kelvin = 273.15 + z"]


def test_a_near_dependency_is_not_called_exact():
    data = frame()
    assert diagnose(data.assign(b=data.a + 1e-12 * data.b), "y").rank == 4


def test_constants_get_true_answers():
    assert diagnose(frame().assign(k=5, o=0), "y").equations == ["k = 5", "o = 0"]
    assert diagnose(frame().assign(k=[0.3, 0.1 + 0.2] * 20), "y").equations == ["k = 0.3"]
    flat = diagnose(frame().assign(y=2.5), "y").to_dict()
    assert (flat["r_squared"], flat["residual_se"], flat["coefficients"]["a"]) == (None, 0, 0)


@given(
    st.lists(st.tuples(*[st.sampled_from([0, 0, 1, -2, 0.1, None])] * 3), min_size=1, max_size=5),
    st.booleans(),
    st.integers(1, 2),
)
def test_any_tiny_table_gets_its_true_rank_or_a_refusal(rows, intercept, degree):
    data = pd.DataFrame(rows, columns=list("yab"), dtype=float)
    complete = data.dropna()
    if complete.empty:
        with pytest.raises(InputError):
            diagnose(data, "y", ["a", "b"])
        return
    found = diagnose(data, "y", ["a", "b"], intercept=intercept, degree=degree)
    X = np.column_stack([complete[name] ** power for name in "ab" for power in range(not intercept, degree + 1)])
    assert found.rank == np.linalg.matrix_rank(X)
    assert "nan" not in str(found)


def test_categories_have_their_first_sorted_level_as_reference():
    data = frame(names="ya").assign(g=list("cBac") * 10, code=[10, 2] * 20)
    assert list(diagnose(data, "y", ["g", "code"], categorical=["code"]).coefficients) == [
        "(Intercept)",
        "g[B]",
        "g[c]",
        "code[10]",
    ]
    means = diagnose(data, "y", ["g"], intercept=False).coefficients
    assert means == close({f"g[{level}]": mean for level, mean in data.groupby("g").y.mean().items()})


def test_the_joint_move_is_the_simple_regression():
    data = frame().assign(b=lambda data: data.a + data.b / 5)
    _, effect, _ = analysed(data).regression.joint_effect(1)
    assert effect == close(np.polyfit(data.a, data.y, 1)[0] * data.a.std())


def test_the_bootstrap_is_seeded_and_has_the_robust_spread():
    data = frame(2000).assign(y=lambda data: data.y * data.a)
    regression = analysed(data).regression
    resamples = bootstrap.resample(regression, 1, unwatched)
    robust = sm.OLS(data.y, sm.add_constant(data.iloc[:, 1:])).fit(cov_type="HC0")
    assert np.array_equal(resamples, bootstrap.resample(regression, 1, unwatched))
    assert resamples.std(axis=0) == pytest.approx(robust.bse.to_numpy(), rel=0.2)


def test_a_name_never_becomes_a_formula_in_a_download():
    text = to_csv(coefficients_table(analysed(frame(names=["y", "=1+1", "@x", "-2"]))))
    assert [line.split(",")[0] for line in text.splitlines()[2:]] == ["'=1+1", "'@x", "'-2"]


@pytest.mark.parametrize("levels", [2, 3, 5, 7])
def test_a_balanced_design_has_an_orthonormal_set_of_variance_proportions(levels):
    data = frame(levels * 4, names="y").assign(g=list("abcdefg"[:levels]) * 4)
    found = diagnose(data, "y", intercept=False)
    assert np.sum(found.variance_proportions, axis=1) == close(np.ones(levels))
    assert found.r_squared == close(diagnose(data, "y").r_squared)


def test_a_dependency_s_weights_may_have_thousands_of_digits():
    found = diagnose(frame(28, names="yab") * np.geomspace(1e-30, 1, 28)[:, None], "y", degree=15)
    assert max(len(weight) for weights in found.dependencies.values() for weight in weights.values()) > 2 * 4300
