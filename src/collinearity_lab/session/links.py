"""Links: a place, its settings and its pin. A link never carries an answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.scenarios.format import Lesson
from collinearity_lab.session.sources import Sources
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import Place
from collinearity_lab.views import HOME, find_view

# What mail programs, social networks and course systems add to a link.
_TRACKING = re.compile(r"(utm|mc|pk|mtm|hsa|gad)_\w+|_\w+|\w*clid|[gw]braid|igsh(id)?|mkt_tok|ref(_src)?|si|srsltid")
_ANSWER = re.compile(r"answer|predict|check\d+")


@dataclass
class Link:
    place: Place = field(default_factory=Place)
    settings: dict[str, str] = field(default_factory=dict)
    pin: dict[str, str] | None = None
    upload: str = ""
    answers: dict[str, str] = field(default_factory=dict)  # only in a link that was written by hand
    projector: bool = False
    embed: bool = False
    is_bare: bool = False  # the lab's plain address, which asks for nothing in particular
    faults: list[Fault] = field(default_factory=list)  # each bad part is left out, and the good ones still apply


def read(query: str, sources: Sources) -> Link:
    fields = {key: text for key, text in _fields(query).items() if not _TRACKING.fullmatch(key)}
    link = Link(
        is_bare=not fields,
        upload=fields.pop("file", ""),
        answers={key: fields.pop(key) for key in list(fields) if _ANSWER.fullmatch(key)},
        projector=_is_on(fields.pop("projector", "0")),
        embed=_is_on(fields.pop("embed", "0")),
    )
    names = {key: fields.pop(key, "").strip().lower() for key in ("view", "scenario", "lesson", "step")}
    link.place = _place(names, sources, link.faults)
    if "pin" in fields:
        link.pin = _fields(fields.pop("pin"))
    link.settings = fields
    return link


def _fields(query: str) -> dict[str, str]:
    return {key.strip().lower(): text for key, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True)}


def _is_on(text: str) -> bool:
    return text.lower() not in ("0", "false", "no")


def _place(names: Mapping[str, str], sources: Sources, faults: list[Fault]) -> Place:
    view, named = HOME, Place(scenario=names["scenario"], lesson=names["lesson"])
    try:
        view = find_view(names["view"] or HOME).name
    except InputError as error:
        faults += error.faults
    try:
        guide = sources.guide(named)
    except InputError as error:
        faults += error.faults
        guide = None
    if isinstance(guide, Lesson):
        step = numbered("step", names["step"] or "1", len(guide.steps), faults) or 1
        return Place.in_lesson(named.source, guide, step)
    return Place(guide.view.name, scenario=named.source) if guide else Place(view)


def numbered(key: str, text: str, most: int, faults: list[Fault]) -> int | None:
    if text in map(str, range(1, most + 1)):
        return int(text)
    faults.append(Fault.of_value(key, text, f"must be a whole number from 1 to {most}"))
    return None


def write(visit: Visit) -> str:
    place, settings, unused = visit.desk.place, visit.settings, visit.settings.unused()
    fields: dict[str, str | int] = {"view": visit.view.name}
    if place.lesson:
        fields |= {"lesson": place.lesson, "step": visit.step if visit.lesson else place.step}
    elif place.scenario:
        fields["scenario"] = place.scenario
    written = settings.written(visit.start)
    if place.file_id is not None:  # the file may not be where the link is opened
        written = settings.written() | written
    fields |= {name: text for name, text in written.items() if name not in unused}
    if uses_upload(visit):
        fields["file"] = visit.desk.upload
    if visit.pinned:
        fields["pin"] = urlencode(visit.pinned.written())
    return urlencode(fields | ({} if visit.work.embedded is None else {"embed": 1}))


def uses_upload(visit: Visit) -> bool:
    return bool(visit.desk.upload) and "upload" not in visit.settings.unused()
