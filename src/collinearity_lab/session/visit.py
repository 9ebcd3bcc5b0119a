"""The desk on screen, with all its names looked up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.scenarios.format import Lesson, Step
from collinearity_lab.session import questions
from collinearity_lab.session.questions import Asked
from collinearity_lab.session.sources import Sources
from collinearity_lab.session.work import Desk, Work
from collinearity_lab.settings import Settings
from collinearity_lab.views import HOME, View, all_views


@dataclass(frozen=True, eq=False)
class Visit:
    work: Work
    sources: Sources
    view: View
    scenario: Step | None  # a lesson's step is one too
    lesson: Lesson | None
    settings: Settings
    pinned: Settings | None
    faults: Sequence[Fault]  # why something on the desk cannot be shown; it stays there all the same

    @staticmethod
    def of(work: Work, sources: Sources) -> "Visit":
        """Raises FileAwaited if the desk needs a file that has not arrived."""
        desk, faults = work.desk, []
        try:
            guide = sources.guide(desk.place)
        except InputError as error:
            guide, faults = None, list(error.faults)
        scenario: Step | None
        if isinstance(guide, Lesson):
            lesson, scenario = guide, guide.steps[desk.place.step_in(guide) - 1]
        else:
            lesson, scenario = None, guide
        view = scenario.view if scenario else all_views().get(desk.place.view, all_views()[HOME])
        upload = {"upload": sources.files.get(desk.upload)} if view.pipeline.adopt else {}

        def read(written: Mapping[str, str]) -> dict[str, Any]:
            values, refused = view.settings.read(written)
            faults.extend(refused)
            return values | upload

        start, locked = (scenario.settings, scenario.locked) if scenario else ({}, [])
        unlocked = {name: text for name, text in desk.settings.items() if name not in locked}
        settings = view.settings(**start | read(unlocked))
        pinned = None if desk.pin is None else view.settings(**read(desk.pin))
        return Visit(work, sources, view, scenario, lesson, settings, pinned, faults)

    def at(self, desk: Desk) -> "Visit":
        return Visit.of(self.work.show(desk), self.sources)

    @property
    def desk(self) -> Desk:
        return self.work.desk

    @property
    def start(self) -> Mapping[str, Any]:
        """The scenario's own settings."""
        return self.scenario.settings if self.scenario else {}

    @property
    def locked(self) -> Sequence[str]:
        return self.scenario.locked if self.scenario else ()

    def differs_from(self, values: Mapping[str, Any]) -> bool:
        """Whether the screen shows something else than it would at these settings and the defaults."""
        return bool(self.settings.written(values).keys() - self.settings.unused())

    @property
    def has_left_the_text(self) -> bool:
        """Whether the scenario's text may be false by now. Turning a picture or tapping a dot cannot make it so."""
        harmless = set(self.settings.after_fitting) - self.start.keys()
        return bool(self.settings.written(self.start).keys() - self.settings.unused() - harmless)

    @property
    def shows_summary(self) -> bool:
        return self.lesson is not None and self.work.summary_at == self.work.at

    @property
    def is_guided(self) -> bool:
        return bool(self.lesson or self.locked or (self.scenario and self.scenario.question))

    @cached_property
    def step_questions(self) -> list[Asked | None]:
        """One for each step of the lesson, or for the scenario alone."""
        steps = self.lesson.steps if self.lesson else [self.scenario] if self.scenario else []
        return questions.of_steps(self.desk.place.lasting_source, steps)

    @property
    def step(self) -> int:
        """Counted from 1. A scenario is a single step."""
        return self.desk.place.step_in(self.lesson) if self.lesson else 1

    @cached_property
    def questions(self) -> dict[str, Asked]:
        """By key in a link. A scenario's question takes the place of the view's predict-first one."""
        asked = dict(questions.of_view(self.view))
        if self.is_guided:
            del asked["predict"]
        if self.scenario and (own := self.step_questions[self.step - 1]):
            asked["answer"] = own
        return asked

    def choice(self, asked: Asked) -> int | None:
        choice = self.work.answers.get(asked.id)
        return choice if choice in range(1, len(asked.question.answers) + 1) else None

    @property
    def is_veiled(self) -> bool:
        """Results stay hidden until the student commits to a prediction."""
        return "answer" in self.questions and self.choice(self.questions["answer"]) is None
