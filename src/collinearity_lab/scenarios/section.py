"""One TOML table, read key by key. Faults are collected, so that a teacher sees them all at once."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from collinearity_lab.errors import quote, suggest
from collinearity_lab.experiment import CARRIED

T = TypeVar("T")

_RULES: dict[type, str] = {
    str: "must be text in quotes",
    int: "must be a whole number",
    bool: "must be true or false, without quotes",
    list: "must be a list",
    dict: "must be a table",
}


def misplaced(key: str) -> str:
    """Where a key belongs, for those that teachers most often put under the wrong heading."""
    if key in CARRIED:
        return "settings go under the heading [settings], or [step.settings] in a lesson"
    if key in ("question", "settings"):
        return f"in a lesson, the heading is [step.{key}]"
    return "move it above the [headings]" if key in ("title", "view", "text", "locked", "notes", "minutes") else ""


class Section:
    def __init__(self, table: Mapping[str, Any], keys: Sequence[str], place: str, faults: list[str]) -> None:
        self.place = place
        self.faults = faults
        self.table: dict[str, Any] = {}
        for key, value in table.items():
            if key.lower() in self.table:
                self.fault(key, value, "is given twice, in different letter case")
            elif key.lower() in keys:
                self.table[key.lower()] = value
            else:
                self.fault(key, value, f"no such key here; {misplaced(key) or suggest(key, keys)}")

    def fault(self, key: str, value: Any, rule: str) -> None:
        self.faults.append(f"{self.place}{key[:60]} = {quote(value)}: {rule}")

    def get(self, key: str, default: T) -> T:
        """The value, which must have the type of `default`."""
        value = self.table.get(key, default)
        if isinstance(value, str) and re.search(r"[\0-\x08\x0b-\x1f]", value):
            self.fault(key, value, "a backslash here turned into a control code; use 'single quotes' to keep it")
        if type(value) is type(default):
            return value
        self.fault(key, value, _RULES[type(default)])
        return default

    def required_text(self, key: str) -> str:
        text = self.get(key, "").strip()
        if not text and isinstance(self.table.get(key, ""), str):
            self.faults.append(f"{self.place}{key} is missing or empty: it is required")
        return text

    def child(self, key: str, keys: Sequence[str]) -> "Section | None":
        table: dict[str, Any] = self.get(key, {})
        return Section(table, keys, f"{self.place}{key}.", self.faults) if table is self.table.get(key) else None

    def children(self, key: str, keys: Sequence[str], least: int, most: int) -> list["Section"]:
        tables = self.table.get(key, [])
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            self.fault(key, tables, "must be tables, each under a heading in double brackets")
            return []
        if not least <= len(tables) <= most:
            self.faults.append(f"{self.place}{key}: {len(tables)} given, but there must be {least} to {most}")
        return [
            Section(table, keys, f"{self.place}{key}[{number}].", self.faults)
            for number, table in enumerate(tables[:most], 1)
        ]
