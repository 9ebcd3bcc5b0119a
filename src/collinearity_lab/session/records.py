"""A student's work as the browser keeps it: small records of JSON, by name. docs/work.md describes the format.

The browser has three stores for them, which it never reads itself:

- `browser` is shared by all its tabs, and lasts. Since each record stands alone, two tabs do not undo each other.
- `tab` is one tab's own, so that a reload brings back that tab's desks.
- `entry` goes with one step of the tab's history, for Back.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from collinearity_lab.session.work import Desk, Place, Work

VERSION = 1

Records = Mapping[str, str]

_DESK = TypeAdapter(Desk)
_NUMBER = TypeAdapter(int)
_OF_THE_WORK: dict[str, TypeAdapter[Any]] = {
    "at": TypeAdapter(str),
    "shared": TypeAdapter(dict[str, str]),
    "bookmark": TypeAdapter(Place | None),
    "own_file": TypeAdapter(str),
}
_OF_AN_ENTRY: dict[str, TypeAdapter[Any]] = {
    "at": TypeAdapter(str),
    "summary_at": TypeAdapter(str),
    "projector": TypeAdapter(bool),
    "embedded": TypeAdapter(str | None),
}


@dataclass(frozen=True)
class Stored:
    browser: Records = field(default_factory=dict)
    tab: Records = field(default_factory=dict)
    entry: Records = field(default_factory=dict)

    @property
    def is_from_a_later_release(self) -> bool:
        versions = (store.get("version", "") for store in (self.browser, self.tab, self.entry))
        return any(version.isdecimal() and int(version) > VERSION for version in versions)

    def work(self) -> Work:
        """A damaged record is passed over, and costs nothing but itself."""
        records = {**self.browser, **self.tab, **self.entry}
        work = Work(answers=answers_in(self.browser))
        for desk in desks_in(records):
            work = work.edit(desk)
        for name, kind in (_OF_THE_WORK | _OF_AN_ENTRY).items():
            with suppress(KeyError, ValidationError):
                work = replace(work, **{name: kind.validate_json(records[name])})
        return work if work.at in work.desks else replace(work, at=Work().at)

    @staticmethod
    def of(work: Work) -> "Stored":
        """A lab that is embedded in a course page keeps its desks out of the student's own."""
        answers = {"version": str(VERSION)} | {f"answer/{key}": str(choice) for key, choice in work.answers.items()}
        if work.embedded is not None:
            return Stored(answers, {}, entry(work))
        own = {"version": str(VERSION)} | _of_desks(work.desks.values()) | _of_fields(work, _OF_THE_WORK)
        return Stored(answers | own, own, entry(work))


def entry(work: Work, *also: Desk) -> Records:
    """All that Back needs: the desk on screen, and any other that the next step replaces."""
    return {"version": str(VERSION)} | _of_desks([*also, work.desk]) | _of_fields(work, _OF_AN_ENTRY)


def changes(before: Records, after: Records) -> dict[str, str | None]:
    """None removes a record. Only an answer is ever removed: any other record may be another tab's."""
    cleared = {name: None for name in before if name.startswith("answer/") and name not in after}
    return cleared | {name: text for name, text in after.items() if before.get(name) != text}


def desks_in(records: Records) -> list[Desk]:
    return list(_read_all(records, "desk/", _DESK).values())


def answers_in(records: Records) -> dict[str, int]:
    return _read_all(records, "answer/", _NUMBER)


def _read_all(records: Records, prefix: str, kind: TypeAdapter[Any]) -> dict[str, Any]:
    values = {}
    for name, text in records.items():
        if name.startswith(prefix):
            with suppress(ValidationError):
                values[name.removeprefix(prefix)] = kind.validate_json(text)
    return values


def _of_desks(desks: Iterable[Desk]) -> dict[str, str]:
    return {f"desk/{desk.place.key}": _DESK.dump_json(desk).decode() for desk in desks}


def _of_fields(work: Work, kinds: Mapping[str, TypeAdapter[Any]]) -> dict[str, str]:
    return {name: kind.dump_json(getattr(work, name)).decode() for name, kind in kinds.items()}
