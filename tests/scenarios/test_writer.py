"""Saving what is on screen."""

import pytest

from collinearity_lab.scenarios import library, reader, writer

ORIGIN = reader.read(
    "origin.toml",
    b"""
title = "Few rows"
view = "sampling"
notes = "For my eyes"
minutes = 7
order = 3
settings = { n = 12 }
pin = { rho = 0.1 }

[question]
prompt = "Which?"
answer = [{ text = "This", feedback = "Well done", correct = true }, { text = "That", feedback = "Not so" }]
""",
)


def saved_and_opened(origin, settings, pinned=None, is_own=True):
    return reader.read("saved.toml", writer.write(origin, settings, pinned, is_own).encode())


@pytest.mark.parametrize("is_own", [True, False])
def test_every_built_in_scenario_and_step_opens_again_whole(is_own):
    offered = library.load()
    for origin in (*offered.scenarios.values(), *(step for item in offered.lessons.values() for step in item.steps)):
        settings = origin.view.settings(**origin.settings)
        again = saved_and_opened(origin, settings, is_own=is_own)
        assert again.view.settings(**again.settings) == settings
        for key in ("title", "text", "locked", "minutes"):
            assert getattr(again, key) == getattr(origin, key)
        assert (again.question, again.notes) == ((origin.question, origin.notes) if is_own else (None, ""))


def test_the_settings_and_the_pin_are_those_on_screen():
    make = ORIGIN.view.settings
    settings, pinned = make(rho=1 - 1e-15, solver="svd"), make(n=40)
    again = saved_and_opened(ORIGIN, settings, pinned)
    assert (make(**again.settings), make(**again.pin)) == (settings, pinned)
    assert (again.minutes, again.order) == (7, 3)
    assert saved_and_opened(ORIGIN, settings, make()).pin == make().values()
    assert saved_and_opened(ORIGIN, settings).pin is None


def test_someone_else_s_key_feedback_and_notes_are_nowhere_in_the_file():
    text = writer.write(ORIGIN, ORIGIN.view.settings(), None, is_own=False)
    assert text.startswith("# The question is left out")
    assert not any(secret in text for secret in ("Well done", "Not so", "correct", "For my eyes"))


def test_a_typed_table_is_saved_only_while_it_is_on_screen():
    origin = library.load().scenario("dummy-trap")
    typed = origin.view.settings(design="own", table="größe y\n1/3 2\n2 5\n")
    assert saved_and_opened(origin, typed).settings["table"] == typed.table
    assert "table" not in saved_and_opened(origin, typed.replace(design="sum")).settings
