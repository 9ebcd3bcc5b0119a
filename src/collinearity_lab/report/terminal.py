"""A result as aligned text."""

import textwrap
import unicodedata
from collections.abc import Sequence

from collinearity_lab.report import Result

MAX_ROWS = 110


def to_text(result: Result, after_sentence: str = "") -> str:
    readouts = [[item.label, item.text, item.beside, f"[{item.key}]"] for item in result.readouts]
    parts = [wrapped(printable(result.sentence)), after_sentence, aligned(readouts, right={1})]
    for table in result.tables.values():
        if len(table.rows) > MAX_ROWS:
            parts.append(f"{table.title}: {len(table.rows):,} rows, printed by --csv and --json.")
        elif table.rows:
            header = [column.label for column in table.columns]
            parts.append(f"{table.title}\n{aligned([header, *table.cells()], set(range(1, len(header))))}")
    return "\n\n".join(filter(None, parts))


def wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent)


def aligned(rows: Sequence[Sequence[str]], right: set[int]) -> str:
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def pad(index: int, cell: str) -> str:
        space = " " * (widths[index] - _width(cell))
        return space + cell if index in right else cell + space

    return "\n".join("  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in rows)


def printable(text: str) -> str:
    """Keeps control codes in a user's file from steering the terminal."""
    return "".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text)


def _width(text: str) -> int:
    return sum(not unicodedata.combining(letter) for letter in text)  # the hat of β̂ takes no room
