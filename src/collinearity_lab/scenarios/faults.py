"""pydantic's errors, in words for a teacher who has never seen TOML."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from collinearity_lab.errors import Fault, InputError, suggest
from collinearity_lab.scenarios.format import (
    GIVEN_TWICE,
    MUST_BE_TEXT,
    Answer,
    Question,
    Section,
    Step,
    where_it_belongs,
)

_RULES = {
    "string_type": MUST_BE_TEXT,
    "int_type": "must be a whole number",
    "bool_type": "must be true or false, without quotes",
    "list_type": "must be a list",
    "dict_type": "must be a table",
    "model_type": "must be a table",
}
_SECTIONS: dict[str, type[Section]] = {"step": Step, "question": Question, "answer": Answer}
# pydantic names a list that was left out by its field, not by its key in the file.
_KEYS_OF_FIELDS = {"steps": "step", "answers": "answer"}


def faults_of(error: ValidationError, top: type[Section]) -> list[Fault]:
    """Already in words, so that no host takes a key of the file for one of its own options."""
    return [Fault(fault.worded()) for details in error.errors() for fault in _faults(details, top)]


def _faults(error: Mapping[str, Any], top: type[Section]) -> Iterator[Fault]:
    kind, value, path = error["type"], error["input"], _path(error["loc"])
    *outer, key = [part for part in ("", *error["loc"]) if isinstance(part, str)]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        is_table = isinstance(value, dict)  # then each fault is about a key under it
        for fault in cause.faults:
            yield replace(fault, option=f"{path}.{fault.option}" if is_table else path)
    elif kind == "extra_forbidden":
        yield Fault.of_value(path, value, _why_unknown(key, _SECTIONS.get(outer[-1], top).known_keys()))
    elif kind == "miscount":
        yield Fault(error["msg"], _path([*error["loc"][:-1], _KEYS_OF_FIELDS.get(key, key)]))
    elif kind == "missing":
        yield Fault(f"{path} is missing: it is required")
    else:
        yield Fault.of_value(path, value, str(cause or _RULES.get(kind, error["msg"])))


def _why_unknown(key: str, known: Sequence[str]) -> str:
    if key.lower() in known:
        return GIVEN_TWICE
    return f"no such key here; {where_it_belongs(key.lower()) or suggest(key, known)}"


def _path(parts: Sequence[str | int]) -> str:
    """Such as step[2].settings, counting from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts).removeprefix(".")
