"""The files that a page hands out."""

from collections.abc import Callable
from dataclasses import dataclass

from collinearity_lab.errors import InputError
from collinearity_lab.render.export import BYTE_ORDER_MARK, to_csv
from collinearity_lab.render.svg import to_svg
from collinearity_lab.scenarios import writer
from collinearity_lab.scenarios.format import Scenario
from collinearity_lab.scene import Scene
from collinearity_lab.session import links
from collinearity_lab.session.visit import Visit


@dataclass(frozen=True)
class Saved:
    name: str
    text: str
    as_png: bool = False  # the text is SVG, for the browser to paint


Download = Callable[[Scene | None], Saved]
"""Made once the scene of the present settings is there. While results are hidden, there is none."""


def table(name: str | None, scene: Scene | None) -> Saved:
    tables = scene.all_tables() if scene else {}
    found = tables.get(name) if name else next(iter(scene.tables if scene else ()), None)
    if found is None:
        raise InputError("There is no table to download yet.")
    return Saved(f"{found.name}.csv", BYTE_ORDER_MARK + to_csv(found))


def figure(view: str, name: str, ending: str, truth: bool, scene: Scene | None) -> Saved:
    for chart, drawing in scene.drawings.items() if scene else ():
        if chart.name == name:
            picture = to_svg(chart if truth else chart.without_truth(), drawing)
            return Saved(f"{view}-{name}{'' if truth else '-exam'}.{ending}", picture, as_png=ending == "png")
    raise InputError("There is no figure to download yet.")


def scenario(visit: Visit) -> Saved:
    origin = visit.scenario or Scenario(title="My scenario", view=visit.view.name)  # type: ignore[arg-type]
    text = writer.write(origin, visit.settings, visit.pinned, is_own=visit.desk.place.file_id is not None)
    return Saved("my-scenario.toml", text)


def left_out_of_scenario(visit: Visit) -> list[str]:
    notices = []
    if visit.scenario and visit.scenario.question and visit.desk.place.file_id is None:
        notices.append("Saved without the question, since its feedback and key belong to its author.")
    if links.uses_upload(visit):
        notices.append("Saved without your table: a scenario file holds only the columns that you chose.")
    return notices
