"""The plain words say first what makes the rest beside the point."""

import numpy as np
import pandas as pd

from collinearity_lab import diagnose
from collinearity_lab.files import File
from tests.support.shown import shown


def frame(rows, names):
    return pd.DataFrame(np.random.default_rng(1).normal(size=(rows, len(names))).round(2), columns=list(names))


def test_losing_most_rows_is_said_first():
    data = frame(30, "yab")
    data.loc[:19, "b"] = None
    assert diagnose(data, "y").findings[0] == "Missing values removed 20 of the 30 rows, most of them in b."


def test_more_columns_than_rows_gets_a_reason_and_no_equations():
    data = frame(6, "yabcdefghijkl")
    found = diagnose(data, "y")
    assert found.findings[0].startswith("There are more columns (13) than rows (6).")
    assert "Choose fewer predictors" in found.findings[1]
    page = shown("data", dataset="upload", upload=File("wide.csv", data.to_csv(index=False).encode()))
    assert " = " not in str(found)
    assert [item for item in page.panes["findings"] if getattr(item, "style", "") == "equation"] == []


def test_two_predictors_always_tie():
    data = frame(30, "yab").assign(b=lambda data: data.a + data.b / 3)
    factor = (1 - data.a.corr(data.b) ** 2) ** -0.5
    assert (
        diagnose(data, "y")
        .findings[0]
        .startswith(f"a and b tie as the most entangled: each one's standard error is {factor:.2f}×")
    )
