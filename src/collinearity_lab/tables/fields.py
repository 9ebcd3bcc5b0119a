"""A table whose fields know what they hold. It keeps no cell's text, which would take ten times the memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import Fault, InputError, unknown
from collinearity_lab.tables import Reading, cells

MOST_UNREAD = 20


@dataclass(frozen=True)
class Column:
    """Its cells as they came, which are let go once it is read."""

    name: str
    cells: Sequence[Any]
    rows: Sequence[Any] | NDArray[Any]  # each cell's row, as the user knows it
    reading: Reading
    separator: str = ""
    declared_levels: Sequence[str] | None = None
    mark: str = ""  # that its text showed, if that has been read in bulk

    def spread(self, values: Mapping[Any, float]) -> NDArray[np.float64]:
        """From each distinct cell's value to each row's."""
        return np.fromiter(map(values.get, self.cells, repeat(np.nan)), float, len(self.cells))

    def texts_of(self, is_chosen: NDArray[np.bool_]) -> dict[int, str]:
        return {row: cells.text(self.cells[row]) for row in np.flatnonzero(is_chosen)[:MOST_UNREAD].tolist()}


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    values: NDArray[np.float64]  # for a category, each row's place among the levels; NaN where there is none
    levels: Sequence[str] | None = None
    why_left_out: str = ""  # why it is no predictor unless it is asked for
    doubts: Sequence[Fault] = ()  # they matter only if the column is used
    note: str = ""
    unread: Mapping[int, str] = field(default_factory=dict)  # by row, the first few cells that gave no value
    mark: str = ""  # the decimal mark that its cells show
    undecided: str = ""  # a cell such as 1,250, in a column where no cell shows the mark
    undecided_row: Any = None
    with_commas: NDArray[np.float64] | None = None  # then the values if that mark is a comma
    exact: Sequence[Fraction] | None = None  # where floats would lose the differences between rows
    is_float32: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.levels is None

    def text(self, row: int) -> str:
        value = self.values[row]
        if row in self.unread or np.isnan(value):
            return self.unread.get(row, "")
        return cells.text(value) if self.levels is None else self.levels[int(value)]


@dataclass(frozen=True)
class SkippedRow:
    number: Any
    why: str
    cells: Sequence[str]


@dataclass(frozen=True, eq=False)
class DataTable:
    source: str
    fields: Sequence[Field]
    row_numbers: Sequence[Any] | NDArray[Any]  # as the user's editor or spreadsheet shows them
    skipped: Sequence[SkippedRow] = ()
    notes: Sequence[Fault] = ()
    read_as: str = ""
    separator: str = ""  # only of a text file

    def __post_init__(self) -> None:
        if not len(self.row_numbers):
            raise InputError("there are no rows of data")

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def field(self, name: str, option: str) -> Field:
        """By its exact name, or else in any letter case if that fits only one."""
        found = [field for field in self.fields if field.name == name]
        found = found or [field for field in self.fields if cells.is_named(field.name, [name])]
        if not found:
            raise InputError(unknown(option, name, "column", self.names), *self.notes)
        if len(found) > 1:
            raise InputError(f"two columns are named {found[0].name!r}; give each its own name")
        return found[0]
