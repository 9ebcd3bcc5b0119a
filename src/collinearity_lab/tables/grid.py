"""Finds the table in a grid of text: its header, its rows, and what stands around it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.notation.numbers import listed
from collinearity_lab.progress import Progress
from collinearity_lab.tables import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, cells, summaries
from collinearity_lab.tables.table import DataTable, Field

Row = tuple[int, Sequence[str]]  # its number in the file, and its cells

_LOOK_AHEAD = 100
_UNITS = re.compile(r"[(\[].*|[mck][mg]|ml|sec|min|yrs?|years|pts|°[cf]|[%$€£]|usd|eur", re.IGNORECASE)


def filled_rows(source: str, rows: Iterable[Iterable[str]], expected: int, progress: Progress) -> list[Row]:
    """Without blank rows, spaces around cells, or empty cells at the end of a row."""
    kept: list[Row] = []
    for number, raw in enumerate(rows, 1):
        if number % 200 == 0:
            progress(min(number / expected, 1))
        row = list(map(str.strip, raw))
        while row and not row[-1]:
            row.pop()
        if row:
            kept.append((number, tuple(row)))  # the garbage collector soon stops visiting tuples of text
            check_size(source, len(kept) - _LOOK_AHEAD, len(row))
    return kept


def check_size(source: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{source}: more than {MAX_ROWS:,} rows, the limit")
    if columns > MAX_COLUMNS:
        raise InputError(f"{source}: more than {MAX_COLUMNS:,} columns, the limit")
    if rows * columns > MAX_CELLS:
        raise InputError(f"{source}: more than {MAX_CELLS:,} cells, the limit")


def header_index(rows: Sequence[Row]) -> int:
    """The fullest row above the first row of data, or else that row itself. Titles are shorter."""
    top = [row for _, row in rows[:_LOOK_AHEAD]]
    lengths = Counter(len(row) for row in top if len(row) > 1 or cells.is_number(row[0]))
    usual = max(lengths, key=lambda length: (lengths[length], length), default=1)
    full = [index for index, row in enumerate(top) if len(row) >= usual]
    first_data = next((index for index in full if any(map(cells.is_number, top[index]))), full[0])
    above = [index for index in range(first_data) if _filled(top[index]) >= _filled(top[first_data]) - 1]
    named = [index for index in above if not any(map(cells.is_value, top[index]))] or above
    if not named:
        return first_data
    best = max(named, key=lambda index: (not _is_units(top[index]), len(set(top[index]) - {""}), index))
    is_title = _filled(top[best]) == 1 and len(top[best]) == 1 < usual
    return first_data if is_title else best


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _is_units(row: Sequence[str]) -> bool:
    filled = [cell for cell in row if cell]
    return sum(bool(_UNITS.fullmatch(cell)) for cell in filled) >= max(len(filled) / 2, 2)


@dataclass(frozen=True)
class Reading:
    source: str
    how: str  # completes "it was read …"
    decimal: str  # the name of a decimal mark, or anything else to work it out
    progress: Progress
    separator: str = ""  # none in a workbook


def to_table(reading: Reading, rows: Sequence[Row]) -> DataTable:
    if not rows:
        raise InputError(f"{reading.source}: the file is empty")
    start = header_index(rows)
    (header_number, header), body = rows[start], rows[start + 1 :]
    if all(cells.is_number(cell) for cell in header if cell):
        raise InputError(f"{reading.source}: row {header_number} holds only numbers; put a row of names above them")
    if body and _is_units(body[0][1]) and not any(map(cells.is_number, body[0][1])):
        body = body[1:]
    body = body[: len(body) - summaries.footer_length([row for _, row in body], _filled(header))]
    header = _widened(reading, header_number, header, body)
    check_size(reading.source, len(body) - _LOOK_AHEAD, len(header))
    fields, mark, notes = _fields(reading, header, body)
    if totals := summaries.totals_among(fields):
        body = [row for index, row in enumerate(body) if index not in totals]
        fields, mark, notes = _fields(reading, header, body)
    check_size(reading.source, len(body), len(header))
    numbers = [number for number, _ in body]
    if skipped := sorted({number for number, _ in rows} - {header_number, *numbers}):
        notes.append(f"Not read, as title, note or summary: row {listed(list(map(str, skipped)), 12)}.")
    how = f"{reading.how}, with decimal {'commas' if mark == ',' else 'points'} and the header in row {header_number}"
    return DataTable(reading.source, fields, numbers, notes, how)


def _widened(reading: Reading, header_number: int, header: Sequence[str], body: Sequence[Row]) -> list[str]:
    """With an empty name over row names, and over notes beside the table. Other long rows may have slipped."""
    if _has_row_names(header, body):
        return ["", *header]
    width = len(header)
    for number, row in body:
        if reading.separator and len(row) > width and row[width]:
            rule = (
                f"row {number} has {len(row)} cells, but the header in row {header_number} has {width}; "
                f"it was read {reading.how}. Check for a stray separator, or set the separator"
            )
            raise InputError(Fault(rule, reading.source, remedy="separator"))
    return [*header, *[""] * (max((len(row) for _, row in body), default=0) - width)]


def _fields(reading: Reading, header: Sequence[str], body: Sequence[Row]) -> tuple[list[Field], str, list[str]]:
    """The columns that have a name or a value, their decimal mark, and notes on any units."""
    bare, units = [], []
    for place in range(len(header)):
        reading.progress(place / len(header) / 2)
        column, unit = cells.without_unit([row[place] if place < len(row) else "" for _, row in body])
        bare.append(column)
        units.append(unit)
    try:
        mark = cells.DECIMAL_MARKS.get(reading.decimal) or cells.decimal_mark(bare, reading.separator)
    except InputError as error:
        raise InputError(*(fault.within(reading.source) for fault in error.faults)) from None
    fields: list[Field] = []
    notes = []
    for place, (heading, column, unit) in enumerate(zip(header, bare, units, strict=True), 1):
        reading.progress((1 + place / len(header)) / 2)
        if heading or any(column):
            name = " ".join(heading.split()) or f"column {place}"
            fields.append(Field.of_texts(name, column, mark, is_unnamed=is_no_name(heading)))
            notes += [f"{name} is read as numbers, without the unit {unit}."] if unit else []
    return fields, mark, notes


def is_no_name(name: str) -> bool:
    """Also what pandas and R call a column that had none."""
    return bool(re.fullmatch(r"(Unnamed: [\d.]+|\.\.\.\d+)?", name))


def _has_row_names(header: Sequence[str], body: Sequence[Row]) -> bool:
    """R's write.table leaves the first column out of the header."""
    if not body or any(len(row) != len(header) + 1 for _, row in body):
        return False
    names = [row[0] for _, row in body]
    counts = names == [str(number) for number in range(1, len(names) + 1)]
    return counts or (len(set(names)) == len(names) and not any(map(cells.is_number, names)))
