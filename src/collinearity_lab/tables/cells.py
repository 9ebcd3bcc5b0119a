"""What one cell's text means."""

import re
from collections.abc import Iterable, Sequence

from collinearity_lab.errors import InputError

MISSING = frozenset(
    ("", "na", "n/a", "n.a.", "#n/a", "#na", "#nv", "<na>", "nan", "nat", "null", "missing", ".", "..", "?")
) | {"-", "--", "–", "—"}
# As a category these are answers; among numbers they can only mean that there is no value.
MISSING_NUMBER = MISSING | {"none", "nil"}

DECIMAL_MARKS = {"point": ".", "comma": ","}

_DATE = re.compile(
    r"(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}[-. ]+[a-z]{3,9}[-., ]+\d{2,4}|[a-z]{3,9}\.? \d{1,2},? \d{4})"
    r"([ t]\d{1,2}:\d\d.*)?",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"(.*\d)\s?([^\W\d][^\d\s]{0,11}|°\w?)")
_DECORATED = re.compile(r"([-+]?)[$€£¥]?\s?(.*?)\s?[$€£¥%]?")


def _number_pattern(mark: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{grouping}'’\s][0-9]{{3}})+|[0-9]+"
    return re.compile(rf"[-+]?(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]{{1,3}})?")


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_GROUPING = {
    ".": str.maketrans("", "", ",'’ \u00a0\u202f\u2009"),
    ",": str.maketrans(",", ".", ".'’ \u00a0\u202f\u2009"),
}


def number_text(cell: str, mark: str) -> str | None:
    """The number as Python spells it, or None. A currency or percent sign is a unit, and is dropped."""
    if len(cell) > 100:
        return None
    if not _NUMBERS[mark].fullmatch(cell):
        if cell.startswith("(") and cell.endswith(")"):  # an accountant's negative
            cell = f"-{cell[1:-1]}"
        parts = _DECORATED.fullmatch(cell.replace("−", "-"))
        if not (parts and _NUMBERS[mark].fullmatch(cell := parts[1] + parts[2])):
            return None
    return cell.translate(_GROUPING[mark])


def is_number(cell: str) -> bool:
    return any(number_text(cell, mark) for mark in _NUMBERS)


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


def decimal_mark(columns: Iterable[Sequence[str]], point_is_usual: bool) -> str:
    """One mark for the whole table, from the cells that can be read only one way."""
    votes = {".": 0, ",": 0}
    two_ways = ""
    for cell in (cell for column in columns for cell in _marked(column)):
        as_point, as_comma = number_text(cell, "."), number_text(cell, ",")
        if as_point and as_comma:
            two_ways = two_ways or ("" if point_is_usual and "," not in cell else cell)
        elif as_point or as_comma:
            votes["." if as_point else ","] += 1
    if two_ways and not any(votes.values()):
        raise InputError(
            f"{two_ways!r} can be read with a decimal mark or with a thousands separator, and no other number "
            "settles it; set the decimal mark to point or comma (--decimal)"
        )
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
