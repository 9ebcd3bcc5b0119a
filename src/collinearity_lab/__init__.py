"""Conditioning and collinearity in least squares: a browser lab, a command and a library."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from collinearity_lab.errors import InputError

if TYPE_CHECKING:
    from collinearity_lab.api.diagnosis import Diagnosis, diagnose
    from collinearity_lab.api.result import Result, run
    from collinearity_lab.api.simulation import simulate
    from collinearity_lab.hosts.notebook.viewer import Lab, explore

__all__ = ["Diagnosis", "InputError", "Lab", "Result", "diagnose", "explore", "run", "simulate"]

# Loaded on first use, so that the command line does not wait for NumPy, nor a script for Panel.
_MODULES = {
    "api.diagnosis": ("Diagnosis", "diagnose"),
    "api.result": ("Result", "run"),
    "api.simulation": ("simulate",),
    "hosts.notebook.viewer": ("Lab", "explore"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
