"""The page around a scene: all that follows from the visit alone, before anything is computed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from collinearity_lab.errors import InputError
from collinearity_lab.notation.numbers import plain
from collinearity_lab.render import prose
from collinearity_lab.render.templating import TEMPLATES, macros
from collinearity_lab.scenarios.format import MAX_BYTES, Lesson, Prediction
from collinearity_lab.scenarios.reader import view_questions
from collinearity_lab.session import links, questions
from collinearity_lab.session.screen import Parts
from collinearity_lab.session.summary import summary
from collinearity_lab.session.visit import Visit
from collinearity_lab.settings.kinds import Number
from collinearity_lab.settings.shared import Truth
from collinearity_lab.views import HOME, Group, View, all_views

UPLOAD_DID_NOT_TRAVEL = (
    "This link was made with an uploaded file that is not in this browser: a file does not travel with its link. "
    "Upload it here, and the link's choice of columns applies."
)

_SHELL = "session/templates/shell.html"


def shell_parts(visit: Visit, notices: Sequence[str]) -> Parts:
    shell = macros(_SHELL)
    slots = {
        "notices": shell.notices(notices),
        "missing": shell.missing(_what_is_missing(visit)),
        "presets": _presets(_offered(visit), "" if visit.has_left_the_text else visit.desk.place.scenario),
        "resume": _resume(visit),
        "truth": _changed_truth(visit),
        "guide": shell.guide(visit, _question(visit, "answer"), _is_only_a_description(visit), prose.on_page),
        "summary": summary(visit),
        "pin": shell.pin(visit.pinned is not None),
        "link-note": shell.link_note(links.uses_upload(visit), visit.desk.place.file_id is not None),
    }
    slots |= {key: _question(visit, key) for key in questions.of_view(visit.view)}
    unused = visit.settings.unused()
    controls = {
        name: _state(visit, name, value) | {"locked": name in visit.locked, "hidden": name in unused}
        for name, value in visit.settings.values().items()
    }
    return Parts(slots=slots, controls=controls)


def _state(visit: Visit, name: str, value: Any) -> dict[str, Any]:
    control = visit.settings.controls()[name]
    if isinstance(control, Number):
        return {"text": plain(value), "position": control.position(value)}
    if (draft := visit.desk.drafts.get(name)) is None:
        return {"text": control.write(value)}
    rules = [fault.rule for fault in visit.settings.read({name: draft}).faults]
    return {"text": draft, "status": f"Not applied: {rules[0]}." if rules else "Not applied yet."}


def _what_is_missing(visit: Visit) -> list[str]:
    missing = [fault.worded() for fault in visit.faults]
    if links.uses_upload(visit) and visit.sources.files.get(visit.desk.upload) is None:
        missing.append(UPLOAD_DID_NOT_TRAVEL)
    return missing


def _changed_truth(visit: Visit) -> Markup:
    """Its sliders are folded away, and it carries from view to view, so a change could go unnoticed."""
    values, names = visit.settings.values(), Truth.controls().keys()
    if names.isdisjoint(visit.settings.written()):
        return Markup()
    return macros(_SHELL).truth(*(plain(values[name]) for name in names))


def _is_only_a_description(visit: Visit) -> bool:
    """A built-in scenario's text just says what is on screen. A lesson's or a teacher's may also say what to do."""
    place = visit.desk.place
    return not (visit.is_guided or place.file_id is not None or place.scenario in visit.sources.library.own)


def _question(visit: Visit, key: str) -> Markup:
    if (asked := visit.questions.get(key)) is None:
        return Markup()
    question, choice, its_case = asked.question, visit.choice(asked), ""
    if not isinstance(question, Prediction):
        has_moved_on = bool(choice) and visit.has_left_the_text
    elif has_moved_on := visit.differs_from(question.then):
        its_case = _case_of_the_prediction(visit.view)
    elif not choice:
        return Markup()  # its answer is on screen
    return macros(_SHELL).question(key, asked.id, question, choice, its_case, has_moved_on, prose.on_page)


@cache
def _case_of_the_prediction(view: View) -> str:
    return urlencode({"view": view.name} | view.settings(**view_questions(view).predict.then).written())


class _Preset(NamedTuple):
    name: str
    title: str
    kind: str = "scenario"


def _offered(visit: Visit) -> tuple[_Preset, ...]:
    """The student's own file, then the teacher's scenarios and this view's built-in ones."""
    library, offered = visit.sources.library, []
    if name := visit.work.own_file:
        with suppress(InputError):
            own = visit.sources.own(name)
            offered.append(
                _Preset(name, f"{own.title} (your file)", "lesson" if isinstance(own, Lesson) else "scenario")
            )
    for name, scenario in sorted(library.scenarios.items(), key=lambda entry: entry[0] not in library.own):
        if scenario.view is visit.view or name in library.own:
            offered.append(_Preset(name, scenario.title))
    return tuple(offered)


@lru_cache(maxsize=64)
def _presets(offered: tuple[_Preset, ...], present: str) -> Markup:
    return macros(_SHELL).presets(offered, present)


def _resume(visit: Visit) -> Markup:
    bookmark = visit.work.bookmark
    if bookmark and not visit.lesson:
        with suppress(InputError):
            if isinstance(lesson := visit.sources.guide(bookmark), Lesson):
                return macros(_SHELL).resume(lesson, bookmark.lesson, bookmark.step_in(lesson))
    return Markup()


def undoable(notice: str) -> Markup:
    return macros(_SHELL).undoable(notice)


def retryable(notice: str) -> Markup:
    return macros(_SHELL).retryable(notice)


def layout(visit: Visit, slots: Mapping[str, Markup]) -> Markup:
    """The whole page for the present view, with its slots filled."""
    view = visit.view
    page = TEMPLATES.get_template("session/templates/layout.html").render(
        view=view,
        groups={group: [other for other in all_views().values() if other.group == group] for group in Group},
        home=HOME,
        lessons=visit.sources.library.lessons,
        work=visit.work,
        layout=view.layout,
        controls=view.settings.controls(),
        checks=[key for key in questions.of_view(view) if key != "predict"],
        lesson=_lesson(view),
        slots=slots,
        scenario_limit=MAX_BYTES,
    )
    return Markup(page)


@cache
def _lesson(view: View) -> Markup:
    return prose.lesson(view.text("lesson.md"))
