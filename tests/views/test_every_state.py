"""Each view over its whole range. Warnings are errors here."""

import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab.render.export import to_csv, to_json
from collinearity_lab.render.svg import to_svg
from collinearity_lab.render.text import to_text
from collinearity_lab.session.screen import scene_parts
from collinearity_lab.settings.kinds import Amount, Choice, Count, Switch
from collinearity_lab.views import all_views, find_view
from tests.render.reading import Picture
from tests.support.shown import shown

CORNERS = {
    "rho": [-1, math.nextafter(-1, 0), -1 + 1e-15, 0, 1 - 1e-15, math.nextafter(1, 0), 1],
    "sigma": [0, 1e-300, 1e-17, 10],
    "true_beta1": [0, 1e-200],
    "true_beta2": [0, 1.5, -1.5],
    "penalty": [0, 1e-300],
}
QUICK = {"n": st.sampled_from([5, 6, 7, 30, 120, 700]), "refits": st.sampled_from([10, 11, 60])}


def any_value(name, control):
    if name in QUICK:
        return QUICK[name]
    if isinstance(control, Amount):
        ends = [control.stops[0], control.stops[-1]]
        return st.sampled_from(CORNERS.get(name, ends)) | st.sampled_from(control.stops) | st.floats(*ends)
    if isinstance(control, Count):
        return st.integers(control.stops[0], control.stops[-1])
    if isinstance(control, Choice):
        return st.sampled_from(list(control.options))
    if name == "table":
        shapes = st.integers(2, 5).flatmap(
            lambda width: st.lists(st.tuples(*[st.integers(-1, 2)] * width), min_size=1, max_size=6)
        )
        return shapes.map(lambda rows: "\n".join(" ".join(map(str, row)) for row in rows))
    return st.booleans() if isinstance(control, Switch) else st.just(control.default)


def any_settings(view):
    settings = find_view(view).settings
    values = st.fixed_dictionaries({name: any_value(name, item) for name, item in settings.controls().items()})
    return values.map(lambda chosen: settings(**chosen))


@pytest.mark.parametrize("view", all_views())
@given(data=st.data())
def test_every_state_draws_and_exports(view, data):
    states, view = any_settings(view), find_view(view)
    can_pin = view.layout.pinnable or view.layout.pins_on
    scene = view.scene(data.draw(states), data.draw(st.none() | states) if can_pin else None)
    parts, readouts = scene_parts(view, scene), {item.key: item.value for item in scene.readouts}
    visible = re.sub(r"<[^>]*>", " ", " ".join(parts.slots.values()))
    visible += to_text(scene.sentence, scene.readouts, scene.tables)
    assert not re.search(r"\b(nan|inf|None)\b(?!:)", visible)
    assert "undefined" not in scene.sentence
    for left, right, bottom, top in parts.ranges.values():
        assert -math.inf < left < right < math.inf
        assert -math.inf < bottom < top < math.inf
    assert json.loads(to_json(readouts)).keys() == readouts.keys()
    assert all(to_csv(table).count("\n") == len(table) + 1 for table in scene.all_tables().values())
    for chart, drawing in scene.drawings.items():
        assert all(map(math.isfinite, Picture(to_svg(chart, drawing)).coordinates()))


@pytest.mark.parametrize("view", all_views())
@given(data=st.data())
def test_a_link_brings_back_the_same_settings(view, data):
    settings = data.draw(any_settings(view))
    assert type(settings)(**settings.written()).values() == settings.values()


@given(any_settings("sampling"))
def test_the_home_page_s_sentence_is_true(settings):
    page = shown("sampling", **settings.values())
    sentence = page.sentence
    assert ("not identifiable" in sentence) == (abs(settings.rho) == 1)
    assert ("broke down" in sentence) == (page.readouts["failed_refits"] > 0)
    assert "no noise" not in sentence or settings.sigma == 0
    assert "Uncorrelated" not in sentence or settings.rho == 0
    if "has not grown" in sentence:
        assert ("their sum" in sentence) == (settings.rho > 0)


@given(any_settings("remedies"))
def test_the_remedies_sentence_names_the_true_winner(settings):
    page = shown("remedies", **settings.values())
    if abs(settings.rho) < 1 and settings.sigma > 0:
        names = {"ols": "keeping both", "drop": "dropping x₂", "ridge": "ridge", "pcr": "first component"}
        rmses = {name: page.readouts[f"rmse_{key}"] for key, name in names.items()}
        near_best = [name for name, rmse in rmses.items() if rmse <= 1.049 * min(rmses.values())]
        assert all(name in page.sentence.lower().partition("against")[0] for name in near_best)
        assert len(near_best) == 1 or " tie " in page.sentence


@given(any_settings("precision"))
def test_the_precision_sentence_reports_each_breakdown(settings):
    page = shown("precision", **settings.values())
    failures = sum(math.isnan(value) for key, value in page.readouts.items() if key.startswith("digits_"))
    if "every solver" in page.sentence:
        assert all(math.isnan(row["beta1"]) for row in page.tables["solvers"])
    else:
        broken, said, _ = page.sentence.partition("broke down")
        assert (len(re.split(", | and ", broken)) if said else 0) == failures
