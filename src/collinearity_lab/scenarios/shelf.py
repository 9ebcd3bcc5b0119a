"""A teacher's folder, while a class uses it and the teacher edits it."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import read_bytes
from collinearity_lab.notation.printing import printable
from collinearity_lab.scenarios import library
from collinearity_lab.scenarios.format import MAX_BYTES
from collinearity_lab.scenarios.library import Library

WRITING_SECONDS = 30
CUT_SHORT = f"it has lost its end, and may be half written. It is used if it stays so for {WRITING_SECONDS} seconds"


class Shelf:
    """What cannot be read just now is served as it last was. Only the teacher is told, in the terminal."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._latest = library.load()
        self._contents: dict[Path, bytes] = {}
        self._told: Sequence[Fault] = ()

    def library(self) -> Library:
        if self._folder is None:
            return self._latest
        try:
            self._check_that_none_is_half_written(self._folder)
            self._latest = library.load(self._folder, earlier=self._latest)
            faults = [fault for faults in self._latest.broken.values() for fault in faults]
        except InputError as error:
            faults = list(error.faults)
        if faults != list(self._told):
            self._told = faults
            print(_report(faults), file=sys.stderr, flush=True)
        return self._latest

    def _check_that_none_is_half_written(self, folder: Path) -> None:
        """The start of a lesson is itself a good lesson, with fewer steps, so loading alone cannot tell."""
        for path in library.files_in(folder):
            try:
                content, age = read_bytes(path, MAX_BYTES), time.time() - path.stat().st_mtime
            except (InputError, OSError):
                continue  # loading will say so
            if not content:
                continue  # loading refuses it, and its next start is still held against the last whole text
            earlier = self._contents.get(path, b"")
            if len(content) < len(earlier) and earlier.startswith(content) and abs(age) < WRITING_SECONDS:
                raise InputError(f"{path}: {CUT_SHORT}")
            self._contents[path] = content


def _report(faults: Sequence[Fault]) -> str:
    if not faults:
        return "All your scenario files load again."
    lines = [printable(fault.worded()) for fault in faults]
    return "\n".join([*lines, "Meanwhile, students get the last version that loaded, if there was one."])
