"""Tells a file's header from its data, and both from titles and notes."""

from collections import Counter
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from collinearity_lab.errors import Fault, InputError, Way
from collinearity_lab.tables import Reading, cells
from collinearity_lab.tables.rows import Row, Rows

SAMPLE_ROWS = 60  # the header is among these, and they show which columns hold numbers


class Shape:
    """What the first rows with numbers look like."""

    def __init__(self, rows: Rows) -> None:
        self.top = list(islice(rows, SAMPLE_ROWS))
        self.sample = [row for row in self.top if any(cells.number(cell) is not None for cell in row.cells)]
        lengths = Counter(len(row.cells) for row in self.sample or self.top)
        self.width = max(lengths, key=lambda length: (lengths[length], length))
        self.numeric, self.of_years = [], []
        for place, column in enumerate(zip_longest(*(row.cells for row in self.sample), fillvalue="")):
            values = list(map(cells.number, column))
            numbers = [value for value in values if value is not None]
            words = [cell for cell, value in zip(column, values, strict=True) if value is None and cells.is_word(cell)]
            if len(numbers) > len(words):
                self.numeric.append(place)
            if sum(map(_is_year, numbers)) > max(len(numbers) / 2, 1):
                self.of_years.append(place)

    def in_numeric_columns(self, row: Row) -> list[Any]:
        return [row.cells[place] if place < len(row.cells) else "" for place in self.numeric]

    def names_in(self, row: Row) -> set[str]:
        """Words, and years over columns that hold something else."""
        return {cells.text(cell) for place, cell in enumerate(row.cells) if self._is_name(cell, place)} - {""}

    def _is_name(self, cell: Any, place: int) -> bool:
        value = cells.number(cell)
        return value is None or (_is_year(value) and place not in self.of_years)

    def could_be_header(self, row: Row) -> bool:
        filled = sum(map(bool, row.texts))
        is_wide = filled >= min(max(self.width / 2, 2), self.width) or len(row.cells) == self.width - 1 == filled
        has_empty_corner = not row.texts[0] and 0 not in self.numeric and filled == self.width - 1
        in_place = zip(self.in_numeric_columns(row), self.numeric, strict=True)
        names_numbers = any(self._is_name(cell, place) and not cells.is_missing(cell) for cell, place in in_place)
        return is_wide and (names_numbers or not self.numeric or has_empty_corner)

    def is_data(self, row: Row) -> bool:
        in_place = zip(self.in_numeric_columns(row), self.numeric, strict=True)
        return 2 * sum(not self._is_name(cell, place) for cell, place in in_place) > len(self.numeric)

    def is_text(self, row: Row, stands_apart: bool = False) -> bool:
        """A note, or a row of units: it has no number where the data have theirs."""
        in_place = self.in_numeric_columns(row)
        numbers, words = sum(cells.number(cell) is not None for cell in in_place), sum(map(cells.is_word, in_place))
        is_lone = sum(map(bool, row.texts)) == 1 < self.width
        return (not numbers and (words > 0 or is_lone)) or (stands_apart and words > numbers)


def _is_year(value: float) -> bool:
    return 1900 <= value <= 2100 and value.is_integer()


def find_header(rows: Rows, shape: Shape, reading: Reading) -> Row | None:
    if reading.header_row is not None:
        header = next(iter(rows.where(rows.numbers == reading.header_row)), None)
        if reading.header_row and header is None:
            raise InputError(Fault.of_value("header_row", reading.header_row, "that row is empty, or past the last"))
        return header
    top = shape.top
    data = [
        *islice((index for index, row in enumerate(top) if shape.is_data(row) and not shape.could_be_header(row)), 2)
    ]
    before_the_data = data[1] if len(data) > 1 else len(top)  # one title may look like data

    def merit(index: int) -> tuple[bool, bool, int, bool]:
        row = top[index]
        follows_a_gap = index > 0 and row.number > top[index - 1].number + 1
        fits = len(row.cells) <= shape.width or row.texts[0] == "#" or not shape.numeric
        return cells.is_named(reading.response, row.texts), fits, len(shape.names_in(row)), follows_a_gap

    named = (index for index, row in enumerate(top) if reading.response and cells.is_named(reading.response, row.texts))
    candidates = [index for index in {*range(before_the_data), *islice(named, 1)} if shape.could_be_header(top[index])]
    if candidates:
        return top[max(sorted(candidates), key=merit)]
    first = top[data[0]] if data else top[0]
    if reading.response and cells.is_named(reading.response, first.texts):
        return first
    steps = np.diff([cells.number(cell) or 0 for cell in shape.in_numeric_columns(first)])
    if len(steps) > 1 and steps[0] > 0 and (steps == steps[0]).all():
        ways = Way("They are names", "header_row", str(first.number)), Way("They are data", "header_row", "0")
        raise InputError(Fault("its evenly spaced numbers may be the columns' names", f"row {first.number}", ways=ways))
    return None


def names_of(header: Row | None, body: Rows, shape: Shape, separator: str) -> list[str]:
    if header is None:
        return [f"column {place}" for place in range(1, shape.width + 1)]
    first, *others = names = header.texts
    if first == "#" and len(names) > shape.width:  # as NumPy writes its header
        names = others
    elif first.startswith("# ") or (first.startswith("#") and separator == "space"):
        names = [first[1:].strip() or first, *others]
    if separator and len(names) == shape.width - 1:  # R's write.table gives its row names no heading
        labels = {cells.text(row.cells[0]) for row in body}
        if len(labels) == len(body) and not any((cells.number(label) or 0) % 1 for label in labels):
            return ["", *names]
    return names
