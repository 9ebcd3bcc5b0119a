"""What a view chooses or claims when it is told nothing."""

import re

import pytest

from collinearity_lab import run
from collinearity_lab.files import File
from collinearity_lab.scene.shapes import round_up
from collinearity_lab.views.exact.settings import ExactSettings


@pytest.mark.parametrize(("header", "predictors"), [("a,Y,b,note", ["a", "b"]), ("a,b,c,note", ["a", "b"])])
def test_the_response_is_y_or_else_the_last_column_of_numbers(header, predictors):
    upload = File("t.csv", f"{header}\n1,2,4,p\n2,5,3,q\n4,4,9,r\n7,1,2,s\n".encode())
    assert [row["name"] for row in run("data", dataset="upload", upload=upload).tables["vif"]] == predictors


@pytest.mark.parametrize("design", ["duplicate", "sum", "weighted_sum"])
def test_a_design_s_label_states_its_dependency(design):
    equation = ExactSettings.controls()["design"].options[design].partition(": ")[2]
    assert equation in re.sub("·", "", run("exact", design=design).sentence)


def test_an_axis_reaches_to_the_next_round_number():
    assert [round_up(needed) for needed in (0.12, 1, 2, 3, 70, 101)] == pytest.approx([0.15, 1, 2.5, 5, 100, 150])
