"""The scenarios and lessons on offer: the built-in ones, and a teacher's folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from collinearity_lab.errors import Fault, InputError, quote, suggest, unknown
from collinearity_lab.files import read_bytes
from collinearity_lab.scenarios.format import MAX_BYTES, Lesson, Scenario, Step
from collinearity_lab.scenarios.reader import read

BUILTIN = Path(__file__).parent / "builtin"

T = TypeVar("T")


def read_file(path: Path) -> Scenario | Lesson:
    return read(str(path), read_bytes(path, MAX_BYTES))


def steps_by_place(item: Scenario | Lesson) -> Mapping[str, Step]:
    """By how a fault's place starts."""
    return {"": item} if isinstance(item, Scenario) else {f"step[{n}].": step for n, step in enumerate(item.steps, 1)}


def try_out(name: str, item: Scenario | Lesson) -> None:
    """Finds the faults that show only on computing, such as a column that the dataset lacks."""
    faults = [
        fault.within(f"{name}: {prefix}settings")
        for prefix, step in steps_by_place(item).items()
        if step.view.pipeline.adopt  # only a view of tables can have such faults
        for fault in step.view.scene(step.view.settings(**step.settings)).faults
    ]
    if faults:
        raise InputError(*faults)


def is_lab_file(path: Path) -> bool:
    return path.name.lower().endswith((".toml", ".toml.txt"))  # Notepad adds .txt unless told not to


def files_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if is_lab_file(path) and not path.name.startswith("."))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{folder}: no such folder") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from None


def name_of(path: Path) -> str:
    return path.name.lower().removesuffix(".txt").removesuffix(".toml")


@dataclass(frozen=True)
class Library:
    scenarios: Mapping[str, Scenario]
    lessons: Mapping[str, Lesson]
    own: frozenset[str]  # the names that come from the teacher's folder
    broken: Mapping[str, tuple[Fault, ...]]  # the faults of each file there that did not load

    def scenario(self, name: str) -> Scenario:
        return _find("scenario", name, self.scenarios)

    def lesson(self, name: str) -> Lesson:
        return _find("lesson", name, self.lessons)


def _find(kind: str, name: str, items: Mapping[str, T]) -> T:
    if (item := items.get(name.strip().lower())) is None:
        raise InputError(unknown(kind, name, kind, items))
    return item


def load(folder: Path | None = None, earlier: Library | None = None) -> Library:
    """Reads the folder anew, so edits show. A file there replaces a built-in one of the same name.

    For a file that does not load, its version in `earlier` stands in.
    """
    own: dict[str, Scenario | Lesson] = {}
    broken: dict[str, tuple[Fault, ...]] = {}
    for path in files_in(folder) if folder else ():
        try:
            if name_of(path) in own:
                raise InputError(f"{path}: another file here also has the name {quote(name_of(path))}")
            own[name_of(path)] = read_file(path)
        except InputError as error:
            broken[path.name] = error.faults
            if earlier and (name := name_of(path)) in earlier.own:
                own.setdefault(name, earlier.scenarios.get(name) or earlier.lessons[name])
    items = own | {name: item for name, item in _builtin().items() if name not in own}
    scenarios = [(name, item) for name, item in items.items() if isinstance(item, Scenario)]
    return Library(
        scenarios=dict(sorted(scenarios, key=lambda entry: (entry[1].view.order, entry[1].order))),
        lessons={name: item for name, item in items.items() if isinstance(item, Lesson)},
        own=frozenset(own),
        broken=broken,
    )


def find(name: str, folder: Path | None, also: Iterable[str] = ()) -> tuple[str, Scenario | Lesson]:
    """By name or by path. `also` holds other names that the user may have meant."""
    if is_lab_file(path := Path(name)):
        return name_of(path), read_file(path)
    paths = [*(files_in(folder) if folder else ()), *_builtin_files()]
    for path in paths:  # only the one file is read, so that a command need not wait for every view
        if name_of(path) == name.lower():
            return name.lower(), read_file(path)
    raise InputError(f"{quote(name)}: nothing has this name; {suggest(name, [*also, *map(name_of, paths)])}")


def _builtin_files() -> list[Path]:
    return sorted(BUILTIN.glob("*/*.toml"), reverse=True)


@cache
def _builtin() -> dict[str, Scenario | Lesson]:
    return {name_of(path): read_file(path) for path in _builtin_files()}
