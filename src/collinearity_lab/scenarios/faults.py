"""pydantic's errors, in words for a teacher who has never seen TOML."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from collinearity_lab.errors import Fault, InputError, suggest
from collinearity_lab.scenarios.format import Answer, Question, Section, Step, where_it_belongs

_RULES = {
    "string_type": "must be text in quotes",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false, without quotes",
    "list_type": "must be a list",
    "dict_type": "must be a table",
    "model_type": "must be a table",
}
_SECTIONS: dict[str, type[Section]] = {"step": Step, "question": Question, "answer": Answer}
_HOW_MANY = {"step": "1 to 100", "answer": "2 to 8"}


def faults_of(error: ValidationError, top: type[Section]) -> list[Fault]:
    return [fault for details in error.errors() for fault in _faults(details, top)]


def _faults(error: Mapping[str, Any], top: type[Section]) -> Iterator[Fault]:
    kind, value, path = error["type"], error["input"], _path(error["loc"])
    *outer, key = [part for part in ("", *error["loc"]) if isinstance(part, str)]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):  # about the key itself, or about keys under it
        for fault in cause.faults:
            yield replace(fault, option=path if fault.option == key else _path([path, fault.option]))
    elif kind == "extra_forbidden":
        fields = _SECTIONS.get(outer[-1], top).model_fields
        hint = where_it_belongs(key) or suggest(key, [field.alias or name for name, field in fields.items()])
        yield Fault.of_value(path, value, f"no such key here; {hint}")
    elif key in _HOW_MANY and kind in ("missing", "too_short", "too_long"):
        given = 0 if kind == "missing" else len(value)
        yield Fault(f"{path}: {given} given, but there must be {_HOW_MANY[key]}")
    elif key in _HOW_MANY:
        yield Fault.of_value(path, value, "must be tables, each under a heading in double brackets")
    elif kind == "missing":
        yield Fault(f"{path} is missing: it is required")
    else:
        yield Fault.of_value(path, value, str(cause or _RULES.get(kind, error["msg"])))


def _path(parts: Sequence[str | int]) -> str:
    """Such as step[2].settings, counting from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in parts if part != "").lstrip(".")
