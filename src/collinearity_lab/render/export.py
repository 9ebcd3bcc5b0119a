"""Results for other programs: strict JSON, and CSV that a spreadsheet will not evaluate."""

import csv
import io
import json
import math
from collections.abc import Mapping
from typing import Any

from collinearity_lab.scene.readouts import is_absent
from collinearity_lab.scene.tables import Table

# Excel takes a file for UTF-8, and so keeps its accents, only if it starts with this.
BYTE_ORDER_MARK = "\ufeff"

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def plain(value: Any) -> Any:
    """Python's own number or list, in place of NumPy's."""
    return value.tolist() if hasattr(value, "tolist") else value


def strict(value: Any) -> Any:
    """Plain Python values, with "inf" for infinity and None for what is undefined."""
    value = plain(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None if is_absent(value) else str(value)
    if isinstance(value, Mapping):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    return value


def to_json(document: Mapping[str, Any]) -> str:
    return json.dumps(strict(document), indent=2, allow_nan=False)


def to_csv(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_cell(column.key) for column in table.columns)
    writer.writerows(map(_cell, row.values()) for row in table.rows())
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return strict(value)
