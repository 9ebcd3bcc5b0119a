"""What one cell means. From a workbook or a frame it may be typed already; otherwise it is text."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

from collinearity_lab.notation.reading import python_spelling

DECIMAL_MARKS = {"point": ".", "comma": ","}
CURRENCIES = "$€£¥₹"

# Among words only these spellings are missing, since Na is sodium and None may be an answer.
MISSING_WORD = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "missing", ".", "?", "*"}
_MISSING_NUMBER = {*map(str.lower, MISSING_WORD), "n.a.", "#nv", "none", "..", "-", "--", "–", "—"}

_PLAINEST = re.compile(r"-?[0-9]+(\.[0-9]+|,(?![0-9]{3}$)[0-9]+)?")
_WITH_UNIT = re.compile(rf"([-+−]?)([{CURRENCIES}]?) ?(.*\d) ?([{CURRENCIES}%]|°\w?|[^\W\d][^\d ]{{0,11}})?")
_DATE = re.compile(
    r"(\d{1,4}([-/.])\d\d?\2\d{1,4}|\d\d?[-. ]+[^\W\d]{3,9}[-., ]+\d{2,4}|\w{3,9}\.? \d\d?,? \d{4})([ T].*)?"
)


def text(cell: Any) -> str:
    """é is one letter, however the system stored it."""
    if isinstance(cell, float):
        return "" if cell != cell else repr(float(cell)).removesuffix(".0")
    return "" if cell is None else unicodedata.normalize("NFC", " ".join(str(cell).split()))


def is_named(name: str, names: Iterable[str] | None) -> bool:
    return name.casefold() in (text(other).casefold() for other in names or ())


def typed_number(cell: Any) -> float | None:
    """A boolean is 0 or 1, and a duration is in seconds."""
    if isinstance(cell, time):  # as which a spreadsheet hands over a duration of less than a day
        cell = timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second, microseconds=cell.microsecond)
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    return float(cell) if isinstance(cell, Real | Decimal) else None


def split_unit(cell: str) -> tuple[str, str]:
    """Such as "12" and "kg". A currency or percent sign is a unit too."""
    if cell.startswith("(") and cell.endswith(")"):  # an accountant's negative
        cell = f"-{cell[1:-1]}"
    parts = _WITH_UNIT.fullmatch(cell) if len(cell) <= 100 else None
    return (parts[1] + parts[3], parts[2] + (parts[4] or "")) if parts else (cell[:101], "")


def number(cell: Any) -> float | None:
    """With either decimal mark: good enough to tell data from the words around them."""
    if not isinstance(cell, str):
        return typed_number(cell)
    if _PLAINEST.fullmatch(cell):  # five times as fast
        return float(cell.replace(",", "."))
    bare, unit = split_unit(text(cell))
    spelling = None if unit.isalpha() else python_spelling(bare, ".") or python_spelling(bare, ",")
    return float(spelling) if spelling else None


def is_missing(cell: Any) -> bool:
    """Among numbers."""
    return text(cell).lower() in _MISSING_NUMBER


def is_word(cell: Any) -> bool:
    return number(cell) is None and not is_missing(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell[:100]))
