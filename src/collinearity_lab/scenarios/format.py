"""What scenario and lesson files hold. docs/files.md describes them for teachers."""

import re
from dataclasses import replace
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from collinearity_lab.errors import Fault, InputError, unknown
from collinearity_lab.settings.shared import SHARED, SolvedExperiment
from collinearity_lab.views import View, find_view

VERSION = 1
MAX_BYTES = 1_000_000


def _without_control_codes(text: str) -> str:
    if re.search(r"[\0-\x08\x0b-\x1f]", text):
        raise ValueError("a backslash here turned into a control code; use 'single quotes' to keep it")
    return text


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("is required, so it must not be empty")
    return text.strip()


def _released(version: int) -> int:
    if version != VERSION:
        raise ValueError(f"this release reads version {VERSION}")
    return version


def _plausible(minutes: int) -> int:
    if not 0 <= minutes <= 600:
        raise ValueError("must be from 0 to 600")
    return minutes


def _in_lower_case(table: dict[str, Any]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise InputError(Fault.of_value(key, value, "is given twice, in different letter case"))
        lowered[key.lower()] = value
    return lowered


def _read_settings(given: dict[str, Any], view: View | None) -> dict[str, Any]:
    """With no good view, the shared settings can still be checked."""
    given = _in_lower_case(given)
    if view is None:
        given = {name: value for name, value in given.items() if name in SHARED}
    values, faults = (view.settings if view else SolvedExperiment).read(given)
    if faults:
        raise InputError(*map(_with_hint, faults))
    return values


def _with_hint(fault: Fault) -> Fault:
    hint = "" if fault.option in SHARED else where_it_belongs(fault.option)
    return replace(fault, rule=f"no such setting; {hint}") if hint else fault


def where_it_belongs(key: str) -> str:
    """For the keys that teachers most often put under the wrong heading."""
    if key in SHARED:
        return "settings go under the heading [settings], or [step.settings] in a lesson"
    if key in ("question", "settings", "pin"):
        return f"in a lesson, the heading is [step.{key}]"
    return "move it above the [headings]" if key in Step.model_fields else ""


Text = Annotated[StrictStr, AfterValidator(_without_control_codes)]
RequiredText = Annotated[Text, AfterValidator(_filled)]
Version = Annotated[StrictInt, AfterValidator(_released)]


class Section(BaseModel):
    """One TOML table. Its keys may be in any letter case."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _lower_the_keys(cls, given: Any) -> Any:
        return _in_lower_case(given) if isinstance(given, dict) else given


class Answer(Section):
    text: RequiredText
    feedback: RequiredText
    correct: StrictBool = False


class Question(Section):
    prompt: RequiredText
    answers: list[Answer] = Field(alias="answer", min_length=2, max_length=8)

    @property
    def is_marked(self) -> bool:
        """A question may be a matter of opinion, with no correct answer."""
        return any(answer.correct for answer in self.answers)


class Step(Section):
    title: RequiredText
    view: Annotated[View, PlainValidator(lambda name: find_view(str(name)))]
    settings: dict[str, Any] = {}
    pin: dict[str, Any] | None = None
    text: Text = ""
    question: Question | None = None
    locked: list[Any] = []
    notes: Text = ""  # for the teacher: never sent to anyone else's browser
    minutes: Annotated[StrictInt, AfterValidator(_plausible)] = 0

    @field_validator("settings", "pin")
    @classmethod
    def _settings_of_the_view(cls, given: dict[str, Any], context: ValidationInfo) -> dict[str, Any]:
        return _read_settings(given, context.data.get("view"))

    @field_validator("locked")
    @classmethod
    def _names_of_settings(cls, given: list[Any], context: ValidationInfo) -> list[str]:
        names = [str(name).lower() for name in given]
        controls = context.data["view"].settings.controls() if "view" in context.data else names
        if faults := [unknown("locked", name, "setting", controls) for name in names if name not in controls]:
            raise InputError(*faults)
        return names


class Scenario(Step):
    version: Version = VERSION
    order: StrictInt = 0


class Lesson(Section):
    version: Version = VERSION
    title: RequiredText
    text: Text = ""
    notes: Text = ""
    steps: list[Step] = Field(alias="step", min_length=1, max_length=100)

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)


class Prediction(Question):
    then: dict[str, Any]  # the settings that show the answer

    @field_validator("then")
    @classmethod
    def _settings_of_the_view(cls, given: dict[str, Any], context: ValidationInfo) -> dict[str, Any]:
        return _read_settings(given, context.context)


class ViewQuestions(Section):
    """A view's own questions.toml."""

    predict: Prediction
    check: list[Question] = []
