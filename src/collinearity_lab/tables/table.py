"""A table whose columns know what they hold."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import InputError, quote, unknown
from collinearity_lab.tables import cells

_MANY_LEVELS = 20


@dataclass(frozen=True, eq=False)
class Field:
    """One column of a table."""

    name: str
    text: Callable[[int], str]  # the cell in a given row; a DataFrame's numbers are spelt only when asked for
    numbers: NDArray[np.float64]  # NaN wherever the cell is not a number
    words: Sequence[int] = ()  # the rows that hold neither a number nor a missing value
    mark: str = "."
    is_unnamed: bool = False
    is_declared_category: bool = False

    @staticmethod
    def of_texts(name: str, texts: Sequence[str], mark: str, **flags: bool) -> "Field":
        numbers = _plain_numbers(texts, mark)
        if numbers is not None:
            return Field(name, texts.__getitem__, numbers, (), mark, **flags)
        read = {text: float(cells.number_text(text, mark) or "nan") for text in set(texts)}
        read |= dict.fromkeys(cells.in_odd_units([text for text in texts if not math.isnan(read[text])]), math.nan)
        numbers = np.array([read[text] for text in texts])
        numbers[np.isinf(numbers)] = np.nan
        unread = np.flatnonzero(np.isnan(numbers)).tolist()
        absent = cells.MISSING if len(unread) == len(texts) else cells.MISSING_NUMBER
        words = [row for row in unread if texts[row].lower() not in absent]
        return Field(name, texts.__getitem__, numbers, words, mark, **flags)

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers. Any words among them are strays, to be reported."""
        count = np.count_nonzero(~np.isnan(self.numbers))
        return bool(count and count >= len(self.words)) and not self.is_declared_category

    @cached_property
    def levels(self) -> list[str | None]:
        """Each row's category, or None where it is missing."""
        texts = [self.text(row) for row in range(len(self.numbers))]
        absent = cells.MISSING - {"-", "--"} if "+" in texts else cells.MISSING
        return [None if text.lower() in absent else text for text in texts]

    @cached_property
    def why_left_out(self) -> str:
        """Why this is no predictor unless it is asked for."""
        if self.is_unnamed:
            return "it has no name, like an index or a note"
        if self.is_numeric:
            return ""
        present = [level for level in self.levels if level is not None]
        distinct = set(present)
        if not present:
            return "it is empty"
        if all(map(cells.is_date, distinct)):
            return "it holds dates"
        if len(distinct) == len(present) > 2 or len(distinct) > max(_MANY_LEVELS, len(present) / 2):
            return "its text only labels the rows"
        return ""


def _plain_numbers(texts: Sequence[str], mark: str) -> NDArray[np.float64] | None:
    """The quick way, for a column that holds only bare numbers and the commonest missing values."""
    joined = "\0".join(texts)
    if "_" in joined or not joined.isascii() or (mark == "," and "." in joined):
        return None
    bare = joined.replace(",", ".").split("\0") if mark == "," else texts
    try:
        numbers = np.array([text if text and text != "NA" else "nan" for text in bare], float)
    except ValueError:
        return None
    return numbers if len(numbers) == len(texts) and not np.isinf(numbers).any() else None


@dataclass(frozen=True, eq=False)
class DataTable:
    source: str
    fields: Sequence[Field]
    row_numbers: Sequence[Any]  # as the user's editor or spreadsheet shows them
    notes: Sequence[str] = ()
    read_as: str = ""

    def __post_init__(self) -> None:
        if not self.row_numbers:
            raise InputError(f"{self.source}: there are no rows of data")
        seen = set()
        for name in self.names:
            if name in seen:
                raise InputError(f"{self.source}: two columns are named {quote(name)}; give each its own name")
            seen.add(name)

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def place(self, field: Field, row: int) -> str:
        return f"{self.source}: row {self.row_numbers[row]}, column {quote(field.name)}"

    def field(self, name: str, option: str) -> Field:
        """By its exact name, or else in any letter case if that fits only one."""
        exact = [field for field in self.fields if field.name == name]
        loose = [field for field in self.fields if field.name.casefold() == name.strip().casefold()]
        if len(found := exact or loose) != 1:
            raise InputError(unknown(option, name, "column", self.names, self.source))
        return found[0]
