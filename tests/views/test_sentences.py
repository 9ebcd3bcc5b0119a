"""What a newcomer reads first is short, and a lesson's buttons show what they change."""

import re
from urllib.parse import parse_qsl, urlsplit

import pandas as pd
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from collinearity_lab import InputError, diagnose
from collinearity_lab.views import all_views, find_view
from tests.oracles.checks.texts import FIGURE
from tests.views.test_every_state import any_settings


@pytest.mark.parametrize("view", all_views())
@given(data=st.data())
def test_a_sentence_has_at_most_two_figures(view, data):
    scene = find_view(view).scene(data.draw(any_settings(view)))
    is_refusal = not scene.readouts  # it stands where the sentence would, and must say all that is wrong
    assert is_refusal or len(figures_in(scene.sentence)) <= 2, scene.sentence


@given(st.integers(2, 6).flatmap(lambda width: st.lists(st.tuples(*[st.integers(-2, 3)] * width), min_size=3)))
def test_so_has_the_headline_of_any_small_table(rows):
    """Small whole numbers make dependencies, perfect fits and wide tables common."""
    columns = dict(zip("yabcde", map(list, zip(*rows, strict=True)), strict=False))
    try:
        headline = diagnose(pd.DataFrame(columns), "y", list(columns)[1:]).findings[0]
    except InputError:  # by chance a row looks like a summary of the others
        reject()
    assert len(figures_in(headline)) <= 2, headline


def figures_in(sentence):
    return [match for match in FIGURE.finditer(sentence) if match["digits"]]


@pytest.mark.parametrize("view", all_views())
def test_each_button_of_a_lesson_names_a_part_of_the_page(view):
    for link in map(urlsplit, re.findall(r"\]\((\?[^)]*)\)", find_view(view).text("lesson.md"))):
        layout = find_view(dict(parse_qsl(link.query)).get("view", view)).layout
        assert link.fragment in {*layout.charts, *layout.panes}, link.geturl()
