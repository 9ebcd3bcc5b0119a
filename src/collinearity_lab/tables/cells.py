"""What one cell's text means."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.notation.reading import python_spelling

MISSING = frozenset(
    ("", "na", "n/a", "n.a.", "#n/a", "#na", "#null!", "#nv", "<na>", "nan", "nat", "null", "missing", ".", "..", "?")
) | {"-", "--", "–", "—"}
# As a category these are answers; among numbers they can only mean that there is no value.
MISSING_NUMBER = MISSING | {"none", "nil"}

DECIMAL_MARKS = {"point": ".", "comma": ","}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    r"(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[-. ]+[a-z]{3,9}[-., ]+\d{2,4}|[a-z]{3,9}\.? \d{1,2},? \d{4}"
    rf"|\d{{1,2}}[-. ]+{_MONTH}|{_MONTH}[-. ]+\d{{1,4}})"
    r"([ t]\d{1,2}:\d\d.*)?",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"(.*\d)\s?([^\W\d][^\d\s]{0,11}|°\w?)")
_DECORATED = re.compile(r"([-+−]?)[$€£¥₹]?\s?(.*?)\s?[$€£¥₹%]?")


def number_text(cell: str, mark: str) -> str | None:
    """The number as Python spells it, or None. A currency or percent sign is a unit, and is dropped."""
    if len(cell) > 100:
        return None
    if bare := python_spelling(cell, mark):
        return bare
    if cell.startswith("(") and cell.endswith(")"):  # an accountant's negative
        cell = f"-{cell[1:-1]}"
    parts = _DECORATED.fullmatch(cell)
    return python_spelling(parts[1] + parts[2], mark) if parts else None


def is_number(cell: str) -> bool:
    return any(number_text(cell, mark) for mark in DECIMAL_MARKS.values())


def is_value(cell: str) -> bool:
    """Something that data hold, and that no header or note would be."""
    return is_number(cell) or cell.lower() in ("na", "nan", "n/a")


def in_odd_units(numbers: Sequence[str]) -> list[str]:
    """Such as 0.15 among percentages, or €15 among dollars. A currency sign may be left off."""
    signs = [re.sub(r"[^$€£¥₹%]", "", text) for text in numbers] if re.search("[$€£¥₹%]", "".join(numbers)) else []
    counts = Counter(signs)
    if "%" not in counts:
        del counts[""]
    usual = max(counts, key=counts.__getitem__, default="")
    return [text for text, sign in zip(numbers, signs, strict=False) if sign != usual and sign in counts]


def without_unit(texts: Sequence[str]) -> tuple[Sequence[str], str]:
    """If every cell is a number followed by the same unit, the bare numbers and that unit."""
    present = (text for text in texts if text.lower() not in MISSING_NUMBER)
    first = _WITH_UNIT.fullmatch(next(present, "")[:100])
    if not (first and is_number(first[1])):
        return texts, ""
    unit = first[2]
    if not all(text.endswith(unit) and is_number(text.removesuffix(unit).rstrip()) for text in present):
        return texts, ""
    return [text if text.lower() in MISSING_NUMBER else text.removesuffix(unit).rstrip() for text in texts], unit


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def decimal_mark(columns: Iterable[Sequence[str]], separator: str) -> str:
    """One mark for the whole table, from the cells that can be read only one way."""
    votes = {".": 0, ",": 0}
    two_ways = ""
    for column in columns:
        # 1.250 is doubted only where decimal commas are common, or among whole numbers such as 850.
        doubt_points = separator == ";" or (separator not in ("", ",") and any(map(str.isdigit, column[:200])))
        for cell in _marked(column):
            as_point, as_comma = number_text(cell, "."), number_text(cell, ",")
            if as_point and as_comma:
                two_ways = two_ways or (cell if doubt_points or "," in cell else "")
            elif as_point or as_comma:
                votes["." if as_point else ","] += 1
    if two_ways and not any(votes.values()):
        rule = (
            f"{two_ways!r} can be read with a decimal mark or with a thousands separator, and no other number "
            "settles it; set the decimal mark to point or comma"
        )
        raise InputError(Fault(rule, remedy="decimal"))
    return "," if votes[","] > votes["."] else "."


def _marked(column: Sequence[str], enough: int = 50) -> list[str]:
    """The first cells with a point or a comma. Later ones that disagree are reported as stray."""
    found = []
    for cell in column:
        if "." in cell or "," in cell:
            found.append(cell)
            if len(found) == enough:
                break
    return found
