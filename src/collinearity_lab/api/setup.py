"""From the name of a view or a scenario, and some settings, to all that is needed to compute."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File, read_bytes
from collinearity_lab.settings import Settings
from collinearity_lab.tables import MAX_BYTES
from collinearity_lab.views import View, all_views

Folder = str | PathLike[str] | None


@dataclass(frozen=True)
class Setup:
    title: str
    view: View
    settings: Settings
    pinned: Settings | None
    text: str = ""
    locked: Sequence[str] = ()


def set_up(
    name: str | PathLike[str], settings: Mapping[str, Any], pin: Mapping[str, Any] | None, folder: Folder
) -> Setup:
    """`settings` and `pin` override a scenario's own."""
    if view := all_views().get(str(name).lower()):
        return Setup(view.question, view, view.settings(**_with_file(view, settings)), pinned(view, pin))

    from collinearity_lab.scenarios import library  # a plain view need not wait for the file formats
    from collinearity_lab.scenarios.format import Lesson

    scenario = library.find(str(name), Path(folder) if folder else None, also=all_views())[1]
    if isinstance(scenario, Lesson):
        raise InputError(f"{name}: is a lesson, but a view or a scenario is needed here")
    view, pin = scenario.view, scenario.pin if pin is None else pin
    chosen = view.settings(**scenario.settings | _with_file(view, settings))
    return Setup(scenario.title, view, chosen, pinned(view, pin), scenario.text, scenario.locked)


def _with_file(view: View, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A path stands for the file that a student would upload."""
    path = settings.get("upload")
    if not (view.pipeline.adopt and isinstance(path, str | PathLike)):
        return dict(settings)
    upload = {"upload": File(Path(path).name, read_bytes(Path(path), MAX_BYTES))}
    return view.settings().implied_by(upload) | dict(settings) | upload


def pinned(view: View, pin: Mapping[str, Any] | None) -> Settings | None:
    if pin is None:
        return None
    if not isinstance(pin, Mapping):
        raise InputError(Fault.of_value("pin", pin, "must be a dictionary of settings, such as {'rho': 0}"))
    values, faults = view.settings.read(pin)
    if faults:
        raise InputError(*(fault.within("pin") for fault in faults))
    return view.settings(**values)
