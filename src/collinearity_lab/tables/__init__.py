"""A user's file or frame to typed columns, and chosen columns to a model matrix. docs/data.md has the rules."""

from dataclasses import dataclass

from collinearity_lab.errors import InputError

MAX_BYTES = 10_000_000
MAX_ROWS = 100_000
MAX_MODEL_COLUMNS = 100
MAX_COLUMNS = 1000
MAX_CELLS = 11_000_000  # more than a text file within MAX_BYTES can hold


@dataclass(frozen=True)
class Reading:
    """What the user has said about a table. The rest is worked out, or asked."""

    encoding: str = ""
    separator: str = "auto"
    decimal: str = "auto"
    sheet: str = ""
    header_row: int | None = None  # 0 for none
    first_row: int | None = None
    last_row: int | None = None
    missing: tuple[str, ...] | None = None
    categorical: tuple[str, ...] | None = None
    numeric: tuple[str, ...] | None = None
    response: str = ""  # only helps to find the sheet and the header


def check_size(rows: int, columns: int) -> None:
    sizes = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS), "cells": (rows * columns, MAX_CELLS)}
    for kind, (size, limit) in sizes.items():
        if size > limit:
            raise InputError(f"more than {limit:,} {kind}, the limit")
