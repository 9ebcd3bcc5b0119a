"""Where one browser is in the lab. All of it but its own files fits in a link."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from collinearity_lab.controls import Settings
from collinearity_lab.errors import InputError, quote
from collinearity_lab.experiment import CARRIED
from collinearity_lab.scenarios.format import Lesson, Question, Scenario
from collinearity_lab.scenarios.library import Library
from collinearity_lab.scenarios.reader import view_questions
from collinearity_lab.views import HOME, View, find_view

MODES = ("projector", "embed")
OWN_FILE = "(file)"  # in a link, the name of the scenario or lesson that this browser loaded


class Visit:
    def __init__(self, library: Library, query: str) -> None:
        self.library = library
        self.notices: list[str] = []
        self.own_file: Scenario | Lesson | None = None
        self.view = find_view(HOME)
        self.settings: Settings = self.view.model.settings()
        self._visited: dict[View, Settings] = {}
        self._carried: dict[str, Any] = {}
        self._lesson_answers: dict[tuple[str, int], int] = {}
        fields = _fields(query)
        self.modes = {mode for mode in MODES if fields.get(mode, "0").lower() not in ("0", "false", "no")}
        self.open(query)

    def _enter(self, view: View, settings: Settings) -> None:
        self._visited[self.view] = self.settings
        self.view, self.settings = view, settings
        self.pinned: Settings | None = None
        self.scenario: Scenario | None = None
        self.lesson: Lesson | None = None
        self.source = ""  # the scenario's or lesson's name
        self.step = 0
        self.answers: dict[str, int] = {}

    @property
    def questions(self) -> Mapping[str, Question]:
        """By key in the link. A scenario's question takes the place of the view's predict-first one."""
        questions = dict(view_questions(self.view))
        if self.is_guided:
            del questions["predict"]
        if self.scenario and self.scenario.question:
            questions["answer"] = self.scenario.question
        return questions

    @property
    def locked(self) -> tuple[str, ...]:
        return self.scenario.locked if self.scenario else ()

    @property
    def is_guided(self) -> bool:
        return bool(self.lesson or self.locked or (self.scenario and self.scenario.question))

    @property
    def is_veiled(self) -> bool:
        """Results stay hidden until the student commits to a prediction."""
        return "answer" in self.questions and "answer" not in self.answers

    def starting_values(self) -> dict[str, Any]:
        defaults = {name: control.default for name, control in self.settings.controls().items()}
        return defaults | dict(self.scenario.settings if self.scenario else {})

    def open(self, query: str) -> None:
        """Goes where a link says. Each bad value gets a notice, and the good ones still apply."""
        fields = {key: value for key, value in _fields(query).items() if key not in MODES}
        self._open_place(fields)
        for key, question in self.questions.items():
            if key in fields and (choice := self._numbered(key, fields.pop(key), len(question.answers))):
                self.commit(key, choice)
        pin = fields.pop("pin", None)
        self.change(fields, by_hand=False)
        if pin is not None:
            pinned, faults = self.settings.sift(_fields(pin))
            self.pinned = self._fresh(self.view, {}).replace(**pinned)
            self.notices += [f"pin: {fault}" for fault in faults]

    def _open_place(self, fields: dict[str, str]) -> None:
        lesson, scenario, step = fields.pop("lesson", ""), fields.pop("scenario", ""), fields.pop("step", "1")
        view = find_view(HOME)
        try:
            view = find_view(fields.pop("view", "") or HOME)
        except InputError as error:
            self.notices += error.faults
        try:
            if OWN_FILE in (lesson, scenario):
                item = self.own_file
            elif lesson:
                item = self.library.lesson(lesson)
            else:
                item = self.library.scenario(scenario) if scenario else None
        except InputError as error:
            self.notices += error.faults
            item = None
        if item is None:
            fields.pop("answer", None)
            self._enter(view, self._fresh(view, {}))
        else:
            number = self._numbered("step", step, len(item.steps)) if isinstance(item, Lesson) else 0
            self.begin(item, (lesson or scenario).strip().lower(), number or 1)

    def _numbered(self, key: str, text: str, most: int) -> int:
        if text not in map(str, range(1, most + 1)):
            self.notices.append(f"{key} = {quote(text)}: must be a whole number from 1 to {most}")
            return 0
        return int(text)

    def _fresh(self, view: View, values: Mapping[str, Any]) -> Settings:
        """The view's defaults and `values`, keeping hold of the file that this browser uploaded."""
        defaults = view.model.settings().values()
        earlier = self.settings if view == self.view else self._visited.get(view) or view.model.settings()
        return earlier.replace(**defaults | dict(values))

    def begin(self, item: Scenario | Lesson, name: str, step: int = 1) -> None:
        scenario = item.steps[step - 1] if isinstance(item, Lesson) else item
        self._enter(scenario.view, self._fresh(scenario.view, scenario.settings))
        self.scenario, self.source = scenario, name
        if isinstance(item, Lesson):
            self.lesson, self.step = item, step
            if earlier := self._lesson_answers.get((name, step)):
                self.answers["answer"] = earlier

    def go(self, view: View) -> None:
        """Moves to another view as it was left, with the shared settings as they are now."""
        self._carried |= {name: value for name, value in self.settings.values().items() if name in CARRIED}
        settings = self.settings if view == self.view else self._visited.get(view) or view.model.settings()
        shared = {name: value for name, value in self._carried.items() if name in settings.controls()}
        self._enter(view, settings.replace(**shared))

    def change(self, raw: Mapping[str, Any], by_hand: bool = True) -> None:
        good, faults = self.settings.sift(raw)
        self.notices += faults
        changes = {name: value for name, value in good.items() if value != getattr(self.settings, name)}
        for name in changes.keys() & self.locked:
            self.notices.append(f"{name} = {quote(changes.pop(name))}: this scenario locks {name}")
        if not changes:
            return
        if by_hand:
            controls = self.settings.controls()
            stale = {other for name in changes for other in controls[name].resets if other not in self.locked}
            if self.view.page.pins_on:
                self.pinned = self.settings if self.view.page.pins_on in changes else None
            changes = {name: controls[name].default for name in stale} | changes
        self.settings = self.settings.replace(**changes)

    def commit(self, key: str, choice: int) -> None:
        self.answers[key] = choice
        if self.lesson and key == "answer":
            self._lesson_answers[self.source, self.step] = choice

    def restore(self) -> None:
        """Back to the scenario's own settings."""
        self.settings, self.pinned = self.settings.replace(**self.starting_values()), None

    def reset(self) -> None:
        if self.is_guided:
            self.restore()
        else:
            self._enter(self.view, self._fresh(self.view, {}))

    def query(self) -> str:
        fields: dict[str, Any] = {"view": self.view.name}
        if self.lesson:
            fields |= {"lesson": self.source, "step": self.step}
        elif self.scenario:
            fields["scenario"] = self.source
        start = self.scenario.settings if self.scenario else {}
        written = self.settings.written(*start)
        if self.source != OWN_FILE:  # the server knows the file's values, and a reload should show edits to them
            written = {name: text for name, text in written.items() if getattr(self.settings, name) != start.get(name)}
        fields |= written
        if self.pinned:
            fields["pin"] = urlencode(self.pinned.written())
        return urlencode(fields | self.answers | dict.fromkeys(sorted(self.modes), 1))


def _fields(query: str) -> dict[str, str]:
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    return {key.strip().lower(): value for key, value in pairs}
