"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import Any

from collinearity_lab.errors import Fault, InputError, quote, unknown
from collinearity_lab.notation.numbers import listed
from collinearity_lab.progress import Progress
from collinearity_lab.tables import MAX_CELLS, cells, grid
from collinearity_lab.tables.table import DataTable

MAX_UNPACKED_BYTES = 100_000_000

Sheets = dict[str, list[grid.Row] | InputError]  # each sheet's rows, or why they cannot be used

_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def sheets(source: str, content: bytes, progress: Progress) -> Sheets:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_unpacked_size(source, content, progress)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        found: Sheets = {}
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            rows = (map(_text, row) for row in (sheet.iter_rows() if sheet.height else ()))
            try:
                found[name] = grid.filled_rows(source, rows, sheet.height, progress)
            except InputError as too_large:
                found[name] = too_large
        return found
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{source}: not a readable xlsx workbook: {error}") from None


def choose(source: str, book: Sheets, sheet: str, wanted: Sequence[str]) -> str:
    """Unless a sheet is named: the only one with a table, or the only one with the `wanted` columns."""
    names = [name for name in book if name.casefold() == sheet.strip().casefold()] if sheet else _likely(book, wanted)
    if not names and sheet:
        raise InputError(unknown("sheet", sheet, "sheet", book, source))
    if not names:
        raise InputError(f"{source}: no sheet holds a table of numbers")
    if len(names) > 1:
        rule = f"the sheets {listed(list(map(quote, names)))} each hold a table; choose one"
        raise InputError(Fault(rule, source, remedy="sheet"))
    return names[0]


def read(source: str, book: Sheets, sheet: str, decimal: str, progress: Progress) -> DataTable:
    if isinstance(rows := book[sheet], InputError):
        raise InputError(*rows.faults)
    return grid.to_table(grid.Reading(source, f"from the sheet {quote(sheet)}", decimal, progress), rows)


def _likely(book: Sheets, wanted: Sequence[str]) -> list[str]:
    tables, fitting = [], []
    for name, rows in book.items():
        if isinstance(rows, InputError):
            tables.append(name)
            fitting.append(name)
        elif sum(len(row) > 1 and any(map(cells.is_number, row)) for _, row in rows[:100]) > 1:
            tables.append(name)
            header = {cell.casefold() for cell in rows[grid.header_index(rows)][1]}
            if header >= {column.casefold() for column in wanted}:
                fitting.append(name)
    return fitting or tables


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).upper() if isinstance(value, bool) else str(value)


def _check_unpacked_size(source: str, content: bytes, progress: Progress) -> None:
    """The reader holds a sheet's whole rectangle, and a copy of each cell's text, so both are measured first."""
    too_large = InputError(f"{source}: the workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, the limit")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large
        longest_text = text_cells = 0
        for entry in archive.infolist():
            with archive.open(entry) as member:
                xml = member.read(entry.file_size + 1)
            if "sharedstrings" in entry.filename.lower():
                longest_text = max(map(len, xml.split(b"si>")))
            elif b"sheetData" in xml:
                text_cells += xml.count(b't="s"')
                _check_rectangle(source, xml, progress)
    if longest_text * text_cells > 5 * MAX_UNPACKED_BYTES:
        raise too_large


def _check_rectangle(source: str, xml: bytes, progress: Progress) -> None:
    rows = xml.split(b"</row>")
    height, width = 0, 0
    for index, row in enumerate(rows):
        if index % 200 == 0:
            progress(0)
        if not (filled := _FILLED_CELL.findall(row)):
            width = max(width, row.count(b"<c") if b"</c>" in row else 0)  # cells need not say where they are
        for letters, number in filled[-1:] if row.count(b"<row") == 1 else filled:
            height = max(height, int(number[:12]))
            width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:6])))
    height = height or len(rows)
    if height * width > MAX_CELLS:
        raise InputError(
            f"{source}: a sheet spans {height:,} rows by {width:,} columns; the limit is {MAX_CELLS:,} cells"
        )
