"""Text for a terminal."""

import unicodedata
from collections.abc import Sequence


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
    return sum(1 for letter in text if not unicodedata.combining(letter))  # the hat of β̂ takes no room
