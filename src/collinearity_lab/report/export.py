"""Results for other programs: strict JSON, and CSV that a spreadsheet will not evaluate."""

import csv
import io
import json
import math
from collections.abc import Mapping
from typing import Any

from collinearity_lab.report import Table, is_absent

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def strict(value: Any) -> Any:
    """Plain Python values, with "inf" for infinity and None for what is undefined."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [strict(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return None if is_absent(value) else str(value)
    return value


def to_json(document: Mapping[str, Any]) -> str:
    return json.dumps(strict(document), indent=2, allow_nan=False)


def to_csv(table: Table) -> str:
    keys = list(table.rows[0]) if table.rows else [column.key for column in table.columns]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_cell, keys))
    writer.writerows([_cell(row[key]) for key in keys] for row in table.rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{value}"
    return strict(value)
