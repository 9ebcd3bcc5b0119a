"""From a file's bytes to a scenario or a lesson: the whole of it, or every fault in it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from collinearity_lab.errors import InputError, quote, suggest
from collinearity_lab.files import decode
from collinearity_lab.scenarios.format import MAX_BYTES, VERSION, Answer, Lesson, Question, Scenario
from collinearity_lab.scenarios.section import Section, misplaced
from collinearity_lab.views import HOME, View, find_view

_STEP_KEYS = ("title", "view", "settings", "text", "question", "locked", "notes", "minutes")
_QUESTION_KEYS = ("prompt", "answer")
_TOML_RULES = (
    'text goes in "straight quotes", or in three of them if it has quotes or several lines; write numbers as -0.9, '
    "true in lower case, and [[question.answer]] with double brackets"
)


def read(filename: str, content: bytes) -> Scenario | Lesson:
    """A file with steps is a lesson."""
    document = _parse(filename, content)
    faults: list[str] = []
    is_lesson = any(key.lower() in ("step", "steps") for key in document)
    keys = ("version", "title", "text", "notes", "step") if is_lesson else ("version", "order", *_STEP_KEYS)
    top = Section(document, keys, f"{filename}: ", faults)
    if (version := top.get("version", VERSION)) != VERSION:
        top.fault("version", version, f"this release reads version {VERSION}")
    item = _lesson(top) if is_lesson else replace(_scenario(top), order=top.get("order", 0))
    if faults:
        raise InputError(*faults)
    return item


@cache
def view_questions(view: View) -> dict[str, Question]:
    """A view's predict-first question and its check-yourself ones, by their key in a link."""
    faults: list[str] = []
    top = Section(tomllib.loads(view.text("questions.toml")), ("predict", "check"), f"{view.name}: ", faults)
    keys = (*_QUESTION_KEYS, "then")
    sections = {f"check{number}": item for number, item in enumerate(top.children("check", keys, 0, 9), 1)}
    questions = {
        key: replace(_question(section), then=_settings(section, "then", view))
        for key, section in ({"predict": top.child("predict", keys)} | sections).items()
        if section
    }
    if faults:
        raise InputError(*faults)
    return questions


def _parse(filename: str, content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise InputError(f"{filename}: the file is over 1 MB, the limit for a scenario or lesson")
    text = decode(filename, content)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")
        line = f" in {quote(lines[int(place[1]) - 1].strip())}" if place else ""
        raise InputError(f"{filename}: not valid TOML: {error}{line}; {_TOML_RULES}") from None


def _lesson(top: Section) -> Lesson:
    title = top.required_text("title")
    steps = tuple(map(_scenario, top.children("step", _STEP_KEYS, 1, 100)))
    return Lesson(title, steps, top.get("text", ""), top.get("notes", ""))


def _scenario(section: Section) -> Scenario:
    title, view = section.required_text("title"), _view(section)
    question = section.child("question", _QUESTION_KEYS)
    if not 0 <= (minutes := section.get("minutes", 0)) <= 600:
        section.fault("minutes", minutes, "must be from 0 to 600")
    return Scenario(
        title=title,
        view=view or find_view(HOME),
        settings=_settings(section, "settings", view),
        text=section.get("text", ""),
        question=_question(question) if question else None,
        locked=_locked(section, view) if view else (),
        notes=section.get("notes", ""),
        minutes=minutes,
    )


def _view(section: Section) -> View | None:
    name = section.required_text("view")
    try:
        return find_view(name) if name else None
    except InputError as error:
        section.faults.append(f"{section.place}{error}")
        return None


def _settings(section: Section, key: str, view: View | None) -> Mapping[str, Any]:
    given: dict[str, Any] = section.get(key, {})
    raw = {name.lower(): value for name, value in given.items()}
    if len(raw) < len(given):
        section.fault(key, list(given), "a setting is given twice, in different letter case")
    settings = (view or find_view(HOME)).model.settings
    for name in [name for name in raw if name not in settings.controls() and name in _STEP_KEYS]:
        section.fault(f"{key}.{name}", raw.pop(name), f"no such setting; {misplaced(name)}")
    if view is None:  # the shared settings can still be checked
        raw = {name: value for name, value in raw.items() if name in settings.controls()}
    good, faults = settings.sift(raw)
    section.faults.extend(f"{section.place}{key}.{fault}" for fault in faults)
    return good


def _locked(section: Section, view: View) -> tuple[str, ...]:
    controls = view.model.settings.controls()
    names: list[Any] = section.get("locked", [])
    for name in names:
        if str(name).lower() not in controls:
            section.faults.append(
                f"{section.place}locked = {quote(name)}: no such setting; {suggest(str(name), controls)}"
            )
    return tuple(str(name).lower() for name in names)


def _question(section: Section) -> Question:
    prompt = section.required_text("prompt")
    answers = [
        Answer(item.required_text("text"), item.required_text("feedback"), item.get("correct", False))
        for item in section.children("answer", ("text", "feedback", "correct"), 2, 8)
    ]
    return Question(prompt, tuple(answers))
