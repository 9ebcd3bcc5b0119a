"""The views. Each is a folder, in which settings.py → compute.py → words.py → scene.py.

Only a view's `ABOUT` is imported at the start, so it costs nothing until it is opened.
"""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, cached_property
from importlib import import_module, resources
from typing import Any, Generic, TypeVar

from collinearity_lab.errors import InputError, unknown
from collinearity_lab.files import File
from collinearity_lab.progress import Progress, unwatched
from collinearity_lab.scene import Scene
from collinearity_lab.scene.layout import Layout
from collinearity_lab.settings import Settings

HOME = "sampling"

S = TypeVar("S", bound=Settings)
R = TypeVar("R")


def _with_settings(earlier: Any, settings: Settings, progress: Progress) -> Any:
    return replace(earlier, settings=settings)


@dataclass(frozen=True)
class Pipeline(Generic[S, R]):
    settings: type[S]
    compute: Callable[[S, Progress], R]
    scene: Callable[[R, R | None], Scene]
    """From the result, and the pinned result if there is one."""
    layout: Layout
    adopt: Callable[[S, File | None, Progress], S] | None = None
    """For a view with the setting `upload`: checks a new file there, given the one before, and may refuse it."""
    update: Callable[[R, S, Progress], R] = _with_settings
    """From an earlier result, where the settings' `cost_after` says that this saves work."""


class Group(StrEnum):
    """The navigation puts each view under the wider question that it helps to answer."""

    HARM = "What goes wrong?"
    CAUSE = "Why?"
    CURE = "What helps?"
    ARITHMETIC = "And rounding?"
    PRACTICE = "And real data?"


@dataclass(frozen=True)
class View:
    name: str
    order: int
    group: Group
    label: str
    topic: str
    question: str
    shows_model: bool = False  # it draws from y = β₀ + β₁x₁ + β₂x₂ + noise, and its heading says so

    @cached_property
    def pipeline(self) -> Pipeline[Any, Any]:
        return import_module(f"{__name__}.{self.name}.scene").PIPELINE

    @property
    def settings(self) -> type[Settings]:
        return self.pipeline.settings

    @property
    def layout(self) -> Layout:
        return self.pipeline.layout

    def text(self, filename: str) -> str:
        return resources.files(f"{__name__}.{self.name}").joinpath(filename).read_text(encoding="utf-8")

    def result(self, settings: Settings, earlier: Mapping[Settings, Any], progress: Progress = unwatched) -> Any:
        """`earlier` holds results by their settings, and the one that saves most work is built on."""
        if settings in earlier:
            return earlier[settings]
        nearest = min(earlier, key=settings.cost_after, default=None)
        if nearest is not None and settings.cost_after(nearest) < settings.cost():
            return self.pipeline.update(earlier[nearest], settings, progress)
        return self.pipeline.compute(settings, progress)

    def __reduce__(self) -> tuple[Any, ...]:
        return find_view, (self.name,)

    def scene(self, settings: Settings, pinned: Settings | None = None) -> Scene:
        return self.pipeline.scene(self.result(settings, {}), self.result(pinned, {}) if pinned else None)


@cache
def all_views() -> dict[str, View]:
    """In the order to learn them."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    views: list[View] = [import_module(f"{__name__}.{folder}").ABOUT for folder in folders]
    return {view.name: view for view in sorted(views, key=lambda view: view.order)}


def find_view(name: str) -> View:
    if (view := all_views().get(name.strip().lower())) is None:
        raise InputError(unknown("view", name, "view", all_views()))
    return view
