"""Tables whose columns are typed already: pandas, polars and Arrow frames, and Stata and SPSS files."""

import io
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, cast

import narwhals.stable.v2 as nw
import numpy as np

from collinearity_lab.core import Array
from collinearity_lab.errors import Fault, InputError
from collinearity_lab.tables import MAX_CELLS, MAX_ROWS, Reading, cells, check_size, columns, summaries
from collinearity_lab.tables.fields import Column, DataTable, Field, SkippedRow

_NEEDS_EXTRA = (
    'Stata and SPSS files need an extra: run pip install ".[stata-spss]" in the lab\'s folder, or save as CSV'
)


def from_frame(data: Any, reading: Reading) -> DataTable:
    """Rows are named by its index, or else counted from 0."""
    try:
        frame = nw.from_native(data, eager_only=True)
    except TypeError:
        rule = "must be a path, or a pandas, polars or Arrow table"
        raise InputError(Fault.of_value("data", type(data).__name__, rule)) from None
    except nw.exceptions.DuplicateError:
        raise InputError("two columns have the same name; give each its own") from None
    check_size(*frame.shape)
    index = nw.maybe_get_index(frame)
    rows = range(len(frame)) if index is None else index

    def read(places: Array) -> list[Field]:
        part, names = (frame, rows) if len(places) == len(rows) else (frame[places], [rows[place] for place in places])
        return [_field(series, names, reading) for series in part.iter_columns()]

    return _without_statistics("DataFrame", rows, read, reading)


def _without_statistics(source: str, rows: Any, read: Callable[[Array], list[Field]], reading: Reading) -> DataTable:
    """`read` gives the fields of the rows at some places. The options count those from 1."""
    everything = np.arange(len(rows))
    chosen = kept = everything[(reading.first_row or 1) - 1 : reading.last_row]
    fields = read(chosen)
    if statistics := summaries.find(fields, chosen + 1, reading):
        fields = read(kept := chosen[~np.isin(chosen + 1, statistics)])
    others = np.delete(everything, kept)
    skipped = [SkippedRow(rows[place], "statistic" if place + 1 in statistics else "outside", ()) for place in others]
    return DataTable(
        source, fields, [rows[place] for place in kept] if skipped else rows, skipped, read_as="with its own types"
    )


def _field(series: Any, rows: Any, reading: Reading) -> Field:
    name, kind, levels = cells.text(series.name), series.dtype, None
    if kind.is_float() or (kind.is_integer() and not series.null_count()):
        values = series.to_numpy()
        values = values if values.dtype.kind in "iuf" else series.cast(nw.Float64).to_numpy()
    else:
        gaps = series.is_null().to_list()
        values = [None if is_gap else _hashable(cell) for cell, is_gap in zip(series.to_list(), gaps, strict=True)]
    if kind == nw.Enum or (kind == nw.Categorical and not series.implementation.is_polars()):
        levels = list(map(cells.text, series.cat.get_categories().to_list()))
    elif kind == nw.Categorical:  # polars keeps no order for these
        levels = sorted(set(map(cells.text, values)))
    return columns.read(Column(name, values, rows, reading, declared_levels=levels))


def _hashable(cell: Any) -> Any:
    return cell if isinstance(cell, Hashable) else str(cell)


def from_stata_or_spss(source: str, content: bytes, reading: Reading) -> DataTable:
    try:
        import pyreadstat
    except ImportError:
        raise InputError(_NEEDS_EXTRA) from None
    read: Any = pyreadstat.read_sav if content.startswith(b"$FL") else pyreadstat.read_dta
    try:
        _, about = read(io.BytesIO(content), metadataonly=True, output_format="dict")
        most = min(MAX_ROWS, MAX_CELLS // max(about.number_columns, 1)) + 1
        variables, about = read(io.BytesIO(content), output_format="dict", row_limit=most)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(f"not a readable Stata or SPSS file: {error}") from None
    rows = range(1, max(map(len, variables.values()), default=0) + 1)
    check_size(len(rows), len(variables))

    def read_rows(places: Array) -> list[Field]:
        parts = {name: [values[place] for place in places] for name, values in variables.items()}
        return [columns.read(_typed(Column(name, part, places + 1, reading), about)) for name, part in parts.items()]

    return _without_statistics(source, rows, read_rows, reading)


def _typed(column: Column, about: Any) -> Column:
    """A variable with a label for each of its values is a category, in the order of its codes."""
    labels = {
        code: cells.text(label) for code, label in sorted(about.variable_value_labels.get(column.name, {}).items())
    }
    is_labelled = labels and all(cell in labels for cell in column.cells if cells.text(cell))
    if is_labelled and not cells.is_named(column.name, column.reading.numeric):
        return replace(
            column, cells=list(map(labels.get, column.cells)), declared_levels=[*dict.fromkeys(labels.values())]
        )
    is_float32 = about.readstat_variable_types[column.name] == "float"
    if is_float32 and all(isinstance(cell, float | None) for cell in column.cells):
        return replace(column, cells=cast(Any, np.array(column.cells, "f4")))
    return column
