"""What scenario and lesson files hold. docs/files.md describes them for teachers."""

import re
from collections.abc import Collection, Mapping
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
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from collinearity_lab.errors import Fault, InputError, unknown
from collinearity_lab.settings.shared import SHARED, OneRefit
from collinearity_lab.views import View, find_view

VERSION = 1
MAX_BYTES = 1_000_000

GIVEN_TWICE = "is given twice, in different letter case"
MUST_BE_TEXT = "must be text in quotes"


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


def _in_lower_case(table: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """A second spelling of a key stays as it is, and so is reported along with the other unknown keys."""
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        is_free = key.lower() not in table and key.lower() not in lowered
        lowered[key.lower() if is_free and key.lower() in known else key] = value
    return lowered


def _read_settings(given: dict[str, Any], view: View | None) -> dict[str, Any]:
    """With no good view, the shared settings and misplaced keys can still be checked."""
    settings = view.settings if view else OneRefit
    if view is None:
        given = {name: value for name, value in given.items() if where_it_belongs(name.lower())}
    values, faults = settings.read(_in_lower_case(given, settings.controls()))
    if faults:
        raise InputError(*(_with_hint(fault, settings.controls()) for fault in faults))
    return values


def _with_hint(fault: Fault, known: Collection[str]) -> Fault:
    name = fault.option.lower()
    if name in known:
        return fault if fault.option == name else replace(fault, rule=GIVEN_TWICE)
    hint = "" if name in SHARED else where_it_belongs(name)
    return replace(fault, rule=f"no such setting; {hint}") if hint else fault


def _how_many(least: int, most: int) -> WrapValidator:
    """pydantic's own limits report either the length of a list or the faults of its items, never both."""

    def check(given: Any, check_items: ValidatorFunctionWrapHandler) -> Any:
        if not isinstance(given, list) or not all(isinstance(item, dict) for item in given):
            raise ValueError("must be tables, each under a heading in double brackets")
        if least <= len(given) <= most:
            return check_items(given)
        miscount = PydanticCustomError("miscount", f"{len(given)} given, but there must be {least} to {most}")
        errors: list[Any] = [{"type": miscount, "input": given}]
        try:
            check_items(given[:most])
        except ValidationError as error:
            errors += map(_to_raise_again, error.errors())
        raise ValidationError.from_exception_data("tables", errors)

    return WrapValidator(check)


def _to_raise_again(error: ErrorDetails) -> Mapping[str, Any]:
    """pydantic knows only its own kinds of error by their names."""
    return {**error, "type": PydanticCustomError("miscount", error["msg"])} if error["type"] == "miscount" else error


def _view(name: Any) -> View:
    if not isinstance(name, str):
        raise ValueError(MUST_BE_TEXT)
    return find_view(_filled(_without_control_codes(name)))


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

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _lower_the_keys(cls, given: Any) -> Any:
        return _in_lower_case(given, cls.known_keys()) if isinstance(given, dict) else given


class Answer(Section):
    text: RequiredText
    feedback: RequiredText
    correct: StrictBool = False


class Question(Section):
    prompt: RequiredText
    answers: Annotated[list[Answer], _how_many(2, 8)] = Field([], alias="answer", validate_default=True)

    @property
    def is_marked(self) -> bool:
        """A question may be a matter of opinion, with no correct answer."""
        return any(answer.correct for answer in self.answers)


class Step(Section):
    title: RequiredText
    view: Annotated[View, PlainValidator(_view)]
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
    steps: Annotated[list[Step], _how_many(1, 100)] = Field([], alias="step", validate_default=True)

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
