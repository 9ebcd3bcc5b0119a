"""From a file's rows to the table among them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from collinearity_lab.errors import Fault, InputError, Way
from collinearity_lab.notation.numbers import counted
from collinearity_lab.progress import Progress
from collinearity_lab.tables import Reading, cells, check_size, columns, numbers, summaries
from collinearity_lab.tables.fields import Column, DataTable, Field, SkippedRow
from collinearity_lab.tables.header import SAMPLE_ROWS, Shape, find_header, names_of
from collinearity_lab.tables.rows import Row, Rows


@dataclass(frozen=True)
class Sheet:
    """A file's rows, and how they were split into cells."""

    rows: Rows
    reading: Reading
    read_as: str
    separator: str = ""  # none in a workbook

    def table(self, source: str, progress: Progress) -> DataTable:
        if not self.rows:
            raise InputError("the file is empty")
        last_row = self.reading.last_row
        rows = self.rows.where(self.rows.numbers <= max(last_row, self.rows[0].number)) if last_row else self.rows
        shape = Shape(rows)
        header = find_header(rows, shape, self.reading)
        header_number = header.number if header else 0
        body = self._without_notes(
            rows.where(rows.numbers >= max(header_number + 1, self.reading.first_row or 0)), shape
        )
        names = names_of(header, body, shape, self.separator)
        fields = self._fields(names, body, progress)
        statistics = summaries.find(list(fields.values()), body.numbers, self.reading)
        if statistics:
            body = self._without_notes(body.where(~np.isin(body.numbers, statistics)), shape)
            fields = self._fields(names, body, progress)
        check_size(len(body), len(names))
        self._check_lengths(len(names), body)

        others = self.rows.where(~np.isin(self.rows.numbers, np.append(body.numbers, header_number)))
        skipped = [self._skipped(row, fields, statistics) for row in others]
        notes = [] if header or self.reading.header_row == 0 else [Fault("No header was found", remedy="header_row")]
        read_as = f"{self.read_as}, with {f'the header in row {header_number}' if header else 'no header'}"
        return DataTable(source, list(fields.values()), body.numbers, skipped, notes, read_as, self.separator)

    def _without_notes(self, rows: Rows, shape: Shape) -> Rows:
        """Such as units above the data, and a source below."""
        start, end = 0, len(rows)
        while start < end and self.reading.first_row is None and shape.is_text(rows[start]):
            start += 1
        while start < end and self.reading.last_row is None:
            if not shape.is_text(rows[end - 1], stands_apart=rows[end - 1].number > rows[end - 2].number + 1):
                break
            end -= 1
        places = np.arange(len(rows))
        return rows.where((start <= places) & (places < end))

    def _fields(self, names: Sequence[str], body: Rows, progress: Progress) -> dict[int, Field]:
        """By their place in a row."""
        check_size(len(body) - SAMPLE_ROWS, body.lengths.max(initial=0))
        fields, marks = {}, self._plain_marks(names, body)
        in_bulk = body.in_bulk(list(marks), min(marks.values())) if len(set(marks.values())) == 1 else None
        for place, (heading, below) in enumerate(zip_longest(names, in_bulk or body.by_column(), fillvalue="")):
            progress(min(place / len(names), 1))
            if heading or any(map(cells.text, below)):
                name, below = heading or f"column {place + 1}", below if len(below) else [""] * len(body)
                column = Column(name, below, body.numbers, self.reading, self.separator, mark=marks.get(place, ""))
                fields[place] = columns.read(column, heading)
        return fields

    def _plain_marks(self, names: Sequence[str], body: Rows) -> dict[int, str]:
        """In a long file, the columns that start with plain numbers and show their decimal mark there."""
        if len(body) <= SAMPLE_ROWS or not self.separator:
            return {}
        top = body.where(np.arange(len(body)) < SAMPLE_ROWS)
        starts = (
            Column(name, start, top.numbers, self.reading) for name, start in zip(names, top.by_column(), strict=False)
        )
        return {place: mark for place, start in enumerate(starts) if (mark := numbers.plain_mark(start))}

    def _skipped(self, row: Row, places: Collection[int], statistics: Collection[int]) -> SkippedRow:
        is_inside = (self.reading.first_row or 0) <= row.number <= (self.reading.last_row or row.number)
        why = "statistic" if row.number in statistics else "text" if is_inside else "outside"
        texts = [cells.text(row.cells[place]) for place in places if place < len(row.cells)]
        return SkippedRow(row.number, why, texts if any(texts) else [" ".join(row.texts).strip()])

    def _check_lengths(self, width: int, body: Rows) -> None:
        """A cell right after the last column may have slipped there. Between spaces, so may those after a gap."""
        for number, row in body.where(body.lengths != width) if self.separator else ():
            found = (
                f"read {self.read_as}, it has {counted(len(row), 'cell')}, but the table has {counted(width, 'column')}"
            )
            if len(row) > width and cells.text(row[width]):
                ways = (summaries.ending_before(number),) if number > body[-1].number - 5 else ()
                raise InputError(
                    Fault(f"{found}. Look for a stray separator", f"row {number}", remedy="separator", ways=ways)
                )
            if len(row) < width and self.separator == "space":
                by_position = Way("Find the gap by the position of the cells", "separator", "aligned")
                raise InputError(Fault(f"{found}. Write NA in the gap", f"row {number}", ways=(by_position,)))
