"""A lesson on paper: one HTML file that needs nothing else."""

from dataclasses import dataclass
from urllib.parse import urlencode

from markupsafe import Markup

from collinearity_lab.hosts.server import network
from collinearity_lab.render import prose
from collinearity_lab.render.svg import to_svg
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scenarios.format import Lesson, Scenario, Step
from collinearity_lab.scene import Scene
from collinearity_lab.scene.charts import Chart
from collinearity_lab.scene.layout import blocks_in
from collinearity_lab.scene.readouts import Readout

FIGURE_HEIGHT = 200  # low enough that three figures fit across a page, and can still be read


@dataclass(frozen=True)
class Key:
    sentence: str
    readouts: list[Readout]
    figures: list[list[Markup]]  # by row
    shows_rounding: bool


def worksheet(name: str, item: Lesson | Scenario, base_url: str, answers: bool) -> str:
    if isinstance(item, Lesson):
        lesson = item
        queries = [urlencode({"lesson": name, "step": number + 1}) for number in range(len(item.steps))]
    else:
        lesson = Lesson.model_construct(title=item.title, steps=[item])  # the scenario is checked already
        queries = [urlencode({"scenario": name})]
    return TEMPLATES.get_template("hosts/worksheet.html").render(
        lesson=lesson,
        links=[f"{base_url}?{query}" for query in queries],
        keys=[_key(step) for step in lesson.steps] if answers else None,
        prose=prose.on_paper,
        qr_svg=network.qr_svg,
    )


def _key(step: Step) -> Key:
    """Rounding errors differ from one machine to the next, so no number that shows them goes in."""
    view = step.view
    scene = view.scene(view.settings(**step.settings), None if step.pin is None else view.settings(**step.pin))
    shows_rounding = any(item.shows_rounding and not item.folded for item in scene.readouts)
    return Key(
        sentence="" if shows_rounding else scene.sentence,
        readouts=[item for item in scene.readouts if not item.shows_rounding],
        figures=_figures(step, scene),
        shows_rounding=shows_rounding,
    )


def _figures(step: Step, scene: Scene) -> list[list[Markup]]:
    """In the same rows as on screen."""
    rows = (
        [block for block in blocks_in(row) if isinstance(block, Chart) and block in scene.drawings]
        for row in step.view.layout.rows
    )
    return [[Markup(to_svg(chart, scene.drawings[chart], FIGURE_HEIGHT)) for chart in row] for row in rows if row]
