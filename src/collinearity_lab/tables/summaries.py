"""Rows among the data that are not data: notes, totals and summary statistics."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.tables import cells
from collinearity_lab.tables.table import Field

_TOTAL = r"(sub|grand )?totale?s?|totaal|sum|summe|somme|suma|gesamt"
_MEAN = r"(class |overall )?(mean|average)|avg|median|mittelwert|moyenne|promedio|gemiddelde"
_SURE = re.compile(rf"({_TOTAL}|{_MEAN})[.:]?", re.IGNORECASE)
# These count only beside a sure label.
_LIKELY = re.compile(
    r"(sd|se|std?\.? ?(dev\w*|err\w*)?|standard \w+|var(iance)?|min(imum)?|max(imum)?|range|n|count)[.:]?",
    re.IGNORECASE,
)
_ALSO_A_NAME = re.compile(r"max|min|se|sd|var", re.IGNORECASE)  # a student, a country, a state
_SUBTOTAL = re.compile(rf"\b({_TOTAL})\b", re.IGNORECASE)
_FEWEST_ADDENDS = 5
_LONGEST_FOOTER = 30
_MOST_SUBTOTALS = 200


def footer_length(rows: Sequence[Sequence[str]], columns: int) -> int:
    """How many of the last rows are notes or statistics. A label that repeats, such as "Average", is a category."""
    length = 0
    has_sure_label = False
    for count, row in enumerate(reversed(rows[1:][-_LONGEST_FOOTER:]), 1):
        text = _label(row)
        is_note = len(row) - row.count("") == 1 < columns and not cells.is_value(text)
        is_sure = bool(_SURE.fullmatch(text))
        if not (is_note or is_sure or _LIKELY.fullmatch(text)) or any(text in other for other in rows[:-count]):
            break
        has_sure_label |= is_sure
        if has_sure_label or (is_note and length == count - 1):
            length = count
    if length > 1 and _ALSO_A_NAME.fullmatch(_label(rows[-length])) and _SURE.fullmatch(_label(rows[1 - length])):
        return length - 1  # alone above the summary, it is the last row of data
    return length


def _label(row: Sequence[str]) -> str:
    return next(cell for cell in row if cell)


def totals_among(fields: Sequence[Field]) -> set[int]:
    numeric = [field.numbers for field in fields if field.is_numeric]
    labelled = set()
    for field in (field for field in fields if not field.is_numeric):
        labels = set(filter(_SUBTOTAL.search, filter(None, set(field.levels))))
        labelled |= {row for row, level in enumerate(field.levels) if level in labels}
    return set(total_rows(np.column_stack(numeric), sorted(labelled)[:_MOST_SUBTOTALS])) if numeric else set()


def total_rows(numbers: NDArray[Any], labelled: Sequence[int] = ()) -> list[int]:
    """Those `labelled` as totals that add up the rows just above, and any row that adds up all the others."""
    found, start = [], 0
    for row in labelled:
        if _adds_up(numbers[row], np.nansum(numbers[start:row], axis=0), columns=1):
            found.append(row)
            start = row + 1
    rest = np.delete(numbers, found, axis=0) if found else numbers
    if len(rest) > _FEWEST_ADDENDS:
        found += np.flatnonzero(_adds_up(numbers, np.nansum(rest, axis=0) / 2, columns=2)).tolist()
    return found


def _adds_up(numbers: NDArray[Any], sums: NDArray[Any], columns: int) -> Any:
    """Up to the rounding of a printed total. Sums of 0 prove nothing: centred data have them."""
    matches = np.abs(numbers - sums) <= 1e-4 * np.abs(sums)
    return (matches | np.isnan(numbers)).all(axis=-1) & ((matches & (sums != 0)).sum(axis=-1) >= columns)
