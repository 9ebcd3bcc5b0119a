"""All that a view shows, as plain values. Tests of figures read the lab through this alone."""

from dataclasses import dataclass

import numpy as np

from collinearity_lab.ui.charts import Chart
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
    valid, result = view.run(settings)
    content = view.page.draw(result, None if pin is None else view.run(pin)[1])
    return Shown(
        settings=valid.values(),
        sentence=result.sentence,
        readouts={item.key: item.value for item in result.readouts},
        beside={item.key: item.beside for item in result.readouts},
        tables={name: list(table.rows) for name, table in result.tables.items()},
        charts={chart.name: _chart(chart, drawing) for chart, drawing in content.items() if isinstance(chart, Chart)},
    )


def _chart(chart, drawing):
    paths = {name: drawing.layers.get(name, ((), ())) for name in chart.layers}
    layers = {name: (np.asarray(x, float), np.asarray(y, float)) for name, (x, y) in paths.items()}
    return ShownChart(drawing.x, drawing.y, layers, drawing.note, drawing.alt)
