"""A teacher's folder, while a class uses it and the teacher edits it."""

import sys
from collections.abc import Sequence
from pathlib import Path

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.notation.printing import printable
from collinearity_lab.scenarios import library
from collinearity_lab.scenarios.library import Library


class Shelf:
    """What cannot be read just now is served as it last was. Only the teacher is told, in the terminal."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._latest = library.load()
        self._told: Sequence[Fault] = ()

    def library(self) -> Library:
        if self._folder is None:
            return self._latest
        try:
            self._latest = library.load(self._folder, earlier=self._latest)
            faults = [fault for faults in self._latest.broken.values() for fault in faults]
        except InputError as error:
            faults = list(error.faults)
        if faults != list(self._told):
            self._told = faults
            print(_report(faults), file=sys.stderr, flush=True)
        return self._latest


def _report(faults: Sequence[Fault]) -> str:
    if not faults:
        return "All your scenario files load again."
    lines = [printable(fault.worded()) for fault in faults]
    return "\n".join([*lines, "Until that is mended, students get the last version that loaded, if there was one."])
