"""Where a table comes from: a file's bytes, a built-in dataset, or a DataFrame."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from collinearity_lab.errors import InputError
from collinearity_lab.files import read_bytes
from collinearity_lab.progress import Progress
from collinearity_lab.tables import MAX_BYTES, delimited, grid, workbook
from collinearity_lab.tables.table import DataTable, Field


@dataclass(frozen=True, eq=False)
class DataFile:
    """Remembers its last reading, so choosing other columns does not parse the file again."""

    name: str
    content: bytes = field(repr=False)
    _sheets: workbook.Sheets = field(default_factory=dict, repr=False)
    _last: dict[object, DataTable] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if len(self.content) > MAX_BYTES:
            raise InputError(f"{self.name}: the file is over {MAX_BYTES // 10**6} MB, the limit")
        if self.content.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError(f"{self.name}: an old or password-protected Excel file; save it as xlsx or CSV")

    @staticmethod
    def open(path: Path) -> "DataFile":
        return DataFile(str(path), read_bytes(path, MAX_BYTES))

    @property
    def is_workbook(self) -> bool:
        return workbook.is_workbook(self.content)

    def sheets(self, progress: Progress) -> workbook.Sheets:
        if self.is_workbook and not self._sheets:
            self._sheets.update(workbook.sheets(self.name, self.content, progress))
        return self._sheets

    def table(self, separator: str, decimal: str, sheet: str, wanted: Sequence[str], progress: Progress) -> DataTable:
        """What is not given is worked out from the file. `wanted` columns help to pick a workbook's sheet."""
        if self.is_workbook:
            sheet = workbook.choose(self.name, self.sheets(progress), sheet, wanted)
        key = (separator, decimal, sheet)
        if (table := self._last.get(key)) is None:
            if self.is_workbook:
                table = workbook.read(self.name, self._sheets, sheet, decimal, progress)
            else:
                table = delimited.read(self.name, self.content, separator, decimal, progress)
            self._last.clear()
            self._last[key] = table
        return table


def from_frame(frame: Any) -> DataTable:
    """A pandas DataFrame. Rows are named by its index."""
    grid.check_size("DataFrame", *frame.shape)
    fields = [_from_series(str(name), series) for name, series in frame.items()]
    return DataTable("DataFrame", fields, frame.index.tolist())


def _from_series(name: str, series: Any) -> Field:
    is_unnamed = grid.is_no_name(name)
    if series.dtype.kind in "iuf":
        numbers = series.to_numpy(float, na_value=np.nan)
        infinite = np.isinf(numbers)
        values = series.array
        return Field(
            name,
            lambda row: str(values[row]).removesuffix(".0"),
            np.where(infinite, np.nan, numbers),
            np.flatnonzero(infinite).tolist(),
            is_unnamed=is_unnamed,
        )
    texts = ["" if absent else str(value).strip() for value, absent in zip(series, series.isna(), strict=True)]
    return Field.of_texts(name, texts, ".", is_unnamed=is_unnamed, is_declared_category=series.dtype.name == "category")
