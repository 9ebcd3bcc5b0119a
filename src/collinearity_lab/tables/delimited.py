"""CSV, TSV and their relatives."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.tables import Reading, cells
from collinearity_lab.tables.header import SAMPLE_ROWS
from collinearity_lab.tables.layout import Sheet
from collinearity_lab.tables.rows import Lines, Row, Rows, shared

# Where two fit equally well, the earlier wins. Aligned cells are found by their position in the line.
SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " ", "aligned": " "}


def read(text: str, reading: Reading) -> Sheet:
    separator = reading.separator if reading.separator in SEPARATORS else _likeliest(text[:100_000])
    letter = SEPARATORS[separator]
    is_plain = letter != " " and '"' not in text
    rows = Lines.of_text(text, letter) if is_plain else Rows.of(map(shared, _split(text, separator)))
    if not is_plain and text.count('"') % 2 and rows and "\n" in rows[-1].cells[-1]:
        raise InputError(Fault("a quotation mark opens here and never closes", f"row {rows[-1].number}"))
    if separator == "aligned":
        return Sheet(_by_position(rows, text.expandtabs().splitlines()), reading, "as aligned text", separator)
    return Sheet(rows, reading, f"as {separator}-separated text", separator)


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    letter = SEPARATORS[separator]
    if letter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=letter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(Fault(f"{error}; is a quotation mark left open?", f"line {reader.line_num}")) from None


def _likeliest(head: str) -> str:
    """The one that gives the most rows of one length, and then the most numbers."""

    def merit(separator: str) -> tuple[bool, int, int]:
        rows = [row for row in islice(_split(head, separator), SAMPLE_ROWS) if len(row) > 1]
        width, count = max(Counter(map(len, rows)).items(), key=lambda entry: entry[1], default=(0, 0))
        numbers = sum(cells.number(cell) is not None for row in rows[-8:] if len(row) == width for cell in row[:20])
        return numbers > 0, count, numbers

    offered = [name for name, letter in SEPARATORS.items() if name != "aligned" and (letter in head or name == "comma")]
    return max(offered, key=merit)


def _by_position(rows: Rows, lines: list[str]) -> Rows:
    """A column spans all that the complete rows have in it. Each cell of a shorter row must lie under just one."""
    width = Counter(len(row.cells) for row in rows).most_common()
    full = max(length for length, count in width if count > 1 or len(rows) < 4)
    spans = {row.number: [word.span() for word in re.finditer(r'"[^"]*"|\S+', lines[row.number - 1])] for row in rows}
    complete = [each for each in spans.values() if len(each) == full]
    columns = [range(min(column)[0], max(end for _, end in column)) for column in zip(*complete, strict=True)]

    def under(start: int, end: int) -> list[int]:
        return [place for place, column in enumerate(columns) if start < column.stop and end > column.start]

    def placed(row: Row) -> Row:
        if len(row.cells) >= full or all(cells.number(cell) is None for cell in row.cells):
            return row
        places = [under(*span) for span in spans[row.number]]
        if any(len(each) != 1 for each in places) or len({each[0] for each in places}) != len(row.cells):
            rule = "its cells do not line up with the columns; write NA in each gap"
            raise InputError(Fault(rule, f"row {row.number}", remedy="separator"))
        by_place = {place: cell for [place], cell in zip(places, row.cells, strict=True)}
        return Row(row.number, [by_place.get(place, "") for place in range(full)])

    return Rows(rows.numbers, [placed(row).cells for row in rows])
