"""Conditioning and collinearity in least squares: a browser lab, a command and a library."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from collinearity_lab.errors import InputError

if TYPE_CHECKING:
    from collinearity_lab.api import diagnose, simulate

__all__ = ["InputError", "diagnose", "simulate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts without waiting for NumPy.
    if name in __all__:
        return getattr(import_module("collinearity_lab.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
