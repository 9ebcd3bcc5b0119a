"""Small tables as people save them. The right values are statsmodels' on each table before it was saved."""

import json
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

from collinearity_lab import InputError, diagnose

SAVED = Path(__file__).parent / "saved"
CASES = json.loads((SAVED / "expected.json").read_text(encoding="utf-8"))
DOSES = pd.CategoricalDtype(["placebo", "low", "high", "extreme"], ordered=True)
FRAMES = {
    "df_bool_dummies.csv": pd.read_csv,
    "df_bool_response.csv": pd.read_csv,
    "df_category_order.csv": lambda path: pd.read_csv(path, dtype={"dose": DOSES}),
    "df_declared_na.csv": lambda path: pd.read_csv(path, keep_default_na=False, dtype={"region": "category"}),
    "df_float32_sum.csv": lambda path: pd.read_csv(path).astype("float32"),
    "df_polars.csv": pl.read_csv,
}
ANSWERS = {
    "de_thousands_tab.txt": ("decimal", "comma"),
    "aligned_gaps2.txt": ("separator", "aligned"),
    "missing_code.csv": ("missing", "-999"),
    "mostly_star.csv": ("missing", "n.d."),
}


@pytest.mark.parametrize("name", CASES)
def test_is_read_right_or_one_answer_settles_it(name):
    case = CASES[name]
    arguments = FRAMES[name](SAVED / name) if "load" in case else SAVED / name, case["response"], case["predictors"]
    options = case["options"]
    if name in ANSWERS:
        assert case["may_ask"]
        with pytest.raises(InputError) as asked:
            diagnose(*arguments, **options)
        assert ANSWERS[name] in [(way.option, way.value) for way in asked.value.faults[0].ways]
        options = options | dict([ANSWERS[name]])
    found = diagnose(*arguments, **options)
    for key, expected in case["expected"].items():
        if key == "equation":
            assert found.equations == [expected]
        else:
            assert getattr(found, key) == pytest.approx(expected, rel=1e-6 if "float32" in name else 1e-8)


def test_whole_predictors_are_ranked_whatever_the_levels_are_called(tmp_path):
    data = pd.read_csv(SAVED / "small_reference_level.csv")
    found = diagnose(data, "final")
    [category] = data.select_dtypes(exclude="number")
    renamed = diagnose(data.assign(**{category: data[category].replace(min(data[category]), "zzz")}), "final")
    assert category not in found.findings[0]
    assert max(found.vif, key=found.vif.get) in found.findings[0]
    assert renamed.findings == found.findings


def test_a_response_that_is_a_sum_is_said_first():
    data = pd.read_csv(SAVED / "total_is_last.csv")
    first = diagnose(SAVED / "total_is_last.csv", data.columns[-1]).findings[0]
    assert first.startswith(f"The response is made of the predictors: {data.columns[-1]} = ")
