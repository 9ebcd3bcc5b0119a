"""How the lab tells users that their input is wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong. Options go by their names in Python; each host has its own words for them."""

    rule: str
    place: str = ""  # such as a file, or a row of it
    option: str = ""  # whose value breaks the rule
    value: str = ""  # that value, quoted
    remedy: str = ""  # an option that can settle the matter

    @staticmethod
    def of_value(option: str, value: Any, rule: str, place: str = "") -> "Fault":
        return Fault(rule, place, option[:80], quote(value))

    def within(self, place: str) -> "Fault":
        return replace(self, place=": ".join(filter(None, [place, self.place])))

    def worded(self, name_of: Callable[[str], str] = str) -> str:
        subject = f"{name_of(self.option)} = {self.value}" if self.option else ""
        remedy = f" (option: {name_of(self.remedy)})" if self.remedy else ""
        return ": ".join(filter(None, [self.place, subject, self.rule])) + remedy


class InputError(ValueError):
    """Bad input. Each fault names the place, the value and the rule."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = tuple(fault if isinstance(fault, Fault) else Fault(fault) for fault in faults)
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(fault.worded() for fault in self.faults)


def quote(value: Any) -> str:
    """A user's value, short enough for a message."""
    return shortened(repr(value), 60)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else the list."""
    by_folded = {option.casefold(): option for option in known}
    if nearest := get_close_matches(name.casefold()[:100], by_folded, n=1):
        return f"did you mean {by_folded[nearest[0]]!r}?"
    options = list(by_folded.values())
    return f"choose from {', '.join(options[:20])}{', …' if len(options) > 20 else ''}"


def unknown(option: str, name: str, kind: str, known: Iterable[str], place: str = "") -> Fault:
    """For a value that should name something."""
    return Fault.of_value(option, name, f"no such {kind}; {suggest(name, known)}", place)
