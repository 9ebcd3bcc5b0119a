"""How the lab tells users that their input is wrong."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, NamedTuple


class Way(NamedTuple):
    """One answer to a question that the lab asks: a value for an option, or one more for an option that is a list."""

    label: str
    option: str
    value: str


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong. Options go by their names in Python; each host has its own words for them."""

    rule: str
    place: str = ""  # such as a file, or a row of it
    option: str = ""  # whose value breaks the rule
    value: str = ""  # that value, quoted
    remedy: str = ""  # an option that can settle the matter
    ways: tuple[Way, ...] = ()  # or the very values that can

    @staticmethod
    def of_value(option: str, value: Any, rule: str, place: str = "") -> "Fault":
        return Fault(rule, place, option[:80], quote(value))

    def within(self, place: str) -> "Fault":
        return replace(self, place=": ".join(filter(None, [place, self.place])))

    def worded(self, name_of: Callable[[str], str] = str) -> str:
        subject = f"{name_of(self.option)} = {self.value}" if self.option else ""
        remedy = f" (option: {name_of(self.remedy)})" if self.remedy else ""
        ways = "".join(f". {way.label}: {name_of(way.option)}={shlex.quote(way.value)}" for way in self.ways)
        return ": ".join(filter(None, [self.place, subject, self.rule])) + remedy + ways


class InputError(ValueError):
    """Bad input. Each fault names the place, the value and the rule."""

    def __init__(self, *faults: Fault | str) -> None:
        self.faults = tuple(fault if isinstance(fault, Fault) else Fault(fault) for fault in faults)
        super().__init__(*self.faults)

    def __str__(self) -> str:
        return "\n".join(fault.worded() for fault in self.faults)


@contextmanager
def within(place: str) -> Iterator[None]:
    """Names the place, such as a file, in any fault that is raised."""
    try:
        yield
    except InputError as error:
        raise InputError(*(fault.within(place) for fault in error.faults)) from None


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
