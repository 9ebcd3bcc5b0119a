"""Some rows of the table as they were read, with what was left out marked."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from collinearity_lab.diagnosis.analysis import Analysis
from collinearity_lab.diagnosis.findings import SKIPPED_AS
from collinearity_lab.errors import shortened
from collinearity_lab.notation.numbers import counted, plain
from collinearity_lab.scene.items import Item, Paragraph
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.tables.cells import is_missing, is_word
from collinearity_lab.tables.fields import DataTable, Field, SkippedRow

ROWS_OF_A_KIND = 5
MOST_COLUMNS = 40
LONGEST_CELL = 40
NOTE = "The first rows, the last, and the first few of each kind that is left out. What is struck out is not used."


class _Line(NamedTuple):
    number: int
    use: str
    cells: Sequence[float | str]
    left_out: Collection[int]  # places among the cells


def preview(table: DataTable, analysis: Analysis | None) -> list[Item]:
    fields, count = table.fields[:MOST_COLUMNS], len(table.row_numbers)
    dropped = analysis.matrix.dropped.tolist() if analysis else []
    places = {*range(count)[:ROWS_OF_A_KIND], count - 1, *dropped[:ROWS_OF_A_KIND]}
    lines = [_of_data(table.row_numbers[place], fields, place, is_dropped=place in dropped) for place in places]
    for why in SKIPPED_AS:
        lines += [
            _skipped(row, len(fields)) for row in [row for row in table.skipped if row.why == why][:ROWS_OF_A_KIND]
        ]
    lines.sort()
    columns = [
        Column("(row)", "Row", [line.number for line in lines]),
        Column("(use)", "Read as", [line.use for line in lines]),
        *(_column(field, place, lines) for place, field in enumerate(fields)),
    ]
    size = f"{counted(count, 'row')} and {counted(len(table.fields), 'column')}"
    return [
        Paragraph(f"{table.source}: {size}, read {table.read_as}."),
        Table("preview", "Rows as read", columns, NOTE),
    ]


def _of_data(number: int, fields: Sequence[Field], row: int, is_dropped: bool) -> _Line:
    gaps = [place for place, field in enumerate(fields) if math.isnan(field.values[row])]
    return _Line(number, "left out: a gap" if is_dropped else "data", [_cell(field, row) for field in fields], gaps)


def _cell(field: Field, row: int) -> float | str:
    value = float(field.values[row])
    if field.is_numeric and not math.isnan(value):
        return value
    return "missing" if math.isnan(value) and is_missing(field.text(row)) else shortened(field.text(row), LONGEST_CELL)


def _skipped(row: SkippedRow, width: int) -> _Line:
    cells = [shortened(cell, LONGEST_CELL if is_word(cell) else 9) for cell in (*row.cells, *[""] * width)[:width]]
    return _Line(row.number, SKIPPED_AS[row.why], cells, [place for place, cell in enumerate(cells) if cell])


def _column(field: Field, place: int, lines: Sequence[_Line]) -> Column:
    label = f"{field.name} ({'number' if field.is_numeric else 'text'})"
    left_out = [index for index, line in enumerate(lines) if place in line.left_out]
    return Column(field.name, label, [line.cells[place] for line in lines], show=plain, left_out=left_out)
