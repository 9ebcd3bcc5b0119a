"""What a browser should show, as named parts. Only the parts that changed are sent."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from collinearity_lab.render import glossary, html, ticks
from collinearity_lab.render.templating import macros
from collinearity_lab.scene import Scene
from collinearity_lab.scene.charts import Chart, Drawing, Grip
from collinearity_lab.views import View

# With no text alternative, a chart is hidden. While a result is awaited, it keeps its place.
_HIDDEN = Drawing((1, 10), (1, 10), {}, "")
_AWAITED = Drawing((1, 10), (1, 10), {}, "Nothing to draw yet.")


@dataclass
class Parts:
    slots: dict[str, Markup] = field(default_factory=dict)
    controls: dict[str, dict[str, Any]] = field(default_factory=dict)
    ranges: dict[str, list[float]] = field(default_factory=dict)
    layers: dict[str, str] = field(default_factory=dict)
    grips: dict[str, Mapping[str, Sequence[Grip]]] = field(default_factory=dict)

    def update(self, newer: "Parts") -> dict[str, dict[str, Any]]:
        """Takes in the newer parts, and returns those that differ."""
        changes = {}
        for kind in _KINDS:
            present = getattr(self, kind)
            changes[kind] = {key: part for key, part in getattr(newer, kind).items() if present.get(key) != part}
            present |= changes[kind]
        return changes

    def __or__(self, other: "Parts") -> "Parts":
        return Parts(**{kind: getattr(self, kind) | getattr(other, kind) for kind in _KINDS})


_KINDS = [item.name for item in fields(Parts)]


def scene_parts(view: View, scene: Scene | None) -> Parts:
    """With no scene, or for a block that it leaves out, the parts are empty."""
    parts = Parts()
    parts.slots["sentence"] = glossary.on_tap(scene.sentence if scene else "")
    parts.slots["downloads"] = _downloads(scene) if scene else Markup()
    for name, pane in view.layout.panes.items():
        parts.slots[name] = html.on_page(scene.panes.get(pane, ()) if scene else (), view.settings.controls())
    for chart in view.layout.charts.values():
        _add_drawing(parts, chart, scene.drawings.get(chart, _HIDDEN) if scene else _AWAITED)
    return parts


def _downloads(scene: Scene) -> Markup:
    tables = tuple((table.name, table.title) for table in scene.tables if len(table))
    return _list_of_downloads(tables, tuple(scene.refit_code.items()))


@lru_cache(maxsize=32)
def _list_of_downloads(tables: tuple[tuple[str, str], ...], code: tuple[tuple[str, str], ...]) -> Markup:
    return macros("session/templates/shell.html").downloads(tables, code)


def _add_drawing(parts: Parts, chart: Chart, drawing: Drawing) -> None:
    caption = chart.caption_of(drawing)
    parts.ranges[chart.name] = [float(end) for end in (*drawing.x, *drawing.y)]
    parts.grips[chart.name] = drawing.grips
    axes = ticks.ticks(chart, drawing) if drawing.layers or drawing.note else ticks.Ticks(Markup(), "")
    slots = {
        "alt": drawing.alt,
        "note": drawing.note,
        "x": caption.x,
        "y": caption.y,
        "legend": html.legend(chart, drawing),
        "ticks": axes.html,
        "widest": axes.labels,
        "labels": ticks.labels(chart, drawing),
    }
    parts.slots |= {f"{chart.name}-{slot}": escape(content) for slot, content in slots.items()}
    for name in chart.layers:
        parts.layers[f"{chart.name}.{name}"] = base64.b64encode(drawing.points(name).tobytes()).decode()
