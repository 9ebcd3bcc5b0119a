"""Kinds of setting. Each is one of param's own, which also reads and writes a user's spelling of its value."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, ClassVar, TypeVar

import param

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.notation.numbers import plain
from collinearity_lab.notation.reading import python_spelling

T = TypeVar("T")

# Lets "1-1e-12" stand for 0.999999999999, which nobody can count.
_NEAR_ONE = re.compile(r"([-−]?1)([-+−][\d.,]+e[-−]\d+)", re.IGNORECASE)


class Control(param.Parameter[T]):
    """A setting that can be written as text, and so can stand in a link or a file."""

    widget: ClassVar[str]

    def read(self, given: Any) -> T:
        """Raises ValueError with the rule that is broken."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        """The text that `read` turns back into `value`."""
        return str(value)

    def checked(self, given: Any) -> T:
        try:
            return self.read(given)
        except ValueError as broken_rule:
            raise InputError(Fault.of_value(str(self.name), given, str(broken_rule))) from None

    def __set__(self, settings: Any, value: T) -> None:
        super().__set__(settings, self.checked(value))


class Number(Control[T]):
    """A bounded number. Its slider moves between `stops`; any value within the bounds can be typed."""

    widget = "slider"
    stops: Sequence[float]

    def position(self, value: float) -> int:
        """Of the nearest stop."""
        above = min(max(bisect_left(self.stops, value), 1), len(self.stops) - 1)
        return min(above, above - 1, key=lambda position: abs(self.stops[position] - value))

    def nearest_stop(self, value: float) -> float:
        return self.stops[self.position(value)]

    def write(self, value: Any) -> str:
        return plain(value).replace("−", "-")

    def _bounded(self, given: Any, kind: str, marks: str) -> float:
        low, high = self.stops[0], self.stops[-1]
        value = _read_number(given, marks) if isinstance(given, str) else given
        if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
            raise ValueError(f"must be {kind} from {plain(low)} to {plain(high)}")
        return float(value) + 0.0  # adding zero turns −0.0 into 0.0


def _read_number(text: str, marks: str) -> float | None:
    """With the first of the decimal `marks` that makes sense of it."""
    text = _tidied(text)
    near_one = _NEAR_ONE.fullmatch(text)
    for mark in marks:
        terms = [python_spelling(term, mark) for term in (near_one.groups() if near_one else [text])]
        if all(terms):
            return sum(float(term) for term in terms if term)
    return None


def _tidied(text: str) -> str:
    """Without spaces, the underscores of 10_000 or padding zeros, and with the digits of any keyboard as 0 to 9."""
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), "".join(text.split()))
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    return re.sub(r"(^|[-+−eE])0+(?=\d)", r"\1", text)


class Amount(Number[float], param.Number[float]):
    __slots__ = ("stops",)

    def __init__(self, default: float, label: str, help: str, stops: Sequence[float]) -> None:
        super().__init__(default, bounds=(stops[0], stops[-1]), label=label, doc=help, constant=True)
        self.stops = stops

    def read(self, given: Any) -> float:
        return self._bounded(given, "a number", marks="," if isinstance(given, str) and "," in given else ".")


class Count(Number[int], param.Integer[int]):
    __slots__ = ("stops",)

    def __init__(self, default: int, label: str, help: str, stops: Sequence[float]) -> None:
        super().__init__(default, bounds=(int(stops[0]), int(stops[-1])), label=label, doc=help, constant=True)
        self.stops = stops

    def read(self, given: Any) -> int:
        value = self._bounded(given, "a whole number", marks=".,")  # so that 1,000 is a thousand
        if not value.is_integer():
            raise ValueError("must be a whole number")
        return int(value)


class Seed(Count):
    widget = "seed"


class Index(Count):
    """The number of one thing among many."""

    widget = "index"


class Choice(Control[str], param.Selector[str]):
    __slots__ = ("options",)
    widget = "choice"

    def __init__(self, default: str, label: str, help: str, options: Mapping[str, str]) -> None:
        """`options` gives each value's label."""
        by_label = {text: value for value, text in options.items()}
        super().__init__(default=default, objects=by_label, label=label, doc=help, constant=True)
        self.options = options

    def read(self, given: Any) -> str:
        if (name := str(given).strip().lower()) not in self.options:
            raise ValueError(f"must be one of {', '.join(self.options)}")
        return name


class Switch(Control[bool], param.Boolean[bool]):
    widget = "switch"

    def __init__(self, default: bool, label: str, help: str) -> None:
        super().__init__(default, label=label, doc=help, constant=True)

    def read(self, given: Any) -> bool:
        spellings = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}
        if (value := spellings.get(str(given).strip().lower())) is None:
            raise ValueError("must be true or false")
        return value

    def write(self, value: bool) -> str:
        return str(value).lower()


class Text(Control[str], param.String[str]):
    """Free text. `check` raises ValueError with the rule that the text breaks."""

    __slots__ = ("check",)
    widget = "text"
    MAX_LENGTH = 2000

    def __init__(self, default: str, label: str, help: str, check: Callable[[str], object] = str) -> None:
        super().__init__(default, label=label, doc=help, constant=True)
        self.check = check

    def read(self, given: Any) -> str:
        if not isinstance(given, str) or len(given) > self.MAX_LENGTH:
            raise ValueError(f"must be text of at most {self.MAX_LENGTH} characters")
        self.check(given)
        return given


class Lines(Text):
    widget = "lines"


class Names(Control[tuple[str, ...] | None]):
    """A list of names, written as one line of CSV. None leaves the choice to the view."""

    widget = "names"

    def __init__(self, label: str, help: str) -> None:
        super().__init__(None, label=label, doc=help, constant=True)

    def read(self, given: Any) -> tuple[str, ...] | None:
        if given is None:
            return None
        if isinstance(given, str):
            given = [name.strip() for row in csv.reader(given.splitlines(), skipinitialspace=True) for name in row]
        if not isinstance(given, list | tuple) or not all(isinstance(name, str) for name in given):
            raise ValueError("must be a list of names")
        return tuple(dict.fromkeys(name for name in given if name))

    def write(self, value: tuple[str, ...] | None) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value or ())
        return line.getvalue()


class Codes(Names):
    """A list that is typed, in which numbers may stand too."""

    widget = "text"

    def read(self, given: Any) -> tuple[str, ...] | None:
        codes = [given] if isinstance(given, Real) else given
        if isinstance(codes, list | tuple):
            codes = [str(code) if isinstance(code, Real) else code for code in codes]
        return super().read(codes) or None


class RowNumber(Control[int | None]):
    """A row of a file. None leaves it to be worked out, and "none" is 0."""

    __slots__ = ("least",)
    widget = "text"

    def __init__(self, label: str, help: str, least: int = 0) -> None:
        super().__init__(None, label=label, doc=help, constant=True)
        self.least = least

    def read(self, given: Any) -> int | None:
        text = "" if given is None else str(given).strip().lower().replace("none", "0")
        if text and not (text.isdecimal() and len(text) < 10 and int(text) >= self.least):
            raise ValueError(f"must be the number of a row, from {self.least}")
        return int(text) if text else None

    def write(self, value: int | None) -> str:
        return "" if value is None else str(value)
