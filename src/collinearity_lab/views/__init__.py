"""The views. Each is a folder with `ABOUT`, model.py, page.py, lesson.md and questions.toml.

Models and pages are imported when first asked for, so a view costs nothing until it is opened.
"""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module, resources
from typing import Any, Generic, TypeVar

from collinearity_lab.controls import Settings
from collinearity_lab.errors import InputError, quote, suggest
from collinearity_lab.progress import Progress, unwatched
from collinearity_lab.report import Result

HOME = "sampling"

S = TypeVar("S", bound=Settings)


@dataclass(frozen=True)
class Model(Generic[S]):
    settings: type[S]
    compute: Callable[[S, Progress], Result]
    work: Callable[[S], float]
    """Roughly the cost of `compute`, in rows drawn and fitted. Much work leaves the event loop."""
    attach: Callable[[S, str, bytes], S] | None = None
    """Takes a user's file, by name and content, into the settings."""
    problem: Callable[[Any], str] | None = None
    """Why a result has no answer. The page still draws it, so that the user can mend the cause."""


@dataclass(frozen=True)
class View:
    name: str
    order: int
    label: str
    topic: str
    question: str

    @property
    def model(self) -> Model[Any]:
        return import_module(f"{__name__}.{self.name}.model").MODEL

    @property
    def page(self) -> Any:
        return import_module(f"{__name__}.{self.name}.page").PAGE

    def text(self, filename: str) -> str:
        return resources.files(f"{__name__}.{self.name}").joinpath(filename).read_text(encoding="utf-8")

    def run(self, values: Mapping[str, Any]) -> tuple[Settings, Result]:
        settings = self.model.settings.read(values)
        result = self.model.compute(settings, unwatched)
        if self.model.problem and (problem := self.model.problem(result)):
            raise InputError(problem)
        return settings, result


@cache
def all_views() -> dict[str, View]:
    """In the order to learn them."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    views: list[View] = [import_module(f"{__name__}.{folder}").ABOUT for folder in folders]
    return {view.name: view for view in sorted(views, key=lambda view: view.order)}


def find_view(name: str) -> View:
    if (view := all_views().get(name.strip().lower())) is None:
        raise InputError(f"view = {quote(name)}: no such view; {suggest(name, all_views())}")
    return view
