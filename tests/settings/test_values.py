"""Settings are always valid, and are values."""

import math

import numpy as np
import panel as pn
import pytest

from collinearity_lab import InputError
from collinearity_lab.files import File
from collinearity_lab.views import all_views
from collinearity_lab.views.data.settings import DataSettings
from collinearity_lab.views.sampling.settings import SamplingSettings
from collinearity_lab.views.sweep.settings import SweepSettings

BAD = [
    *(("rho", value) for value in (5, -1.0001, True, np.True_, math.nan, math.inf, "nan", None, [0.5], 1j, "")),
    *(("n", value) for value in (-3, 7.5, True, math.nan, math.inf, "inf", 10**400)),
    *(("seed", value) for value in (True, -1, 2**32)),
    ("solver", "lu"),
    ("solver", None),
    ("rh", 0.5),
]
each_bad_value = pytest.mark.parametrize(("name", "value"), BAD, ids=lambda item: str(item)[:10])


@each_bad_value
def test_a_bad_value_is_refused_when_settings_are_made(name, value):
    with pytest.raises(InputError, match=f"^{name} = "):
        SamplingSettings(**{name: value})
    with pytest.raises(InputError, match=f"^{name} = "):
        SamplingSettings().replace(**{name: value})


@each_bad_value
def test_a_bad_assignment_is_refused_and_changes_nothing(name, value):
    settings = SamplingSettings().editable()
    with pytest.raises(InputError, match=f"^{name} = "):
        setattr(settings, name, value)
    assert settings == SamplingSettings()


def test_all_faults_come_at_once():
    with pytest.raises(InputError) as raised:
        DataSettings(degree=0, seed=2, name="x", upload="a.csv", intercept="maybe", predictors=[1], response=3)
    options = [fault.option for fault in raised.value.faults]
    assert options == ["degree", "name", "upload", "intercept", "predictors", "response"]


def test_only_an_editable_copy_changes_and_its_watchers_hear_of_it():
    fixed, heard = SamplingSettings(), []
    editable = fixed.editable()
    editable.param.watch(lambda event: heard.append(event.new), "rho")
    editable.rho = "0,5"
    assert (heard, fixed.rho, editable.replace()) == ([0.5], 0.95, SamplingSettings(rho=0.5))
    for settings in (fixed, editable.replace(), SamplingSettings()):
        with pytest.raises(TypeError, match="onstant"):
            settings.rho = 0.1


def test_equal_settings_are_equal_and_hash_alike():
    spellings = [{"rho": 0, "n": 50}, {"n": "50", "rho": -0.0, "solver": " QR"}, {"rho": np.float32(0), "n": 50.0}]
    first, *others = [SamplingSettings(**given) for given in spellings]
    assert all(other == first and hash(other) == hash(first) and repr(other) == repr(first) for other in others)
    assert first != first.replace(seed=2)
    assert first != SweepSettings(**first.written())


def test_a_file_counts_by_its_content():
    one, same, other = (DataSettings(upload=File("a.csv", text), predictors=["a"]) for text in (b"1", b"1", b"2"))
    assert len({one, same, other}) == 2
    assert one.replace(seed=2).upload == one.upload


@pytest.mark.parametrize("view", all_views())
def test_panel_builds_a_widget_for_every_setting(view):
    settings = all_views()[view].settings().editable()
    labels = {widget.name for widget in pn.Param(settings).layout.select(pn.widgets.Widget) if not widget.disabled}
    assert {settings.label(name) for name in settings.controls()} <= labels


def test_panel_s_widgets_and_the_settings_follow_each_other():
    settings = SamplingSettings().editable()
    widgets = {widget.name: widget for widget in pn.Param(settings).layout}
    rho, solver = widgets[settings.label("rho")], widgets[settings.label("solver")]
    rho.value, settings.solver = 0.5, "svd"
    assert (settings.rho, solver.value, rho.start, rho.end) == (0.5, "svd", -1, 1)
