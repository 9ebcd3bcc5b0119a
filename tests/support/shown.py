"""All that a view shows, as plain values. Tests of figures read the lab through this alone."""

from dataclasses import dataclass
from urllib.parse import parse_qsl

from collinearity_lab.views import find_view


@dataclass
class ShownChart:
    x_range: tuple
    y_range: tuple
    layers: dict  # every declared layer: name → (x, y), empty where nothing is drawn; NaN lifts the pen
    note: str
    alt: str
    labels: dict  # "title", "x axis", "y axis", and the legend by layer
    fixed_labels: dict  # the same, before any result changes them


@dataclass
class Shown:
    settings: dict  # all of them, defaults included
    sentence: str
    readouts: dict  # key → value; NaN where there is none
    beside: dict  # key → the small print under the value
    tables: dict  # name → rows, each a dict; with those that only stand in a pane
    small_print: dict  # (table, column) → the text under each cell
    charts: dict  # name → ShownChart
    panes: dict  # name → items


def shown(view, pin=None, **settings):
    """`pin` holds the pinned settings."""
    view = find_view(view)
    valid = view.settings(**settings)
    scene = view.scene(valid, None if pin is None else view.settings(**pin))
    tables = scene.all_tables() | {table.name: table for table in scene.tables}
    return Shown(
        settings=valid.values(),
        sentence=scene.sentence,
        readouts={item.key: item.value for item in scene.readouts},
        beside={item.key: item.beside for item in scene.readouts},
        tables={name: table.rows() for name, table in tables.items()},
        small_print={
            (name, column.key): column.small_print
            for name, table in tables.items()
            for column in table.columns
            if column.small_print
        },
        charts={chart.name: _chart(chart, drawing) for chart, drawing in scene.drawings.items()},
        panes={pane.name: list(items) for pane, items in scene.panes.items()},
    )


def opened_by(target):
    """The view that a link opens, and all its settings."""
    query = dict(parse_qsl(target.removeprefix("?"), strict_parsing=True))
    view = query.pop("view")
    return view, find_view(view).settings(**query).values()


def _chart(chart, drawing):
    layers = {name: tuple(drawing.points(name)) for name in chart.layers}
    labels, fixed = _labels(chart.caption_of(drawing)), _labels(chart.caption)
    return ShownChart(drawing.x, drawing.y, layers, drawing.note, drawing.alt, labels, fixed)


def _labels(caption):
    return {"title": caption.title, "x axis": caption.x, "y axis": caption.y, **caption.legend}
