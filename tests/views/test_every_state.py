"""Each view over its whole range. Warnings are errors here."""

import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab.app import screen
from collinearity_lab.controls import Amount, Choice, Count, Switch
from collinearity_lab.progress import unwatched
from collinearity_lab.report.export import to_csv, to_json
from collinearity_lab.report.terminal import to_text
from collinearity_lab.views import all_views, find_view
from tests.support.results import values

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
    settings = find_view(view).model.settings
    return st.fixed_dictionaries({name: any_value(name, item) for name, item in settings.controls().items()}).map(
        settings.read
    )


def compute(view, settings):
    return find_view(view).model.compute(settings, unwatched)


@pytest.mark.parametrize("view", all_views())
@given(data=st.data())
def test_every_state_draws_and_exports(view, data):
    page = find_view(view).page
    result = compute(view, data.draw(any_settings(view)))
    pinned = compute(view, data.draw(any_settings(view))) if page.pinnable and data.draw(st.booleans()) else None
    parts = screen.result_parts(page, result, pinned)
    visible = re.sub(r"<[^>]*>", " ", " ".join(parts.slots.values())) + to_text(result)
    assert not re.search(r"\b(nan|inf|None)\b(?!:)", visible)
    assert "undefined" not in result.sentence
    for left, right, bottom, top in parts.ranges.values():
        assert -math.inf < left < right < math.inf
        assert -math.inf < bottom < top < math.inf
    assert json.loads(to_json(values(result))).keys() == values(result).keys()
    assert all(to_csv(table).count("\n") == len(table.rows) + 1 for table in result.tables.values())


@pytest.mark.parametrize("view", all_views())
@given(data=st.data())
def test_a_link_brings_back_the_same_settings(view, data):
    settings = data.draw(any_settings(view))
    assert settings.read(settings.written()).values() == settings.values()


@given(any_settings("sampling"))
def test_the_home_page_s_sentence_is_true(settings):
    result = compute("sampling", settings)
    sentence, shown = result.sentence, values(result)
    assert ("not identifiable" in sentence) == (abs(settings.rho) == 1)
    assert ("broke down" in sentence) == (shown["failed_refits"] > 0)
    assert "no noise" not in sentence or settings.sigma == 0
    assert "uncorrelated" not in sentence or settings.rho == 0
    assert ("average" in sentence or "mean" in sentence) == ("Monte Carlo error" in sentence)
    if "is not inflated" in sentence:
        assert ("the sum" in sentence) == (settings.rho > 0)
        assert "Monte Carlo error" in sentence


@given(any_settings("remedies"))
def test_the_remedies_sentence_names_the_true_winner(settings):
    sentence, n = compute("remedies", settings).sentence, settings.n
    if abs(settings.rho) < 1 and settings.sigma > 1e-100:
        unshared = (1 - settings.rho) * (1 + settings.rho)
        keep = settings.sigma**2 / unshared / (n - 4)
        drop = (settings.rho * settings.true_beta2) ** 2 + (settings.sigma**2 + settings.true_beta2**2 * unshared) / (
            n - 3
        )
        assert ("dropping x₂ is better" in sentence) == (drop < keep and not math.isclose(drop, keep, rel_tol=2e-9))
        assert "at every ρ" not in sentence or drop < keep


@given(any_settings("precision"))
def test_the_precision_sentence_reports_each_breakdown(settings):
    result = compute("precision", settings)
    failures = sum(map(math.isnan, result.digits.values()))
    if "every solver" in result.sentence:
        assert all(math.isnan(answer[1]) for answer in result.accuracy.computed.values())
    else:
        assert result.sentence.count("broke down") == failures
