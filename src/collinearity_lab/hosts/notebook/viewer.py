from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

import panel as pn
import param

from collinearity_lab.api.result import Result
from collinearity_lab.api.setup import Folder, Setup, pinned, set_up
from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File
from collinearity_lab.hosts.notebook.board import Board
from collinearity_lab.hosts.panel import internals
from collinearity_lab.progress import unwatched
from collinearity_lab.scene import Scene
from collinearity_lab.settings import Settings
from collinearity_lab.settings.changes import SetAside, by_hand


class Lab(pn.viewable.Viewer):
    """One view, live. Show it in a notebook, or put it in a Panel layout."""

    settings: Any = param.ClassSelector(
        class_=Settings, constant=True, doc="Set its parameters, or bind your own widgets to them."
    )
    pinned = param.ClassSelector(class_=Settings, doc="Settings to compare with, a dictionary of them, or None.")
    result: Any = param.ClassSelector(class_=Result, constant=True, doc="What `run` gives at the present settings.")
    scene: Any = param.ClassSelector(class_=Scene, constant=True, precedence=-1, doc="What the displays draw.")

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._set_aside: SetAside = {}
        self._results: dict[Settings, Any] = {}
        settings = setup.settings.editable()
        for name in setup.locked:
            settings.param[name].constant = True
        super().__init__(settings=settings, pinned=setup.pinned)
        self._compute()
        settings.param.watch(self._compute, [name for name in settings.param if name != "name"])
        self.param.watch(self._compute, "pinned")

    def __setattr__(self, name: str, value: Any) -> None:
        if hasattr(self, "setup") and name in self.setup.settings.controls():
            raise InputError(f"{name} is one of the lab's settings: assign to lab.settings.{name}")
        if name == "pinned" and not isinstance(value, Settings | None):
            value = pinned(self.setup.view, value)
        super().__setattr__(name, value)

    def __panel__(self) -> pn.viewable.Viewable:
        """Each display gets figures of its own, since a Bokeh figure can be in only one document."""
        return Board(self).layout

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        internals.prepare_notebook()
        return super()._repr_mimebundle_(include, exclude)

    def __repr__(self) -> str:
        return f"<Lab of {self.setup.view.name!r}>"

    def change_by_hand(self, changes: Mapping[str, Any]) -> None:
        """As on the page: a dataset, for one, comes back with the columns that were chosen in it."""
        before = self.settings.replace()
        after, set_aside = by_hand(before, changes, self._set_aside)
        if locked := [name for name in self.setup.locked if getattr(after, name) != getattr(before, name)]:
            raise InputError(*(Fault.of_value(name, getattr(after, name), "this scenario locks it") for name in locked))
        pipeline = self.setup.view.pipeline
        if pipeline.adopt and isinstance(changes.get("upload"), File):
            after = pipeline.adopt(after, before.everything()["upload"], unwatched)
        self._set_aside = set_aside
        self.settings.param.update(
            {name: value for name, value in after.everything().items() if value != getattr(before, name)}
        )
        if pipeline.layout.pins_on:
            self.pinned = before if pipeline.layout.pins_on in changes else None

    def _compute(self, *events: param.parameterized.Event) -> None:
        setup = replace(self.setup, settings=self.settings.replace(), pinned=self.pinned and self.pinned.replace())
        shown = filter(None, [setup.settings, setup.pinned])
        self._results = {settings: setup.view.result(settings, self._results) for settings in shown}
        scene = setup.view.pipeline.scene(self._results[setup.settings], setup.pinned and self._results[setup.pinned])
        with param.edit_constant(self):
            self.param.update(scene=scene, result=Result(setup, scene))


def explore(
    name: str | PathLike[str] = "sampling",
    /,
    *,
    pin: Mapping[str, Any] | None = None,
    scenarios: Folder = None,
    **settings: Any,
) -> Lab:
    """A view or a scenario with widgets and live figures. It takes what `run` takes."""
    return Lab(set_up(name, settings, pin, scenarios))
