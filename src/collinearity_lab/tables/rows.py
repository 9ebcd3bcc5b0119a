"""A file's rows that hold something, each with the number that the user's editor or spreadsheet shows."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress, islice, repeat, zip_longest
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.tables import MAX_ROWS, cells

MOST_ROWS = MAX_ROWS + 200  # enough to know that there are too many, whatever stands around the table


class Row(NamedTuple):
    number: int
    cells: Sequence[Any]

    @property
    def texts(self) -> list[str]:
        return [cells.text(cell) for cell in self.cells]


@dataclass(frozen=True)
class Rows:
    numbers: NDArray[np.int64]
    contents: list[Any]  # each row's cells

    @staticmethod
    def of(rows: Iterable[Sequence[Any]]) -> "Rows":
        filled = (Row(number, row) for number, row in enumerate(rows, 1) if any(map(cells.text, row)))
        kept = list(islice(filled, MOST_ROWS))
        return Rows(np.array([row.number for row in kept], int), [row.cells for row in kept])

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: int) -> Row:
        return Row(int(self.numbers[index]), self.contents[index])

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def where(self, is_kept: NDArray[np.bool_]) -> Self:
        if is_kept.all():
            return self
        return replace(self, numbers=self.numbers[is_kept], contents=list(compress(self.contents, is_kept.tolist())))

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.fromiter(map(len, self.contents), int)

    def by_column(self) -> Iterable[Sequence[Any]]:
        return zip_longest(*self.contents, fillvalue="")

    def in_bulk(self, places: Sequence[int], mark: str) -> Sequence[Any] | None:
        """As `by_column`, with arrays for the columns at `places`, if that is quicker and they hold only numbers."""
        return None


@dataclass(frozen=True)
class Lines(Rows):
    """Text with no quotation marks. Its `contents` are whole lines, since most need never be split in Python."""

    separator: str

    @staticmethod
    def of_text(text: str, separator: str) -> "Lines":
        lines = (text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n")
        is_filled = np.fromiter(map(bool, map(str.strip, lines, repeat(f"{separator} \t\xa0"))), bool)
        is_filled &= is_filled.cumsum() <= MOST_ROWS
        return Lines(np.arange(1, len(lines) + 1), lines, separator).where(is_filled)

    def __getitem__(self, index: int) -> Row:
        return Row(int(self.numbers[index]), self.contents[index].split(self.separator))

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        return np.fromiter(map(str.count, self.contents, repeat(self.separator)), int) + 1

    def by_column(self) -> Iterable[Sequence[Any]]:
        return zip_longest(*(shared(row.cells) for row in self), fillvalue="")

    def in_bulk(self, places: Sequence[int], mark: str) -> Sequence[Any] | None:
        bar, width = self.separator, self.lengths[0]
        if (self.lengths != width).any():
            return None
        gap = bar + bar
        lines = [
            self._filled(line) if line[0] == bar or line[-1] == bar or gap in line or "NA" in line else line
            for line in self.contents
        ]
        if mark == ",":
            lines = [line.replace(".", "no number").replace(",", ".") for line in lines]
        load = partial(np.loadtxt, comments=None, delimiter=bar, ndmin=2, unpack=True)
        try:
            found = dict(zip(places, load(lines, usecols=places).copy(), strict=True))
        except ValueError:
            return None
        if any(np.isinf(values).any() for values in found.values()):  # the message quotes its text
            return None
        if others := [place for place in range(width) if place not in places]:
            found |= zip(others, load(self.contents, object, usecols=others).tolist(), strict=True)
        return [found[place] for place in range(width)]

    def _filled(self, line: str) -> str:
        return self.separator.join(["nan" if cell in ("", "NA") else cell for cell in line.split(self.separator)])


def shared(row: Iterable[str]) -> tuple[str, ...]:
    """Millions of short cells are mostly alike, and take far less memory as one object each."""
    return tuple(map(sys.intern, row))
