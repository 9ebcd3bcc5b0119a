"""Finds the table in a grid of text: its header, its rows, and what stands around it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from collinearity_lab.errors import InputError
from collinearity_lab.report.numbers import listed
from collinearity_lab.tables import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, cells
from collinearity_lab.tables.table import DataTable, Field

Row = tuple[int, list[str]]  # its number in the file, and its cells

_LOOK_AHEAD = 100
_SUMMARY_LABELS = frozenset(("total", "totals", "grand total", "sum", "mean", "average"))


def filled_rows(source: str, rows: Iterable[Iterable[str]]) -> list[Row]:
    """Without blank rows, spaces around cells, or empty cells at the end of a row."""
    kept = []
    for number, raw in enumerate(rows, 1):
        row = list(map(str.strip, raw))
        while row and not row[-1]:
            row.pop()
        if row:
            kept.append((number, row))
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
    named = [index for index in above if not any(map(_is_value, top[index]))] or above
    if not named:
        return first_data
    best = max(named, key=lambda index: (len(set(top[index]) - {""}), not _is_units(top[index]), index))
    is_title = _filled(top[best]) == 1 and len(top[best]) == 1 < usual
    return first_data if is_title else best


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _is_value(cell: str) -> bool:
    return cells.is_number(cell) or cell.lower() in ("na", "nan", "n/a")


def _is_units(row: Sequence[str]) -> bool:
    return all(cell[0] in "([" for cell in row if cell)


def to_table(source: str, rows: Sequence[Row], read_as: str, decimal: str, point_is_usual: bool = True) -> DataTable:
    if not rows:
        raise InputError(f"{source}: the file is empty")
    start = header_index(rows)
    (header_number, header), body = rows[start], list(rows[start + 1 :])
    if all(cells.is_number(cell) for cell in header if cell):
        raise InputError(
            f"{source}: row {header_number} holds only numbers; the columns need a row of names above them"
        )
    skipped = [number for number, _ in rows[:start]]
    while len(body) > 1 and _ends_in_footer(body, header):
        skipped.append(body.pop()[0])
    check_size(source, len(body), len(header))
    if _has_row_names(header, body):
        header = ["", *header]
    width = len(header)
    for number, row in body:
        if len(row) > width:
            raise InputError(
                f"{source}: row {number} has {len(row)} cells, but the header in row {header_number} has {width}; "
                f"it was read {read_as}. Check for a stray separator, or set the separator (--separator)"
            )
    columns = list(zip(*(row + [""] * (width - len(row)) for _, row in body), strict=True)) or [()] * width
    fields, mark, notes = _fields(source, header, columns, decimal, point_is_usual)
    if skipped:
        notes.append(f"Not read, as title, note or summary: row {listed([str(number) for number in sorted(skipped)])}.")
    read_as += f", with decimal {'commas' if mark == ',' else 'points'} and the header in row {header_number}"
    return DataTable(source, fields, [number for number, _ in body], notes, read_as)


def _fields(
    source: str, header: Sequence[str], columns: Sequence[Sequence[str]], decimal: str, point_is_usual: bool
) -> tuple[list[Field], str, list[str]]:
    """The columns that have a name or a value, their decimal mark, and notes on any units."""
    bare, units = zip(*map(cells.without_unit, columns), strict=True)
    try:
        mark = cells.DECIMAL_MARKS.get(decimal) or cells.decimal_mark(bare, point_is_usual)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    fields: list[Field] = []
    notes = []
    for place, (heading, column, unit) in enumerate(zip(header, bare, units, strict=True), 1):
        if heading or any(column):
            name = " ".join(heading.split()) or f"column {place}"
            fields.append(Field.of_texts(name, column, mark, is_index=not fields and is_index_name(heading)))
            notes += [f"{name} is read as numbers, without the unit {unit}."] if unit else []
    return fields, mark, notes


def is_index_name(name: str) -> bool:
    """What pandas and R call a first column that had no name."""
    return name in ("", "Unnamed: 0", "...1")


def _ends_in_footer(body: Sequence[Row], header: Sequence[str]) -> bool:
    """A last row that is a note or a total. A word that other rows hold too, such as "Average", is a category."""
    last = body[-1][1]
    label = next(cell for cell in last if cell)
    is_note = _filled(last) == 1 < _filled(header) and not _is_value(label)
    is_summary = label.lower().rstrip(":") in _SUMMARY_LABELS
    return (is_note or is_summary) and not any(label in row for _, row in body[:-1])


def _has_row_names(header: Sequence[str], body: Sequence[Row]) -> bool:
    """R's write.table leaves the first column out of the header."""
    if not body or any(len(row) != len(header) + 1 for _, row in body):
        return False
    names = [row[0] for _, row in body]
    counts = names == [str(number) for number in range(1, len(names) + 1)]
    return counts or (len(set(names)) == len(names) and not any(map(cells.is_number, names)))
