import base64
import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bokeh.embed import json_item

from collinearity_lab import InputError, Result, run, simulate
from collinearity_lab.scenarios import library
from collinearity_lab.views import all_views

every_view = pytest.mark.parametrize("view", all_views())


def drawn(result, name="cloud", **options):
    """The layers of a figure that have points."""
    sources = [renderer.data_source for renderer in result.figure(name, **options).renderers]
    return {source.name: [source.data["x"], source.data["y"]] for source in sources if len(source.data["x"])}


@every_view
def test_a_result_has_its_declared_fields_as_plain_values(view):
    result = run(view)
    assert {name for name in vars(result) if not name.startswith("_")} == set(Result.__annotations__)
    assert (result.view, result.settings) == (view, all_views()[view].settings().values())
    assert result.sentence.endswith(".")
    assert {type(value) for value in result.readouts.values()} <= {float, int, bool}
    assert all(len(pd.DataFrame(rows)) == len(rows) for rows in result.tables.values())


@every_view
def test_to_dict_is_what_the_command_prints(as_json, view):
    assert run(view).to_dict() == as_json("run", view)


def test_the_numbers_are_those_of_simulate():
    assert run("Sampling", rho=0.5, seed=3).readouts["beta2"] == simulate(rho=0.5, seed=3).coefficients[0, 2]


def test_the_repr_is_short():
    assert repr(run("sampling", rho=0.5, refits=5000)) == "<Result of run('sampling', rho=0.5, refits=5000)>"
    assert len(repr(run("exact", design="own", table="x y\n" + "1 2\n2 3.00001\n" * 4))) < 100


@every_view
def test_a_notebook_shows_every_readout_and_figure(view):
    result = run(view)
    html = result._repr_html_()
    pictures = [base64.b64decode(text).decode() for text in re.findall(r'base64,([^"]+)"', html)]
    assert pictures == [result.svg(name) for name in result.figures]
    assert all(f"<code>{key}</code>" in html for key in (*result.readouts, *result.tables))


def test_a_user_s_text_is_escaped_in_a_notebook_and_in_figures(tmp_path):
    (path := tmp_path / "a.toml").write_text('title = "<u>mine</u>"\nview = "exact"')
    result = run(path, design="own", table="<u>a <u>b y\n0 0 1\n1 1 2\n2 2 4")
    html = result._repr_html_()
    assert "<u>" not in html
    assert "&lt;u&gt;mine" in html
    assert "&lt;u&gt;a" in html
    assert all(ElementTree.fromstring(result.svg(name)).find(".//{*}u") is None for name in result.figures)


@every_view
def test_a_figure_is_complete_and_holds_the_scene_s_data(view):
    result, drawings = run(view), all_views()[view].scene(all_views()[view].settings()).drawings
    assert result.figures == tuple(chart.name for chart in drawings)
    for chart, drawing in drawings.items():
        plot, caption = result.figure(chart.name), chart.caption_of(drawing)
        assert plot.title.text == caption.title != ""
        assert (plot.xaxis.axis_label, plot.yaxis.axis_label) == (caption.x, caption.y)
        assert caption.x or not chart.has_axes
        assert [item.label.value for item in plot.legend.items] == list(chart.legend(drawing).values())
        assert (plot.x_range.start, plot.x_range.end, plot.y_range.start, plot.y_range.end) == (*drawing.x, *drawing.y)
        expected = {name: list(drawing.points(name)) for name in chart.layers if drawing.points(name).size}
        np.testing.assert_equal(drawn(result, chart.name), expected)
        assert json.dumps(caption.title) in json.dumps(json_item(plot))


def test_each_call_gives_a_new_figure_and_an_exam_s_has_no_truth():
    result, chart = run("sampling"), all_views()["sampling"].layout.charts["cloud"]
    assert result.figure("cloud") is not result.figure("cloud")
    hidden = drawn(result).keys() - drawn(result, truth=False).keys()
    assert hidden == {name for name in drawn(result) if chart.layers[name].reveals_truth} != set()


def test_a_scenario_runs_by_name_by_path_or_from_a_folder(tmp_path):
    built_in = library.BUILTIN / "sampling/severe.toml"
    (tmp_path / "Mine.toml").write_bytes(built_in.read_bytes())
    results = [run("severe"), run(built_in), run(str(built_in)), run("mine", scenarios=tmp_path)]
    assert [result.to_dict() for result in results] == [run("sampling", rho=0.99).to_dict()] * 4
    assert run("severe", n=50).settings == run("sampling", rho=0.99, n=50).settings


def test_a_pin_is_drawn_from_a_keyword_or_a_file_and_changes_no_number(tmp_path):
    (path := tmp_path / "a.toml").write_text('title = "x"\nview = "sampling"\n[pin]\nrho = 0')
    plain, pinned = run("sampling"), run("sampling", pin={"rho": 0})
    assert drawn(pinned).keys() > drawn(plain).keys()
    assert pinned.readouts == plain.readouts
    assert run(path).svg("cloud") == pinned.svg("cloud")
    assert run(path, pin={"n": 9}).svg("cloud") == run("sampling", pin={"n": 9}).svg("cloud") != pinned.svg("cloud")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: run("smpling"), "did you mean 'sampling'?"),
        (lambda: run("quick-tour"), "is a lesson"),
        (lambda: run("nowhere.toml"), "nowhere.toml: cannot be read"),
        (lambda: run("mine", scenarios="nowhere"), "nowhere: no such folder"),
        (lambda: run("severe", rho=2), "rho = 2: must be a number from −1 to 1"),
        (lambda: run("sampling", sigm=2), "sigm = 2: no such setting; did you mean 'sigma'?"),
        (lambda: run("sampling", pin={"rho": 2}), "pin: rho = 2: must be a number"),
        (lambda: run("sampling", pin=0.5), "pin = 0.5: must be a dictionary of settings"),
        (lambda: run("data", response="gdp"), "response = 'gdp': no such column; did you mean 'gnp'?"),
        (lambda: run("sampling").figure("clod"), "figure = 'clod': no such figure; did you mean 'cloud'?"),
        (lambda: run("sampling").csv("refit"), "table = 'refit': no such table; did you mean 'refits'?"),
    ],
)
def test_an_error_names_its_cause(mistake, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        mistake()


def test_the_data_view_takes_the_path_of_a_table(tmp_path):
    (path := tmp_path / "mine.csv").write_text("x,y\n1,2\n2,5\n3,5\n")
    assert run("data", upload=path).tables["coefficients"][1]["estimate"] == 1.5
