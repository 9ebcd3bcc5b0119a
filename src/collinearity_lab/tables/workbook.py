"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from collinearity_lab.errors import Fault, InputError, Way, quote, unknown
from collinearity_lab.notation.numbers import listed
from collinearity_lab.progress import Progress
from collinearity_lab.tables import Reading, cells
from collinearity_lab.tables.header import SAMPLE_ROWS
from collinearity_lab.tables.layout import Sheet
from collinearity_lab.tables.rows import Rows

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 3_500_000  # in a sheet's rectangle; each takes about 100 bytes while it is read

_TOO_LARGE = f"the workbook unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, the limit"
_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as book:
        return list(book.sheet_names)


def read(content: bytes, reading: Reading, progress: Progress) -> Sheet:
    with _opened(content) as book:
        _check_unpacked_size(content, progress)
        name = _chosen(book, reading)
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, preserve_errors=True)
    return Sheet(Rows.of(map(_with_errors_named, rows)), reading, f"from the sheet {quote(name)}")


@contextmanager
def _opened(content: bytes) -> Iterator[Any]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(_TOO_LARGE)
        yield CalamineWorkbook.from_filelike(io.BytesIO(content))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"not a readable xlsx workbook: {error}") from None


def _with_errors_named(row: list[Any]) -> list[Any]:
    return [getattr(cell, "value", cell) for cell in row]  # such as #DIV/0!


def _chosen(book: Any, reading: Reading) -> str:
    """Unless a sheet is named: the only visible one with a table, or the only one of those with the response."""
    from python_calamine import SheetVisibleEnum

    if reading.sheet:
        if named := [name for name in book.sheet_names if cells.is_named(name, [reading.sheet])]:
            return named[0]
        raise InputError(unknown("sheet", reading.sheet, "sheet", book.sheet_names))
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    if len(book.sheet_names) == len(visible) == 1:
        return visible[0]
    merits = {name: _merit(book, name, reading.response) for name in book.sheet_names}
    if not (best := max(merits.values(), default=0)):
        raise InputError("no sheet holds a table of numbers")
    fitting = [name for name, merit in merits.items() if merit == best]
    offered = [name for name in fitting if name in visible]
    if len(offered) == 1:
        return offered[0]
    names = listed(list(map(quote, offered or fitting)))
    rule = f"the sheets {names} each hold a table" if offered else f"the table is on a hidden sheet: {names}"
    raise InputError(Fault(rule, ways=tuple(Way(f"Read {name}", "sheet", name) for name in (offered or fitting)[:8])))


def _merit(book: Any, name: str, response: str) -> int:
    """1 for a table, and 2 for one with the response."""
    top = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=SAMPLE_ROWS)
    if sum(len(row) > 1 and any(map(cells.number, row)) for row in top) < 2:
        return 0
    return 2 if response and any(cells.is_named(response, row) for row in top) else 1


def _check_unpacked_size(content: bytes, progress: Progress) -> None:
    """The reader holds a sheet's whole rectangle, and a copy of each cell's text, so both are measured first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        longest_text = text_cells = 0
        for entry in archive.infolist():
            with archive.open(entry) as member:
                xml = member.read(entry.file_size + 1)
            if "sharedstrings" in entry.filename.lower():
                longest_text = max(map(len, xml.split(b"si>")))
            elif b"sheetData" in xml:
                text_cells += xml.count(b't="s"')
                _check_rectangle(xml, progress)
    if longest_text * text_cells > 5 * MAX_UNPACKED_BYTES:
        raise InputError(_TOO_LARGE)


def _check_rectangle(xml: bytes, progress: Progress) -> None:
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
    height = height or len(rows) - 1
    if height * width > MAX_CELLS:
        raise InputError(f"a sheet spans {height:,} rows by {width:,} columns; the limit is {MAX_CELLS:,} cells")
