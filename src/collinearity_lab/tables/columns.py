"""One column's cells to a field. A column is read by itself, so one that is not used changes nothing."""

import re
from dataclasses import replace

import numpy as np

from collinearity_lab.errors import Fault
from collinearity_lab.tables import MAX_COLUMNS, cells, doubts, numbers
from collinearity_lab.tables.fields import Column, Field

_NO_NAME = re.compile(r"(Unnamed: [\d.]+|\.\.\.\d+)?")  # also what pandas and R call a column that had none
_IDENTIFIER = re.compile(r"((?i:(.*[\W_])?id)|.*[a-z](ID|Id))\W*")
_COUNTER = re.compile(r"(?i)((.*[\W_])?(no|nr|obs|index|row|case|subject|participant|student|#)|.*num[bm]er)\W*")


def read(column: Column, heading: str | None = None) -> Field:
    """`heading` is what stood over it, if that is not its name."""
    reading = column.reading
    is_forced = cells.is_named(column.name, reading.numeric)
    if cells.is_named(column.name, reading.categorical) or (column.declared_levels and not is_forced):
        return _category(column, as_typed=True)
    field = numbers.read(column, is_forced) or _category(column, as_typed=False)
    if is_forced:
        return replace(field, doubts=(), mark="", note=field.note or f"Every number in {field.name} is taken as real")
    if field.is_numeric:
        field = replace(field, doubts=[*field.doubts, *doubts.missing_code(column, field)])
    if _NO_NAME.fullmatch(column.name if heading is None else heading):
        return replace(field, why_left_out="it has no name, like an index or a note")
    return replace(field, why_left_out=field.why_left_out or _why_left_out(field))


def _category(column: Column, as_typed: bool) -> Field:
    distinct = set(column.cells)
    if len(distinct) > MAX_COLUMNS:  # far too many for a model, so they are not worth their memory
        too_many = Fault(f"it has {len(distinct):,} categories", f"column {column.name!r}")
        labels = Field(column.name, np.broadcast_to(0.0, len(column.cells)), ["…"], doubts=[too_many])
        return replace(labels, why_left_out="its text only labels the rows", unread=column.texts_of(labels.values == 0))
    texts = {cell: cells.text(cell) for cell in distinct}
    absent = {"", *(column.reading.missing or ())}
    if not as_typed:
        absent |= cells.MISSING_WORD | (set() if "+" in texts.values() else {"-"})
    present = set(texts.values()) - absent
    levels = [level for level in column.declared_levels or sorted(present, key=_sorting) if level in present]
    places = {level: place for place, level in enumerate(levels)}
    values = column.spread({cell: places[text] for cell, text in texts.items() if text in places})
    found = [] if as_typed else doubts.of_levels(column, levels, set(texts.values()))
    return Field(column.name, values, levels, doubts=found, unread=column.texts_of(np.isnan(values)))


def _sorting(level: str) -> tuple[float, str, str]:
    """Numbers by size, then words by the alphabet."""
    size = cells.number(level)
    return np.inf if size is None else size, level.casefold(), level


def _is_identifier(field: Field) -> bool:
    """Under a name that could also be a count's, its numbers must all differ, and rise or be long."""
    is_named_so, values = _IDENTIFIER.fullmatch(field.name), field.values
    if not (is_named_so or _COUNTER.fullmatch(field.name)) or (values % 1 > 0).any():
        return False
    steps = np.diff(values)
    counts_up = (steps == 1).all() if "index" in field.name.lower() else (steps > 0).all()
    return bool(is_named_so or counts_up or (len(np.unique(values)) == len(values) and values.min() >= 10_000))


def _why_left_out(field: Field) -> str:
    present = np.count_nonzero(~np.isnan(field.values))
    if 3 * present < len(field.values) and (field.doubts or not field.is_numeric):
        return "it is nearly empty" if present else "it is empty"
    if field.levels is None:
        return "it only numbers the rows" if _is_identifier(field) else ""
    if all(map(cells.is_date, field.levels)):
        return "it holds dates"
    if (levels := len(field.levels)) == 1:
        return "its text never varies"
    return "its text only labels the rows" if levels == present > 2 or levels > max(20, present / 2) else ""
