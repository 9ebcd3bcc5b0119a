"""A pane's items as HTML."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from markupsafe import Markup

from collinearity_lab.render import glossary
from collinearity_lab.render.export import strict
from collinearity_lab.render.glossary import Explain
from collinearity_lab.render.templating import macros
from collinearity_lab.scene import theme
from collinearity_lab.scene.charts import Chart, Drawing
from collinearity_lab.scene.items import (
    Bars,
    Bullets,
    Cards,
    Digits,
    InlineReadout,
    Item,
    Link,
    Offers,
    Paragraph,
    Picker,
    Ticks,
    Upload,
)
from collinearity_lab.scene.readouts import Readout, is_absent
from collinearity_lab.scene.tables import Column, Table
from collinearity_lab.settings.kinds import Control

_ITEMS = "render/templates/items.html"
_CONTROLS = "render/templates/controls.html"

# A view may keep a large table while a slider moves, and its HTML is then made only once.
_ON_PAGE: WeakKeyDictionary[Table, Markup] = WeakKeyDictionary()


def to_read(item: Item, explain: Explain = glossary.on_hover) -> Markup:
    """For any host. An item that asks for an action needs the lab's page, and is left out."""
    html = macros(_ITEMS)
    match item:
        case Paragraph():
            return html.paragraph(item, explain)
        case Bullets():
            return html.bullets(item.lines, explain)
        case Cards():
            return html.readouts([_card(readout) for readout in item.readouts], explain)
        case InlineReadout():
            return html.inline_readout(_card(item.readout))
        case Table():
            return html.table(item, _cells(item), explain, on_page=False)
        case Bars():
            return html.bars(item, explain)
        case Digits():
            return html.digits(item)
        case Link() | Picker() | Ticks() | Offers() | Upload():
            return Markup()


def on_page(items: Sequence[Item], controls: Mapping[str, Control[Any]]) -> Markup:
    return Markup().join(_on_page(item, controls) for item in items)


def _on_page(item: Item, controls: Mapping[str, Control[Any]]) -> Markup:
    match item:
        case Table():
            if item not in _ON_PAGE:
                _ON_PAGE[item] = macros(_ITEMS).table(item, _cells(item), glossary.on_tap, on_page=True)
            return _ON_PAGE[item]
        case Link():
            return macros(_ITEMS).link(item)
        case Picker():
            return macros(_CONTROLS).picker(item, controls[item.setting])
        case Ticks():
            return macros(_CONTROLS).ticks(item, controls[item.setting])
        case Offers():
            return macros(_CONTROLS).offers(item)
        case Upload():
            return macros(_CONTROLS).upload(item)
        case _:
            return to_read(item, glossary.on_tap)


class _Card(NamedTuple):
    readout: Readout
    text: str
    full_value: Any
    style: str


def _card(readout: Readout) -> _Card:
    text = readout.text
    if is_absent(readout.value):
        return _Card(readout, text, "null", "words")
    return _Card(readout, text, strict(readout.value), "long" if len(text) > 6 else "")


class _Cell(NamedTuple):
    text: str
    small_print: str | None
    shade: str  # as CSS
    is_left_out: bool


def _cells(table: Table) -> list[tuple[_Cell, ...]]:
    """By row."""

    def of(column: Column) -> list[_Cell]:
        small_print: Sequence[str | None] = [*column.small_print] or [None] * len(table)
        shades = map(_shade, column.plain_values()) if column.is_shaded else [""] * len(table)
        left_out = (row in column.left_out for row in range(len(table)))
        return list(map(_Cell, column.texts(), small_print, shades, left_out))

    return list(zip(*map(of, table.shown_columns), strict=True))


def _shade(value: float) -> str:
    if is_absent(value):
        return ""
    return f"--share: {abs(value):.2f}; --colour: {theme.SERIES[1] if value < 0 else theme.JOINT}"


def legend(chart: Chart, drawing: Drawing) -> Markup:
    return _legend(chart, tuple(chart.legend(drawing).items()))


@lru_cache(maxsize=256)
def _legend(chart: Chart, labels: tuple[tuple[str, str], ...]) -> Markup:
    return macros(_ITEMS).legend([(chart.layers[name], label) for name, label in labels], chart.hint)


def terms() -> Markup:
    return macros(_ITEMS).terms()
