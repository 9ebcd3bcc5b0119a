"""`explore`, without a browser."""

import panel as pn
import pytest
from bokeh.document import Document

from collinearity_lab import InputError, explore, run
from collinearity_lab.views import all_views
from tests.session.files import TABLE


def widget(display, label):
    return next(each for each in display.select(pn.widgets.Widget) if each.label == label)


def layer(display, name):
    [source] = [source for pane in display.select(pn.pane.Bokeh) for source in pane.object.select(name=name)]
    return source.data


def faults(display):
    return [pane.object for pane in display.select(pn.pane.HTML) if pane.visible and "color" in pane.styles]


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_every_view_has_a_widget_for_each_control_and_shows_twice(view):
    lab = explore(view.name)
    assert isinstance(lab, pn.viewable.Viewer)
    assert lab.result.to_dict() == run(view.name).to_dict()
    for _ in range(2):
        display = lab.__panel__()
        (document := Document()).add_root(display.get_root(document))
        assert len(display.select(pn.pane.Bokeh)) == len(lab.result.figures)
    labels = {each.label for each in display.select(pn.widgets.Widget)}
    in_the_layout = (*view.layout.lead_controls, *view.layout.controls, *view.layout.folded)
    assert {view.settings.label(name) for name in in_the_layout if isinstance(name, str)} <= labels


def test_settings_widgets_figures_and_result_follow_each_other():
    lab, other = explore(rho=0.99), explore(rho=0.99)
    display = lab.__panel__()
    slider = widget(display, "Predictor correlation ρ")
    slider.value = 0.5
    assert (lab.settings.rho, lab.result.readouts["vif"]) == (0.5, pytest.approx(4 / 3))
    lab.settings.rho = 0.123
    assert slider.value == 0.123
    assert list(layer(display, "refits")["x"]) == [row["beta1"] for row in run("sampling", rho=0.123).tables["refits"]]
    assert other.settings.rho == 0.99


def test_a_bad_value_changes_nothing():
    lab = explore("exact")
    display = lab.__panel__()
    with pytest.raises(InputError, match="t = 9"):
        lab.settings.t = 9
    widget(display, "Weights c").value = "0 1 <b>"
    assert (lab.settings.t, lab.settings.weights, widget(display, "Weights c").value) == (0, "", "0 1 <b>")
    assert faults(display) == ["Not applied: &#39;&lt;b&gt;&#39; must be a number such as 2, -0.5 or 1/3."]


def test_a_scenario_brings_its_pin_and_its_locks(tmp_path):
    (path := tmp_path / "a.toml").write_text('title = "A"\nview = "sampling"\nlocked = ["n"]\npin = {rho = 0}')
    display = explore(path).__panel__()
    assert widget(display, "Sample size n").disabled
    assert len(layer(display, "ellipse")["x"]) > 0
    assert widget(display, "Unpin")


def test_the_data_view_takes_a_file_and_keeps_it_past_a_bad_one():
    lab = explore("data", predictors=["gnp", "year"])
    display = lab.__panel__()
    [chooser] = display.select(pn.widgets.FileInput)
    chooser.param.update(filename="mine.csv", value=TABLE.encode())
    display.select(pn.widgets.CheckBoxGroup)[0].value = ["a"]
    chooser.param.update(filename="picture.png", value=b"\x89PNG\0")
    assert (lab.result.readouts["rows_used"], lab.result.readouts["rank"]) == (6, 2)
    assert "picture.png" in faults(display)[0]
    widget(display, "Dataset").value = "longley"
    assert lab.settings.predictors == ("gnp", "year")
