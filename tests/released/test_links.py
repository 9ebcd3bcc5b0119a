"""Every released link keeps its numbers.

readouts.json was recorded from release 0.1, to 12 digits and without the readouts that show rounding error.
It must never be recorded again from later code.
"""

import json
from pathlib import Path

import pytest

from collinearity_lab import run
from collinearity_lab.scenarios import library
from collinearity_lab.session import links
from collinearity_lab.session.sources import Sources

RECORDED = json.loads(Path(__file__).with_name("readouts.json").read_text())
STEPS_ADDED = {"quick-tour": 2}  # at its start; the changelog gives the upgrade step
# A preset whose settings were corrected. Its recorded numbers are held at the settings that it had.
RESET = {"scenario=worst-nudge": "scenario=worst-nudge&rho=0.999999"}


def result_of(query):
    sources = Sources(library.load())
    link = links.read(query, sources)
    assert not link.faults
    if link.place.lesson:
        step = sources.guide(link.place).steps[link.place.step - 1 + STEPS_ADDED.get(link.place.lesson, 0)]
        return run(step.view.name, **step.settings | link.settings)
    return run(link.place.scenario or link.place.view, pin=link.pin, **link.settings)


def close_to(value):
    """The absolute tolerance is for what is 0 but for rounding, such as an SD without noise."""
    return pytest.approx(value, rel=1e-9, abs=1e-12) if isinstance(value, float) else value


@pytest.mark.parametrize("query", RECORDED)
def test_a_link_keeps_its_readouts(query):
    readouts = result_of(RESET.get(query, query)).to_dict()["readouts"]
    expected = {key: close_to(value) for key, value in RECORDED[query].items()}
    assert {key: readouts[key] for key in expected} == expected
