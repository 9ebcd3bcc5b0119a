"""From a file's bytes to a scenario or a lesson: the whole of it, or every fault in it."""

import re
import tomllib
from functools import cache
from typing import Any

from pydantic import ValidationError

from collinearity_lab.errors import InputError, quote, within
from collinearity_lab.files import decode
from collinearity_lab.memory import BUDGET
from collinearity_lab.scenarios.faults import faults_of
from collinearity_lab.scenarios.format import MAX_BYTES, Lesson, Scenario, ViewQuestions
from collinearity_lab.views import View

_TOML_RULES = (
    'text goes in "straight quotes", or in three of them if it has quotes or several lines; write numbers as -0.9, '
    "true in lower case, and [[question.answer]] with double brackets"
)
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}""")


def read(filename: str, content: bytes) -> Scenario | Lesson:
    return BUDGET.cached(("scenario", filename, content), lambda: _read(filename, content), lambda _: 5 * len(content))


def _read(filename: str, content: bytes) -> Scenario | Lesson:
    """A file with steps is a lesson."""
    document = _parse(filename, content)
    kind = Lesson if any(key.lower() in ("step", "steps") for key in document) else Scenario
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        raise InputError(*(fault.within(filename) for fault in faults_of(error, kind))) from None


@cache
def view_questions(view: View) -> ViewQuestions:
    return ViewQuestions.model_validate(tomllib.loads(view.text("questions.toml")), context=view)


def _parse(filename: str, content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise InputError(f"{filename}: the file is over 1 MB, the limit for a scenario or lesson")
    with within(filename):
        text = decode(content).text
    if not text.strip():
        raise InputError(f"{filename}: the file is empty")
    if _DEEP_KEY.search(text):  # the time to read one grows with the square of its length
        raise InputError(f"{filename}: a key has dozens of dots in it, and no key of a scenario needs more than two")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{filename}: not valid TOML: its brackets are nested too deeply") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")
        line = f" in {quote(lines[int(place[1]) - 1].strip())}" if place else ""
        raise InputError(f"{filename}: not valid TOML: {error}{line}; {_TOML_RULES}") from None
