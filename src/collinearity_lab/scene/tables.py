"""Tables, held by column, so that one of 10,000 refits costs nothing until it is read."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.notation.numbers import number
from collinearity_lab.scene.readouts import display


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    label: str  # with none, the column is in downloads and JSON but not on screen
    values: Sequence[Any] | Array
    absent: str = "—"
    show: Callable[[Any], str] = number
    small_print: Sequence[str] = ()  # under each cell
    is_shaded: bool = False  # by the size of each value, from 0 to 1
    left_out: Collection[int] = ()  # the rows whose cell is marked as not used

    def plain_values(self) -> Sequence[Any]:
        if isinstance(self.values, np.ndarray):
            return self.values.tolist()
        return [value.item() if isinstance(value, np.generic) else value for value in self.values]

    def texts(self) -> list[str]:
        return [display(value, self.absent, self.show) for value in self.plain_values()]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    title: str
    columns: Sequence[Column]
    note: str = ""
    links: Sequence[str] = ()  # a target in the lab for each row
    marked_row: int | None = None

    def __len__(self) -> int:
        return len(self.columns[0].values)

    @property
    def shown_columns(self) -> list[Column]:
        return [column for column in self.columns if column.label]

    def rows(self) -> list[dict[str, Any]]:
        keys = [column.key for column in self.columns]
        rows = zip(*(column.plain_values() for column in self.columns), strict=True)
        return [dict(zip(keys, row, strict=True)) for row in rows]
