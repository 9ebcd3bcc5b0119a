"""The reader of figures is itself tested, since a lax one would let every false figure through."""

import pytest

from tests.claims.figures import Exact, Rough, agrees, find_figures
from tests.claims.lab import Lab, setting
from tests.claims.matching import faults, lost_phrases
from tests.claims.texts import Paragraph, lesson_paragraphs, plain

GENERAL = {"ρ = {}": setting("rho")}


def paragraph(words):
    return Paragraph("example", "example.toml", words, Lab("sampling", {"rho": 0.99}))


@pytest.mark.parametrize(
    ("figure", "true_of", "false_of"),
    [
        ("0.14", 0.144, 0.146),
        ("−0.09", -0.09, 0.09),
        ("15%", 0.154, 0.156),
        ("1,000", 1000.4, 1001),
        ("near 1,800", 1720, 1690),
        ("near 0.99", 0.982, 0.97),
        ("about 1", 0.9, 1.4),
        ("over 10", 10.3, 9.9),
        ("less than a 100th", 0.005, 0.011),
        ("sevenfold", 7.1, 7.6),
        ("About one dataset in six", 0.155, 0.125),
        ("one part in a million", 1e-6, 1e-5),
        ("doubles", 2.15, 2.5),
        ("a third", 0.32, 0.25),
        ("a dozen", 12, 13),
        ("thousands", 2400, 900),
        ("about 2e-16", 2.2e-16, 3e-16),
        ("0", 1e-15, 0.001),
        ("0.99", Exact(0.99), Exact(0.991)),
        ("about 4", Rough(5.2, error=1), Rough(6, error=1)),
    ],
)
def test_a_figure_is_held_as_tightly_as_it_is_written(figure, true_of, false_of):
    assert [found[0] for found in find_figures(f"It is {figure}, you see.")] == [figure]
    assert agrees(figure, true_of)
    assert not agrees(figure, false_of)


def test_symbols_and_grammar_are_not_figures():
    assert list(find_figures(plain(r"When one of the two, $\beta_1$ or β̂₂, has R² or $\kappa^2$ often"))) == []


def test_a_false_figure_and_one_without_a_claim_are_both_named():
    false, unclaimed = faults(paragraph("At ρ = 0.9 the SD is 0.41."), {}, GENERAL)
    assert false.startswith("“0.9” in “ρ = 0.9” is false")
    assert unclaimed == "“0.41” in “At ρ = 0.9 the SD is 0.41.” has no claim"


def test_a_declaration_excuses_only_its_own_figure():
    (fault,) = faults(paragraph("Compare ρ = 0 with ρ = 0.5."), {"ρ = 0": "the baseline"}, GENERAL)
    assert "“0.5”" in fault


def test_a_named_gap_changes_the_setting():
    claims = {"ρ = {rho} … VIF is {}": lambda lab: lab.vif}
    assert list(faults(paragraph("At ρ = 0.9, then, VIF is 5.3."), claims, GENERAL)) == []
    assert len(list(faults(paragraph("At ρ = 0.8, then, VIF is 5.3."), claims, GENERAL))) == 1


def test_a_button_is_held_against_its_own_link():
    markdown = "[Set ρ = 0.5](?rho=0.5) [Set ρ = 0.9](?rho=0.8#cloud)"
    right, wrong, _ = lesson_paragraphs("sampling", "lesson.md", markdown)
    assert [len(list(faults(button, {}, GENERAL))) for button in (right, wrong)] == [0, 1]


def test_a_phrase_that_left_the_text_is_reported():
    assert lost_phrases({"VIF is {}": None, "SD of {}": None}, [paragraph("VIF is 50.")]) == ["SD of {}"]
