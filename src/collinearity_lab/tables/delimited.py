"""CSV, TSV and their relatives."""

import csv
import io
from dataclasses import replace
from functools import partial

import numpy as np

from collinearity_lab.errors import InputError
from collinearity_lab.files import decode
from collinearity_lab.progress import Progress, part, unwatched
from collinearity_lab.tables import MAX_ROWS, grid, summaries
from collinearity_lab.tables.table import DataTable

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}

_HEAD_LINES = 40


def read(source: str, content: bytes, separator: str, decimal: str, progress: Progress) -> DataTable:
    text = decode(source, content)
    if separator not in SEPARATORS:
        separator = _sniff(text)
    quickly = _read_bare_numbers(source, text, separator, decimal)
    return quickly or _read_cells(source, text, separator, decimal, progress)


def _read_bare_numbers(source: str, text: str, separator: str, decimal: str) -> DataTable | None:
    """Most large files hold nothing but numbers under their header, and NumPy reads those five times as fast."""
    lines = text.rstrip().split("\n")
    if not _HEAD_LINES < len(lines) <= MAX_ROWS + _HEAD_LINES:
        return None
    try:
        head = _read_cells(source, "\n".join(lines[:_HEAD_LINES]), separator, decimal, unwatched)
        first, delimiter = head.row_numbers[0], SEPARATORS[separator]
        body = lines[first - 1 :]
        numbers = np.loadtxt(body, delimiter=delimiter, comments=None, ndmin=2)
    except ValueError:
        return None
    if numbers.shape != (len(body), len(head.fields)) or head.fields[0].mark != "." or not np.isfinite(numbers).all():
        return None
    if len(head.row_numbers) != _HEAD_LINES - first + 1 or summaries.total_rows(numbers):
        return None
    grid.check_size(source, *numbers.shape)

    def cell(column: int, row: int) -> str:
        return body[row].split(delimiter)[column].strip()

    fields = [
        replace(field, text=partial(cell, column), numbers=numbers[:, column].copy())
        for column, field in enumerate(head.fields)
    ]
    return replace(head, fields=fields, row_numbers=range(first, first + len(body)))


def _read_cells(source: str, text: str, separator: str, decimal: str, progress: Progress) -> DataTable:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=SEPARATORS[separator], skipinitialspace=True)
    try:
        rows = grid.filled_rows(source, reader, text.count("\n") + 1, part(progress, 0, 0.5))
    except csv.Error as error:
        raise InputError(f"{source}: line {reader.line_num}: {error}; is a quotation mark left open?") from None
    if text.count('"') % 2 and rows and "\n" in rows[-1][1][-1]:
        raise InputError(f"{source}: row {rows[-1][0]}: a quotation mark opens here and never closes")
    return grid.to_table(
        grid.Reading(source, f"as {separator}-separated text", decimal, part(progress, 0.5, 1), SEPARATORS[separator]),
        rows,
    )


def _sniff(text: str) -> str:
    from clevercsv import Detector

    lines = [line[:2000] for line in text[:200_000].splitlines() if line.strip()]
    dialect = Detector().detect("\n".join(lines[:_HEAD_LINES]), delimiters=list(SEPARATORS.values()))
    return next((name for name, letter in SEPARATORS.items() if dialect and dialect.delimiter == letter), "comma")
