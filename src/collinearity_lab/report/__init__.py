"""What a view reports, whichever way it is shown: page, terminal, JSON, CSV or worksheet."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from collinearity_lab.report.numbers import number

NOT_IDENTIFIABLE = "not identifiable"
UNDEFINED = "undefined"
BROKE_DOWN = "broke down"


def is_absent(value: Any) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


def display(value: Any, absent: str = UNDEFINED, show: Callable[[Any], str] = number) -> str:
    if is_absent(value):
        return absent
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else show(value)


class Readout(NamedTuple):
    """One named number. NaN means that it has no value, and `absent` says why."""

    key: str
    label: str
    value: float | str
    beside: str = ""
    absent: str = UNDEFINED
    folded: bool = False
    show: Callable[[Any], str] = number
    rounding: bool = False  # depends on the machine's rounding errors, so it stays out of answer keys

    @property
    def text(self) -> str:
        return display(self.value, self.absent, self.show)


class Column(NamedTuple):
    key: str
    label: str
    absent: str = "—"
    show: Callable[[Any], str] = number


@dataclass(frozen=True)
class Table:
    """Rows may hold more keys than `columns` shows; JSON and CSV carry them all."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Mapping[str, Any]]

    def cells(self) -> list[list[str]]:
        return [[display(row[column.key], column.absent, column.show) for column in self.columns] for row in self.rows]


def table(title: str, columns: Sequence[Column], *values: Iterable[Any]) -> Table:
    """A table from one sequence of values for each column."""
    keys = [column.key for column in columns]
    return Table(title, columns, [dict(zip(keys, row, strict=True)) for row in zip(*values, strict=True)])


class Result(Protocol):
    @property
    def sentence(self) -> str: ...

    @property
    def readouts(self) -> Sequence[Readout]: ...

    @property
    def tables(self) -> Mapping[str, Table]:
        """The first is the one that the page offers as a download."""
