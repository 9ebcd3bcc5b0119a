"""The small tables and weights that students type. Numbers are kept exactly as written."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from collinearity_lab.errors import quote
from collinearity_lab.notation.numbers import subscript
from collinearity_lab.notation.reading import python_spelling

MAX_ROWS = 30
MAX_PREDICTORS = 6

_FRACTION = re.compile(r"[-+−]?[0-9]{1,9}/[1-9][0-9]{0,8}")
_MOST_LETTERS = 45
_SIZES = (1e-50, 1e45)  # keeps the fractions short, and every result within the range of a float


@dataclass(frozen=True)
class SmallTable:
    names: tuple[str, ...]  # of the predictors
    response: str
    rows: tuple[tuple[Fraction, ...], ...]  # the predictors, then the response


def _cells(line: str) -> list[str]:
    """Where semicolons or tabs part the cells, a comma is a decimal mark."""
    if re.search(r"[;\t]", line.strip()):
        return [cell.strip().replace(",", ".") for cell in re.split(r"[;\t]", line.strip(" ;\t"))]
    return re.split(r"\s*,\s*|\s+", line.strip(" ,"))


def _number(cell: str) -> Fraction | None:
    if _FRACTION.fullmatch(cell):
        return Fraction(cell.replace("−", "-"))
    if len(cell) > _MOST_LETTERS or (spelling := python_spelling(cell, ".")) is None:
        return None
    value = Fraction(spelling)
    return value if value == 0 or _SIZES[0] <= abs(value) <= _SIZES[1] else None


def numbers(line: str) -> tuple[Fraction, ...]:
    values = []
    for cell in _cells(line.strip().strip("()[]")) if line.strip() else []:
        if (value := _number(cell)) is None:
            raise ValueError(f"{quote(cell)} must be a number such as 2, -0.5 or 1/3")
        values.append(value)
    return tuple(values)


@lru_cache(maxsize=64)
def small_table(text: str) -> SmallTable:
    """One row on each line, under an optional line of names. The response is the column named y, or else the last."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip(" ,;\t")]
    if not lines:
        raise ValueError("must have a row of numbers on each line, with y last")
    names = _cells(lines[0][1])
    if any(_number(name) is not None for name in names):
        names = [*(f"x{index}" for index in range(1, len(names))), "y"]
    else:
        del lines[0]
    if not (1 <= len(lines) <= MAX_ROWS and 2 <= len(names) <= MAX_PREDICTORS + 1):
        raise ValueError(f"must have 1 to {MAX_ROWS} rows, and 1 to {MAX_PREDICTORS} predictors beside y")
    if len(set(names)) < len(names):
        raise ValueError("must have a different name for each column")
    response = next((index for index, name in enumerate(names) if name.lower() == "y"), len(names) - 1)
    order = [*(index for index in range(len(names)) if index != response), response]
    rows = []
    for number, line in lines:
        try:
            row = numbers(line)
        except ValueError as fault:
            raise ValueError(f"line {number}: {fault}") from None
        if len(row) != len(names):
            raise ValueError(f"line {number} has {len(row)} numbers, but there are {len(names)} columns")
        rows.append(tuple(row[index] for index in order))
    return SmallTable(tuple(_pretty(names[index]) for index in order[:-1]), names[response], tuple(rows))


def _pretty(name: str) -> str:
    return f"x{subscript(int(name[1]))}" if re.fullmatch(r"x[0-9]", name) else name
