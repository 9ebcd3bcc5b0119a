"""Each figure in a built-in text is true, and each claim still has its figure."""

import pytest

from tests.claims import anywhere, in_lessons, in_questions, in_scenarios, in_views
from tests.claims.matching import faults, lost_phrases
from tests.claims.texts import PARAGRAPHS

CLAIMS = in_scenarios.CLAIMS | in_lessons.CLAIMS | in_questions.CLAIMS | in_views.CLAIMS
NAMES = sorted({paragraph.name for paragraph in PARAGRAPHS})


def paragraphs_of(name):
    return [paragraph for paragraph in PARAGRAPHS if paragraph.name == name]


@pytest.mark.parametrize("name", NAMES)
def test_every_figure_has_a_claim_and_is_true(name):
    found = [
        f"{paragraph.file} ({name}): {fault}"
        for paragraph in paragraphs_of(name)
        for fault in faults(paragraph, CLAIMS.get(name, {}), anywhere.CLAIMS)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", CLAIMS)
def test_every_phrase_is_still_in_its_text(name):
    assert lost_phrases(CLAIMS[name], paragraphs_of(name)) == []


def test_every_general_phrase_is_still_in_some_text():
    assert lost_phrases(anywhere.CLAIMS, PARAGRAPHS) == []
