"""A column as numbers, with its own decimal mark and unit."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import time, timedelta
from fractions import Fraction
from typing import Any

import numpy as np

from collinearity_lab.notation.reading import python_spelling
from collinearity_lab.tables import cells, doubts
from collinearity_lab.tables.fields import Column, Field

_SAMPLE = 100
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789+-eE\t ")
_SHOWS_ITS_MARK = re.compile(r"[.,](?!\d{3}(?!\S))|(?<!\d)0?[.,]|\d{4}[.,]")  # as 1,5 and 0,250 do, but not 1,250


def read(column: Column, is_forced: bool) -> Field | None:
    """None if it holds mostly words."""
    field = _plain(column) or _cell_by_cell(column, is_forced)
    if field is None:
        return None
    codes = [cells.number(code) for code in column.reading.missing or ()]  # -999 also stands for -999.0
    is_code = np.isin(field.values, [code for code in codes if code is not None])
    values = np.where(is_code, np.nan, field.values) if is_code.any() else field.values
    with_commas = None if field.with_commas is None else np.where(is_code, np.nan, field.with_commas)
    field = replace(field, values=values, with_commas=with_commas, unread=column.texts_of(np.isnan(values)))
    return replace(field, exact=_exact(column, field))


def plain_mark(start: Column) -> str:
    """The decimal mark that a column's first cells show, if its text is of no further use."""
    field = None if cells.is_named(start.name, start.reading.categorical) else _plain(start)
    return field.mark if field and not _exact(start, field) else ""


def _plain(column: Column) -> Field | None:
    """The quick way, for a frame's numbers, and for text that holds only bare numbers and gaps."""
    if isinstance(column.cells, np.ndarray):
        values, is_float32 = column.cells.astype(float, copy=False), column.cells.dtype == "f4"
        return None if np.isinf(values).any() else Field(column.name, values, mark=column.mark, is_float32=is_float32)
    if any(map(cells.is_word, column.cells[:1])):
        return None
    try:
        line = "\t".join(["", *column.cells, ""])
        rest = line.translate(_WITHOUT_DIGITS)
        mark = "," if "," in rest else "." if "." in rest else ""
        if rest.replace("NA", "").strip(mark) or line.isspace():
            return None
        if mark and not (
            mark == cells.DECIMAL_MARKS.get(column.reading.decimal, mark) and _SHOWS_ITS_MARK.search(line)
        ):
            return None
        for gap in ("\tNA\t", "\t\t") if "NA" in rest else ("\t\t",):
            line = line.replace(gap, "\tnan\t").replace(gap, "\tnan\t")  # twice, as neighbours share a tab
        values = np.loadtxt([line[1:-1].replace(",", ".")], delimiter="\t", ndmin=1)
    except (TypeError, ValueError):
        return None
    is_sound = len(values) == len(column.cells) and not np.isinf(values).any() and not np.isnan(values).all()
    return Field(column.name, values, mark=mark) if is_sound else None


def _cell_by_cell(column: Column, is_forced: bool) -> Field | None:
    counts, codes = Counter(column.cells), column.reading.missing or ()
    sample = list(counts)[:: len(counts) // _SAMPLE or 1]
    if len(counts) > _SAMPLE and not is_forced and all(map(_holds_no_number, sample)):
        return None
    texts = {cell: text for cell in counts if not cells.is_missing(text := cells.text(cell)) and text not in codes}
    if texts and {text.lower() for text in texts.values()} <= {"true", "false"}:
        return Field(column.name, column.spread({cell: text.lower() == "true" for cell, text in texts.items()}))

    typed = {cell: value for cell in texts if (value := cells.typed_number(cell)) is not None and np.isfinite(value)}
    unit, bare = _without_unit({cell: text for cell, text in texts.items() if isinstance(cell, str)}, counts, typed)
    with_points, with_commas = _read_all(bare, "."), _read_all(bare, ",")
    mark = cells.DECIMAL_MARKS.get(column.reading.decimal) or _own_mark(column, bare, with_points, with_commas)
    values = typed | (with_commas if mark == "," else with_points)
    words = texts.keys() - values.keys()
    outnumber_words = len(values) > len(words) or sum(counts[cell] for cell in values) >= sum(
        counts[cell] for cell in words
    )
    if not (is_forced or (values and outnumber_words)):
        return None

    found = doubts.words_among_numbers(column, words) + doubts.letter_as_unit(column, unit, bare)
    unit = "seconds" if any(isinstance(cell, time | timedelta) for cell in typed) else unit
    note = f"{column.name} is read as numbers, in {unit}" if unit else ""
    field = Field(column.name, column.spread(values), doubts=found, note=note, mark=mark)
    cell = next((cell for cell in bare if with_points.get(cell) != with_commas.get(cell)), None)
    if mark or cell is None:
        return field
    row = column.rows[column.cells.index(cell)]
    return replace(field, undecided=bare[cell], undecided_row=row, with_commas=column.spread(typed | with_commas))


def _holds_no_number(cell: Any) -> bool:
    return isinstance(cell, str) and cells.number(cells.split_unit(cells.text(cell))[0]) is None


def _without_unit(
    texts: Mapping[str, str], counts: Counter[Any], typed: Mapping[Any, float]
) -> tuple[str, dict[str, str]]:
    """The commonest unit, and the cells that have it. Only a currency may be left off some."""
    split = {cell: cells.split_unit(text) for cell, text in texts.items()}
    units = Counter({"": len(typed)})
    for cell, (_, own) in split.items():
        units[own] += counts[cell]
    unit = max(units, key=lambda unit: (unit in set(cells.CURRENCIES), units[unit]))
    allowed = {unit, ""} if unit in cells.CURRENCIES else {unit}
    return unit, {cell: bare for cell, (bare, own) in split.items() if own in allowed}


def _read_all(bare: Mapping[str, str], mark: str) -> dict[str, float]:
    spellings = {cell: python_spelling(text, mark) for cell, text in bare.items()}
    return {cell: value for cell, spelling in spellings.items() if spelling and np.isfinite(value := float(spelling))}


def _own_mark(
    column: Column, bare: Mapping[str, str], with_points: Mapping[str, float], with_commas: Mapping[str, float]
) -> str:
    """The one that makes more cells numbers. Between commas or spaces, 1.250 has a point, as has 1,250 beside 850."""
    if len(with_points) != len(with_commas):
        return "." if len(with_points) > len(with_commas) else ","
    marked = [bare[cell] for cell in with_points if "." in bare[cell] or "," in bare[cell]]
    if column.separator not in ("comma", "space", "aligned") or not marked:
        return ""
    has_hundreds = any(100 <= abs(value) < 1000 and "," not in bare[cell] for cell, value in with_points.items())
    return "." if has_hundreds or all("." in text for text in marked) else ""


def _exact(column: Column, field: Field) -> list[Fraction] | None:
    """For values so close together, such as times in nanoseconds, that floats would lose their differences."""
    low, high = np.fmin.reduce(field.values), np.fmax.reduce(field.values)
    if not high - low < 1e-9 * max(-low, high) or field.is_float32 or field.undecided:
        return None
    texts = list(map(cells.text, column.cells))
    values = dict(zip(texts, np.nan_to_num(field.values).tolist(), strict=True))
    exact = {text: Fraction(python_spelling(text, field.mark or ".") or value) for text, value in values.items()}
    return [exact[text] for text in texts]
