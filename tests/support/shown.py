"""All that a view shows, as plain values. Tests of figures read the lab through this alone."""

from dataclasses import dataclass

from collinearity_lab.views import find_view


@dataclass
class ShownChart:
    x_range: tuple
    y_range: tuple
    layers: dict  # every declared layer: name → (x, y), empty where nothing is drawn; NaN lifts the pen
    note: str
    alt: str


@dataclass
class Shown:
    settings: dict  # all of them, defaults included
    sentence: str
    readouts: dict  # key → value; NaN where there is none
    beside: dict  # key → the small print under the value
    tables: dict  # name → rows, each a dict
    charts: dict  # name → ShownChart


def shown(view, pin=None, **settings):
    """`pin` holds the pinned settings."""
    view = find_view(view)
    valid = view.settings(**settings)
    scene = view.scene(valid, None if pin is None else view.settings(**pin))
    return Shown(
        settings=valid.values(),
        sentence=scene.sentence,
        readouts={item.key: item.value for item in scene.readouts},
        beside={item.key: item.beside for item in scene.readouts},
        tables={table.name: table.rows() for table in scene.tables},
        charts={chart.name: _chart(chart, drawing) for chart, drawing in scene.drawings.items()},
    )


def _chart(chart, drawing):
    layers = {name: tuple(drawing.points(name)) for name in chart.layers}
    return ShownChart(drawing.x, drawing.y, layers, drawing.note, drawing.alt)
