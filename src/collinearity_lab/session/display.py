"""One browser's screen: it remembers what was sent, and sends only what changed."""

from collections.abc import Callable
from typing import Any

from collinearity_lab.render import prose
from collinearity_lab.scene.charts import Chart
from collinearity_lab.session import shell
from collinearity_lab.session.screen import Parts
from collinearity_lab.session.visit import Visit

PROJECTOR_SCALE = 1.5

FigureMaker = Callable[[Chart, float], Any]
"""The JSON of a chart's empty figure, at some scale."""


class Display:
    def __init__(self, make_figure: FigureMaker) -> None:
        self._make_figure = make_figure
        self._layout = ""
        self._shown = Parts()

    def forget(self, layout: str) -> None:
        """For a page that another connection filled: all that is known of it is the name of its layout."""
        self._layout, self._shown = layout, Parts()

    def forget_control(self, name: str) -> None:
        """Its widget may now show a value that was refused."""
        self._shown.controls.pop(name, None)

    def changes(self, visit: Visit, parts: Parts) -> dict[str, Any]:
        work, view = visit.work, visit.view
        modes = {
            "projector": work.projector,
            "embed": work.embedded is not None,
            "veiled": visit.is_veiled,
            "guided": visit.is_guided,
            "summary": visit.shows_summary,
        }
        message: dict[str, Any] = {"modes": [mode for mode, is_on in modes.items() if is_on]}
        message["named"] = prose.parts_named(visit.scenario.text) if visit.scenario and visit.is_guided else []
        layout = f"{view.name} projector" if work.projector else view.name
        if layout != self._layout:
            self._layout, self._shown = layout, Parts(slots=dict(parts.slots))
            scale = PROJECTOR_SCALE if work.projector else 1
            message["layout"] = {
                "name": layout,
                "title": f"{view.topic} · Collinearity Lab",
                "html": shell.layout(visit, parts.slots),
                "figures": {name: self._make_figure(chart, scale) for name, chart in view.layout.charts.items()},
            }
        return message | self._shown.update(parts)
