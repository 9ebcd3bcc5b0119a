"""Where a column can be read two ways, the lab asks. Each question names a cell, and the option for each answer."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from collinearity_lab.errors import Fault, Way, quote
from collinearity_lab.notation.reading import python_spelling
from collinearity_lab.tables import cells
from collinearity_lab.tables.agreement import LONGEST_FOOTER
from collinearity_lab.tables.fields import Column, Field
from collinearity_lab.tables.summaries import ending_before, starting_after

_NINES = [sign * (10**digits - gap) for sign in (1, -1) for digits in range(2, 10) for gap in (1, 2, 3, 0.1, 0.01)]
_CODES = np.array([-1, -9, -77, -88, -777, -888, 777, 888, 7777, 8888, -999.25, *_NINES]).round(2)
_FEWEST_OTHERS = 5


def _place(column: Column, texts: Collection[str]) -> str:
    """Of the first cell that holds one of the texts."""
    row = next(row for row, cell in zip(column.rows, column.cells, strict=True) if cells.text(cell) in texts)
    return f"row {row}, column {quote(column.name)}"


def _as_categories(name: str) -> Way:
    return Way(f"Read {name} as categories", "categorical", name)


def words_among_numbers(column: Column, words: Collection[Any]) -> list[Fault]:
    if not words:
        return []
    index, word = next((index, cells.text(cell)) for index, cell in enumerate(column.cells) if cell in words)
    ways = [Way(f"“{word[:40]}” means missing", "missing", word), _as_categories(column.name)]
    if len(words) > 1:
        ways.insert(1, Way(f"All that is no number in {column.name} is missing", "numeric", column.name))
    if isinstance(column.rows, np.ndarray) and index >= max(len(column.cells) - LONGEST_FOOTER, len(column.cells) / 2):
        ways.append(ending_before(column.rows[index]))
    elif isinstance(column.rows, np.ndarray) and index < 3:
        ways.insert(0, starting_after(column.rows[index]))
    rule = f"{quote(word)} is not a finite number like the others"
    return [Fault(rule, _place(column, [word]), ways=tuple(ways))]


def letter_as_unit(column: Column, unit: str, numbers: Mapping[str, str]) -> list[Fault]:
    """1A may be a class, or a current."""
    cell = cells.text(next(iter(numbers), ""))
    if not (len(unit) == 1 and unit.isalpha() and " " not in cell):
        return []
    ways = _as_categories(column.name), Way(f"Read {column.name} as numbers, in {unit}", "numeric", column.name)
    return [Fault(f"{quote(cell)} may be a name, or a number with a unit", _place(column, [cell]), ways=ways)]


def missing_code(column: Column, field: Field) -> list[Fault]:
    """Such as −999: a usual code that lies far from the other values, or is the only one below 0."""
    extremes = [value for value in (np.fmin.reduce(field.values), np.fmax.reduce(field.values)) if value in _CODES]
    others = field.values[~np.isin(field.values, _CODES) & ~np.isnan(field.values)] if extremes else field.values[:0]
    if len(others) < _FEWEST_OTHERS:
        return []
    low, high = others.min(), others.max()
    for value in extremes:
        is_far = max(low - value, value - high) > high - low and value != -1
        is_out_of_place = value < 0 <= low and (value < -9 or (len(others) >= 20 and 4 * low >= high - low))
        if is_far or is_out_of_place:
            code, row = cells.text(value), column.rows[int(np.argmax(field.values == value))]
            rule = f"{code} may be a code for a missing value, since the others lie from {low:g} to {high:g}"
            ways = Way(f"{code} means missing", "missing", code), Way(f"{code} is a real value", "numeric", field.name)
            return [Fault(rule, f"row {row}, column {quote(field.name)}", ways=ways)]
    return []


def of_levels(column: Column, levels: Sequence[str], texts: Collection[str]) -> list[Fault]:
    """Male beside male may be a slip, or matter as Aa and AA do. NA among EU and AS may be North America."""
    are_codes = levels and all(re.fullmatch("[A-Z]{2}", level) for level in levels)
    if are_codes and "NA" in texts and "NA" not in (column.reading.missing or ()):
        ways = Way("NA means missing", "missing", "NA"), _as_categories(column.name)
        return [Fault("'NA' may be a missing value, or a code like the others", _place(column, ["NA"]), ways=ways)]
    seen: dict[str, str] = {}
    for level in levels:
        essence = "".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")
        if (other := seen.setdefault(essence, level)) != level:
            rarer = min(other, level, key=list(map(cells.text, column.cells)).count)
            rule = f"{quote(other)} and {quote(level)} differ only in letter case, spacing or a full stop. Mend one"
            return [Fault(rule, _place(column, [rarer]), ways=(_as_categories(column.name),))]
    return []


def of_marks(fields: Sequence[Field], is_comma_separated: bool) -> tuple[str, list[Fault]]:
    """The one decimal mark that the columns in use show, if there is one."""
    pointed, with_commas = ([field for field in fields if field.mark == mark] for mark in ".,")
    undecided = [field for field in fields if field.undecided]
    if pointed and with_commas:
        name, other = with_commas[0].name, pointed[0].name
        rule = f"its commas may be decimal marks or part a list, since {quote(other)} has decimal points"
        ways = _as_categories(name), Way("They are decimal commas", "numeric", name)
        return "", [Fault(rule, f"column {quote(name)}", ways=ways)]
    if pointed or not undecided or (with_commas and not is_comma_separated):
        return "," if with_commas else ".", []
    field, cell = undecided[0], undecided[0].undecided
    readings = {name: python_spelling(cell, mark) for name, mark in cells.DECIMAL_MARKS.items()}
    meanings = tuple(Way(f"{cell} is about {float(text or 0):.0f}", "decimal", name) for name, text in readings.items())
    rule = f"{quote(cell)} can be read with a decimal mark or with a thousands separator"
    return "", [Fault(rule, f"row {field.undecided_row}, column {quote(field.name)}", ways=meanings)]
