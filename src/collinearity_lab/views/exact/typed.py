"""The small tables and weights that students type. Numbers are kept exactly as written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from collinearity_lab.errors import quote
from collinearity_lab.notation.numbers import subscript
from collinearity_lab.notation.reading import python_spelling
from collinearity_lab.tables import Reading, cells, columns, delimited
from collinearity_lab.tables.fields import Column
from collinearity_lab.tables.rows import Row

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


def _is_number(cell: str) -> bool:
    return bool(_FRACTION.fullmatch(cell)) or cells.number(cell) is not None


def _number(cell: str, mark: str) -> Fraction:
    spelling = cell.replace("−", "-") if _FRACTION.fullmatch(cell) else python_spelling(cell, mark)
    value = Fraction(spelling) if spelling and len(cell) <= _MOST_LETTERS else None
    if value is None or not (value == 0 or _SIZES[0] <= abs(value) <= _SIZES[1]):
        raise ValueError(f"{quote(cell)} must be a number such as 2, -0.5 or 1/3")
    return value


def _marks(by_column: Iterable[Sequence[str]], separator: str) -> list[str]:
    """Each column's decimal mark, by the rules for a file. There is no option to settle a doubt, so it is retyped."""
    decimals = ([cell for cell in column if "/" not in cell] or ["0"] for column in by_column)
    fields = [columns.read(Column("", column, range(len(column)), Reading(), separator)) for column in decimals]
    # Typed by hand, 1.250 has a decimal point, unless other cells show a comma.
    shared = "," if {field.mark for field in fields} - {""} == {","} else "."
    for field in fields:
        if "," in field.undecided and not any(other.mark for other in fields):
            whole, decimal = field.undecided.replace(",", ""), field.undecided.replace(",", ".")
            raise ValueError(f"{quote(field.undecided)} can be read two ways; write {whole} or {decimal}")
    return [field.mark or shared for field in fields]


@lru_cache(maxsize=64)  # asked again at every move of the slider
def numbers(line: str) -> tuple[Fraction, ...]:
    """Where semicolons or tabs part them, a comma may be a decimal mark."""
    line = line.strip().strip("()[]").strip(" ,;\t")
    texts = re.split(r"\s*[;\t]\s*" if re.search(r"[;\t]", line) else r"\s*,\s*|\s+", line) if line else []
    return tuple(map(_number, texts, _marks([[text] for text in texts], "")))


@lru_cache(maxsize=64)
def small_table(text: str) -> SmallTable:
    """One row on each line, under an optional line of names. The response is the column named y, or else the last."""
    sheet = delimited.read(text, Reading())
    lines = {row.number: _cells(row) for row in sheet.rows}
    if not lines:
        raise ValueError("must have a row of numbers on each line, with y last")
    names = lines[min(lines)]
    if any(map(_is_number, names)):
        names = [*(f"x{index}" for index in range(1, len(names))), "y"]
    else:
        del lines[min(lines)]
    if not (1 <= len(lines) <= MAX_ROWS and 2 <= len(names) <= MAX_PREDICTORS + 1):
        raise ValueError(f"must have 1 to {MAX_ROWS} rows, and 1 to {MAX_PREDICTORS} predictors beside y")
    if len(set(names)) < len(names):
        raise ValueError("must have a different name for each column")
    for number, line in lines.items():
        if len(line) != len(names):
            raise ValueError(f"line {number} has {len(line)} numbers, but there are {len(names)} columns")
    marks = _marks(zip(*lines.values(), strict=True), sheet.separator)
    response = next((index for index, name in enumerate(names) if name.lower() == "y"), len(names) - 1)
    order = [*(index for index in range(len(names)) if index != response), response]
    rows = []
    for number, line in lines.items():
        try:
            rows.append(tuple(_number(line[index], marks[index]) for index in order))
        except ValueError as fault:
            raise ValueError(f"line {number}: {fault}") from None
    return SmallTable(tuple(_pretty(names[index]) for index in order[:-1]), names[response], tuple(rows))


def _cells(row: Row) -> list[str]:
    """A line that was added by hand may have a separator of its own."""
    texts = row.texts if len(row.cells) > 1 else delimited.read(row.cells[0], Reading()).rows[0].texts
    filled = [place for place, text in enumerate(texts) if text] or [0]
    return texts[filled[0] : filled[-1] + 1]


def _pretty(name: str) -> str:
    return f"x{subscript(int(name[1]))}" if re.fullmatch(r"x[0-9]", name) else name
