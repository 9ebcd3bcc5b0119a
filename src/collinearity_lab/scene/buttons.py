"""Buttons that change settings, starting from the present ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Button:
    name: str
    label: str
    change: Callable[[Any], Mapping[str, Any]]
    """From the present settings, to the values to set."""
    stop_label: str = ""  # with one, the button keeps pressing itself until it is stopped
    is_main: bool = False


@dataclass(frozen=True)
class Buttons:
    label: str  # what they are for
    buttons: Sequence[Button]
