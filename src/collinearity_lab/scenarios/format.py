"""What scenario and lesson files hold. docs/files.md describes them for teachers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import tomli_w

from collinearity_lab.controls import Settings
from collinearity_lab.views import View

VERSION = 1
MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Answer:
    text: str
    feedback: str
    correct: bool


@dataclass(frozen=True)
class Question:
    prompt: str
    answers: tuple[Answer, ...]
    then: Mapping[str, Any] = field(default_factory=dict)  # the settings that show the answer

    @property
    def is_marked(self) -> bool:
        """A question may be a matter of opinion, with no correct answer."""
        return any(answer.correct for answer in self.answers)


@dataclass(frozen=True)
class Scenario:
    title: str
    view: View
    settings: Mapping[str, Any]
    text: str = ""
    question: Question | None = None
    locked: tuple[str, ...] = ()
    notes: str = ""  # for the teacher: never sent to a browser
    minutes: int = 0
    order: int = 0


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Scenario, ...]
    text: str = ""
    notes: str = ""

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


def write_scenario(scenario: Scenario, settings: Settings) -> str:
    """A scenario file with every one of `settings`. Teacher's notes are left out: students can save too."""
    document: dict[str, Any] = {"version": VERSION, "title": scenario.title, "view": scenario.view.name}
    if scenario.text:
        document["text"] = scenario.text
    if scenario.locked:
        document["locked"] = scenario.locked
    document["settings"] = {name: value for name, value in settings.values().items() if value is not None}
    if question := scenario.question:
        document["question"] = {"prompt": question.prompt, "answer": [vars(item) for item in question.answers]}
    return tomli_w.dumps(document, multiline_strings=True)
