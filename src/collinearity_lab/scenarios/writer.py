"""What is on screen, as a scenario file."""

from typing import Any

import tomli_w

from collinearity_lab.scenarios.format import VERSION, Step
from collinearity_lab.settings import Settings

_QUESTION_LEFT_OUT = "# The question is left out, since its feedback and key belong to its author.\n"


def write(origin: Step, settings: Settings, pinned: Settings | None, is_own: bool) -> str:
    """The words come from `origin`. Its question and notes go only to the one whose own file it is."""
    words = {"text", "locked", "minutes", "order"} | ({"notes", "question"} if is_own else set())
    document: dict[str, Any] = {"version": VERSION, "title": origin.title, "view": origin.view.name}
    document |= origin.model_dump(include=words, exclude_defaults=True, by_alias=True)
    document["settings"] = _in_use(settings, origin)
    if pinned:
        document["pin"] = _in_use(pinned, origin)
    heading = _QUESTION_LEFT_OUT if origin.question and not is_own else ""
    return heading + tomli_w.dumps(document, multiline_strings=True)


def _in_use(settings: Settings, origin: Step) -> dict[str, Any]:
    """A hidden setting, such as a table that was typed earlier, is not on screen."""
    hidden = settings.unused() - origin.settings.keys()
    return {name: value for name, value in settings.values().items() if value is not None and name not in hidden}
