"""CSV, TSV and their relatives."""

import csv
import io

from collinearity_lab.errors import InputError
from collinearity_lab.files import decode
from collinearity_lab.tables import grid
from collinearity_lab.tables.table import DataTable

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}

_SAMPLE_LINES = 40


def read(source: str, content: bytes, separator: str, decimal: str) -> DataTable:
    text = decode(source, content)
    if separator not in SEPARATORS:
        separator = _sniff(text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=SEPARATORS[separator], skipinitialspace=True)
    try:
        rows = grid.filled_rows(source, reader)
    except csv.Error as error:
        raise InputError(
            f"{source}: line {reader.line_num}: {error}; is a quotation mark left open?"
        ) from None
    if text.count('"') % 2 and rows and "\n" in rows[-1][1][-1]:
        raise InputError(f"{source}: row {rows[-1][0]}: a quotation mark opens here and never closes")
    return grid.to_table(source, rows, f"as {separator}-separated text", decimal, separator != "semicolon")


def _sniff(text: str) -> str:
    from clevercsv import Detector

    lines = [line[:2000] for line in text[:200_000].splitlines() if line.strip()]
    dialect = Detector().detect("\n".join(lines[:_SAMPLE_LINES]), delimiters=list(SEPARATORS.values()))
    return next(
        (name for name, letter in SEPARATORS.items() if dialect and dialect.delimiter == letter), "comma"
    )
