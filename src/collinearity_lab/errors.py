"""How the lab tells users that their input is wrong."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any


class InputError(ValueError):
    """Bad input. Each fault names the place, the value and the rule."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


def quote(value: Any) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the list."""
    by_folded = {option.casefold(): option for option in known}
    if nearest := get_close_matches(name.casefold()[:100], by_folded, n=1):
        return f"did you mean {by_folded[nearest[0]]!r}?"
    options = list(by_folded.values())
    return f"choose from {', '.join(options[:20])}{', …' if len(options) > 20 else ''}"
