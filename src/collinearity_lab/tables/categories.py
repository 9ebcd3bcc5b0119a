"""A category column as indicator columns."""

import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from collinearity_lab.errors import Fault, InputError, quote
from collinearity_lab.notation.numbers import counted
from collinearity_lab.tables import cells
from collinearity_lab.tables.table import DataTable, Field


@dataclass(frozen=True)
class Coding:
    name: str
    levels: list[str]  # sorted: numbers by size, words by the alphabet
    codes: NDArray[Any]  # each row's place among the levels
    has_reference: bool  # the first level then has no column

    @property
    def codes_with_columns(self) -> range:
        return range(1 if self.has_reference else 0, len(self.levels))

    @property
    def width(self) -> int:
        return len(self.codes_with_columns)

    @property
    def note(self) -> str:
        reference = f", against {self.levels[0]}" if self.has_reference else ""
        return f"{self.name} is a category with {counted(len(self.levels), 'level')}{reference}."

    def indicators(self) -> dict[str, NDArray[Any]]:
        shown = self.codes_with_columns
        return {f"{self.name}[{self.levels[code]}]": (self.codes == code).astype(float) for code in shown}


def code(table: DataTable, field: Field, rows: NDArray[Any], as_typed: bool, keep_all_levels: bool) -> Coding:
    """Unless `as_typed`, "Male" beside "male" is refused: it may be a slip, or matter as Aa and AA do."""
    texts = [field.levels[row] or "" for row in rows.tolist()]

    def order(level: str) -> tuple[float, str, str]:
        return float(cells.number_text(level, field.mark) or "inf"), level.casefold(), level

    levels = sorted(set(texts), key=order)
    alike: dict[str, str] = {}
    for level in () if as_typed or field.is_declared_category else levels:
        if (other := alike.setdefault(_essence(level), level)) != level:
            rarer = min(other, level, key=texts.count)
            rule = (
                f"{quote(other)} and {quote(level)} differ only in letter case, spacing or a full stop; "
                "spell them alike, or keep them apart by reading the column as categories"
            )
            raise InputError(Fault(rule, table.place(field, rows[texts.index(rarer)]), remedy="categorical"))
    places = {level: place for place, level in enumerate(levels)}
    return Coding(
        field.name, levels, np.array([places[text] for text in texts]), len(levels) > 1 and not keep_all_levels
    )


def _essence(level: str) -> str:
    return "".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")
