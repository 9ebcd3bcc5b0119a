"""A lesson on paper: one HTML file that needs nothing else."""

from dataclasses import dataclass
from urllib.parse import urlencode

from collinearity_lab.classroom import network
from collinearity_lab.report import Readout
from collinearity_lab.scenarios.format import Lesson, Scenario
from collinearity_lab.ui import prose
from collinearity_lab.ui.html import TEMPLATES


@dataclass(frozen=True)
class Key:
    sentence: str
    readouts: list[Readout]
    has_rounding: bool


def worksheet(name: str, item: Lesson | Scenario, base_url: str, answers: bool) -> str:
    if isinstance(item, Lesson):
        lesson = item
        queries = [urlencode({"lesson": name, "step": number + 1}) for number in range(len(item.steps))]
    else:
        lesson, queries = Lesson(item.title, (item,)), [urlencode({"scenario": name})]
    return TEMPLATES.get_template("classroom/worksheet.html").render(
        lesson=lesson,
        links=[f"{base_url}?{query}" for query in queries],
        keys=[_key(step) for step in lesson.steps] if answers else None,
        prose=prose.on_paper,
        qr_svg=network.qr_svg,
    )


def _key(step: Scenario) -> Key:
    """Rounding errors differ from one machine to the next, so nothing that shows them goes in."""
    _, result = step.view.run(step.settings)
    has_rounding = any(item.rounding and not item.folded for item in result.readouts)
    steady = [item for item in result.readouts if not item.rounding]
    return Key("" if has_rounding else result.sentence, steady, has_rounding)
