"""Kinds of setting. A control holds its default, bounds, label and help, and reads any user's spelling."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from numbers import Real
from typing import Any, ClassVar, Self, TypeVar

import param

from collinearity_lab.errors import InputError, quote, suggest
from collinearity_lab.report.numbers import plain

T = TypeVar("T")

# Lets "1-1e-12" stand for 0.999999999999, which nobody can count.
_NEAR_ONE = re.compile(r"(-?1)([-+][\d.]+e-\d+)")
_GROUPED = re.compile(r"\d{1,3}(,\d{3})+")


class Control(param.Parameter[T]):
    """One setting. `read` turns a link's text, a file's value or an argument into a valid value."""

    __slots__ = ("resets",)
    widget: ClassVar[str]

    def __init__(self, default: T, label: str, help: str, *, resets: Sequence[str] = ()) -> None:
        super().__init__(default=default, label=label, doc=help, constant=True)
        self.resets = resets  # settings that lose their meaning when this one changes

    def read(self, raw: Any) -> T:
        """Raises ValueError with the rule that `raw` breaks."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        """The text that `read` turns back into `value`."""
        return str(value)


class Number(Control[T]):
    """A bounded number. Its slider moves between `stops`; any value within the bounds can be typed."""

    __slots__ = ("stops",)
    widget = "slider"

    def __init__(
        self, default: T, label: str, help: str, stops: Sequence[float], *, resets: Sequence[str] = ()
    ) -> None:
        super().__init__(default, label, help, resets=resets)
        self.stops = stops

    def position(self, value: float) -> int:
        above = min(max(bisect_left(self.stops, value), 1), len(self.stops) - 1)
        return above - (value - self.stops[above - 1] < self.stops[above] - value)

    def write(self, value: Any) -> str:
        return plain(value).replace("−", "-")

    def _bounded(self, raw: Any, kind: str) -> float:
        low, high = self.stops[0], self.stops[-1]
        rule = f"must be {kind} from {plain(low)} to {plain(high)}"
        try:
            value = _parse_number(raw) if isinstance(raw, str) else raw
        except ValueError:
            raise ValueError(rule) from None
        if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
            raise ValueError(rule)
        return float(value) + 0.0  # adding zero turns −0.0 into 0.0


def _parse_number(text: str) -> float:
    text = text.replace("−", "-").replace(" ", "").replace(",", ".").lower()
    near_one = _NEAR_ONE.fullmatch(text)
    return float(near_one[1]) + float(near_one[2]) if near_one else float(text)


class Amount(Number[float]):
    def read(self, raw: Any) -> float:
        return self._bounded(raw, "a number")


class Count(Number[int]):
    def read(self, raw: Any) -> int:
        if isinstance(raw, str) and _GROUPED.fullmatch(raw.strip()):
            raw = raw.replace(",", "")
        value = self._bounded(raw, "a whole number")
        if not value.is_integer():
            raise ValueError("must be a whole number")
        return int(value)


class Seed(Count):
    widget = "seed"


class Choice(Control[str]):
    __slots__ = ("options",)
    widget = "choice"

    def __init__(
        self, default: str, label: str, help: str, options: Mapping[str, str], *, resets: Sequence[str] = ()
    ) -> None:
        super().__init__(default, label, help, resets=resets)
        self.options = options

    def read(self, raw: Any) -> str:
        if (name := str(raw).strip().lower()) not in self.options:
            raise ValueError(f"must be one of {', '.join(self.options)}")
        return name


class Switch(Control[bool]):
    widget = "switch"

    def read(self, raw: Any) -> bool:
        spellings = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
        if (value := spellings.get(str(raw).strip().lower())) is None:
            raise ValueError("must be true or false")
        return value

    def write(self, value: bool) -> str:
        return str(value).lower()


class Text(Control[str]):
    """Free text. `check` raises ValueError with the rule that the text breaks."""

    __slots__ = ("check",)
    widget = "text"
    MAX_LENGTH = 2000

    def __init__(
        self, default: str, label: str, help: str, check: Callable[[str], object] = str, *, resets: Sequence[str] = ()
    ) -> None:
        super().__init__(default, label, help, resets=resets)
        self.check = check

    def read(self, raw: Any) -> str:
        if not isinstance(raw, str) or len(raw) > self.MAX_LENGTH:
            raise ValueError(f"must be text of at most {self.MAX_LENGTH} characters")
        self.check(raw)
        return raw


class Lines(Text):
    widget = "lines"


class Names(Control[tuple[str, ...] | None]):
    """A list of names, written as one line of CSV. None leaves the choice to the view."""

    widget = "names"

    def read(self, raw: Any) -> tuple[str, ...] | None:
        if isinstance(raw, str):
            raw = [name.strip() for row in csv.reader(raw.splitlines(), skipinitialspace=True) for name in row]
        if raw is None:
            return None
        if not isinstance(raw, list | tuple) or not all(isinstance(name, str) for name in raw):
            raise ValueError("must be a list of names")
        return tuple(dict.fromkeys(name for name in raw if name))

    def write(self, value: tuple[str, ...] | None) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value or ())
        return line.getvalue()


class Settings(param.Parameterized):
    """A view's settings: always valid, and never changed in place."""

    @classmethod
    @cache
    def controls(cls) -> dict[str, Control[Any]]:
        """The shared ones in the order of the bases, then the view's own."""
        members = (member for owner in (*cls.__mro__[1:], cls) for member in vars(owner).items())
        return {name: item for name, item in members if isinstance(item, Control)}

    @classmethod
    def sift(cls, raw: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
        """The good values in `raw`, and one message for each bad one."""
        good, faults = {}, []
        for name, value in raw.items():
            try:
                if name not in cls.controls():
                    raise ValueError(f"no such setting; {suggest(name, cls.controls())}")
                good[name] = cls.controls()[name].read(value)
            except ValueError as broken_rule:
                faults.append(f"{name[:60]} = {quote(value)}: {broken_rule}")
        return good, faults

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> Self:
        good, faults = cls.sift(raw)
        if faults:
            raise InputError(*faults)
        return cls(**good)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.controls()}

    def written(self, *always: str) -> dict[str, str]:
        """For a link: the settings that are not at their defaults, and those named."""
        return {
            name: control.write(value)
            for name, control in self.controls().items()
            if (value := getattr(self, name)) != control.default or (name in always and value is not None)
        }

    def key_without(self, *names: str) -> tuple[Any, ...]:
        """A cache key for work that does not depend on the named settings."""
        return tuple(value for name, value in self.values().items() if name not in names)

    def replace(self, **valid: Any) -> Self:
        present = {name: getattr(self, name) for name in type(self).param if name != "name"}
        return type(self)(**present | valid)

    def unused(self) -> set[str]:
        """Controls that the other settings make irrelevant, and that the page therefore hides."""
        return set()

    def used(self) -> set[str]:
        return self.controls().keys() - self.unused()


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced slider stops."""
    return tuple(round(low + step * index, 10) for index in range(round((high - low) / step) + 1))


def decades(
    low: float, high: float, within: Sequence[float] = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
) -> tuple[float, ...]:
    """Round slider stops on a log scale."""
    stops = (float(f"{leading}e{power}") for power in range(-20, 20) for leading in within)
    return tuple(stop for stop in stops if low <= stop <= high)
