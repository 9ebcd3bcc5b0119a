"""A scene as aligned text."""

import textwrap
from collections.abc import Sequence

from collinearity_lab.notation.printing import aligned, printable
from collinearity_lab.scene.readouts import Readout
from collinearity_lab.scene.tables import Table

MAX_ROWS = 110


def to_text(sentence: str, readouts: Sequence[Readout], tables: Sequence[Table], points: Sequence[str] = ()) -> str:
    """`points` are listed under the sentence."""
    parts = [
        _wrapped(sentence),
        "\n".join(_wrapped(f"- {point}", indent="  ") for point in points),
        aligned([[item.label, item.text, item.beside, f"[{item.key}]"] for item in readouts], right={1}),
        *(_table(table) for table in tables if len(table)),
    ]
    return "\n\n".join(filter(None, parts))


def _table(table: Table) -> str:
    if len(table) > MAX_ROWS:
        return f"{table.title} [{table.name}]: {len(table):,} rows, too many to print here."
    columns = [[column.label, *column.texts()] for column in table.shown_columns]
    return f"{table.title} [{table.name}]\n{aligned(list(zip(*columns, strict=True)), set(range(1, len(columns))))}"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(printable(text), 100, subsequent_indent=indent)
