"""What a browser should show, as named parts. Only the parts that changed are sent."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from collinearity_lab.app.visit import OWN_FILE, Visit
from collinearity_lab.controls import Number
from collinearity_lab.report import Result
from collinearity_lab.report.numbers import plain
from collinearity_lab.scenarios.format import MAX_BYTES, Scenario
from collinearity_lab.ui import html, prose, shapes
from collinearity_lab.ui.charts import Chart, Drawing, figure_json
from collinearity_lab.ui.page import Page
from collinearity_lab.views import View, all_views

PROJECTOR_SCALE = 1.5


@dataclass
class Parts:
    slots: dict[str, Markup] = field(default_factory=dict)
    controls: dict[str, dict[str, Any]] = field(default_factory=dict)
    ranges: dict[str, list[float]] = field(default_factory=dict)
    layers: dict[str, str] = field(default_factory=dict)

    def update(self, newer: "Parts") -> dict[str, dict[str, Any]]:
        """Takes in the newer parts, and returns those that differ."""
        changes = {}
        for kind in (item.name for item in fields(self)):
            present = getattr(self, kind)
            changes[kind] = {key: part for key, part in getattr(newer, kind).items() if present.get(key) != part}
            present |= changes[kind]
        return changes

    def __or__(self, other: "Parts") -> "Parts":
        return Parts(**{item.name: getattr(self, item.name) | getattr(other, item.name) for item in fields(self)})


def result_parts(page: Page, result: Result | None, pinned: Result | None = None) -> Parts:
    """With no result, or for a block that the page does not draw, the parts are empty."""
    content = page.draw(result, pinned) if result else {}
    parts = Parts(slots={"sentence": escape(result.sentence if result else "")})
    for block in page.blocks():
        item = content.get(block)
        if isinstance(block, Chart):
            # With no text alternative, a chart is hidden; while a result is awaited, it keeps its place.
            blank = Drawing((1, 10), (1, 10), {}, "" if result else "Nothing to draw yet.")
            _add_drawing(parts, block, item if isinstance(item, Drawing) else blank)
        else:
            parts.slots[block.name] = escape(item or "")
    return parts


def _add_drawing(parts: Parts, chart: Chart, drawing: Drawing) -> None:
    parts.ranges[chart.name] = [float(end) for end in (*drawing.x, *drawing.y)]
    parts.slots[f"{chart.name}-alt"] = escape(drawing.alt)
    parts.slots[f"{chart.name}-note"] = escape(drawing.note)
    for axis, label in zip("xy", drawing.labels or (chart.x_label, chart.y_label), strict=True):
        parts.slots[f"{chart.name}-{axis}"] = escape(label)
    for name, layer in chart.layers.items():
        parts.slots[f"{chart.name}.{name}"] = escape(drawing.legend.get(name, layer.label))
        points = np.asarray(drawing.layers.get(name, shapes.NOTHING), "<f8")
        drawn = b"" if np.isnan(points[0]).all() else points.tobytes()  # an empty layer leaves the legend
        parts.layers[f"{chart.name}.{name}"] = base64.b64encode(drawn).decode()


def shell_parts(visit: Visit) -> Parts:
    """All that follows from the visit alone, before anything is computed."""
    shell = html.macros("app/templates/shell.html")
    questions = visit.questions
    parts = Parts(
        slots={
            "notices": shell.notices(visit.notices),
            "presets": _presets(visit),
            "guide": shell.guide(visit, questions.get("answer"), prose.restricted),
            "pin": shell.pin(visit.pinned is not None),
        }
    )
    for key in ("predict", *(key for key in questions if key.startswith("check"))):
        question = questions.get(key)
        parts.slots[key] = (
            shell.question(key, question, visit.answers.get(key), prose.restricted) if question else Markup()
        )
    unused, settings = visit.settings.unused(), visit.settings
    for name, control in settings.controls().items():
        value = getattr(settings, name)
        state = {"text": control.write(value), "locked": name in visit.locked, "hidden": name in unused}
        if isinstance(control, Number):
            state |= {"text": plain(value), "position": control.position(value)}
        parts.controls[name] = state
    return parts


def _presets(visit: Visit) -> Markup:
    library = visit.library
    offered = [
        (name, scenario.title)
        for name, scenario in library.scenarios.items()
        if scenario.view == visit.view or name in library.own
    ]
    if isinstance(visit.own_file, Scenario):
        offered.insert(0, (OWN_FILE, visit.own_file.title))
    return html.macros("app/templates/shell.html").presets(offered, "" if visit.lesson else visit.source)


def layout(visit: Visit, slots: Mapping[str, Markup]) -> Markup:
    """The whole page for the present view, with its slots filled."""
    view = visit.view
    return Markup(
        html.TEMPLATES.get_template("app/templates/layout.html").render(
            visit=visit,
            view=view,
            views=all_views().values(),
            page=view.page,
            controls=visit.settings.controls(),
            checks=[key for key in visit.questions if key.startswith("check")],
            lesson=_lesson(view),
            slots=slots,
            scenario_limit=MAX_BYTES,
        )
    )


def figures(view: View, projector: bool) -> dict[str, Any]:
    scale = PROJECTOR_SCALE if projector else 1
    return {block.name: figure_json(block, scale) for block in view.page.blocks() if isinstance(block, Chart)}


@cache
def _lesson(view: View) -> Markup:
    return prose.lesson(view.text("lesson.md"))
