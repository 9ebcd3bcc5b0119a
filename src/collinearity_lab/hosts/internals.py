"""All the Python that leans on what Bokeh does not promise to keep; page/internals.js is the rest.

tests/hosts/test_internals.py checks each assumption, and pyproject.toml allows only the versions that were tested.
"""

from functools import cache
from typing import Any

import bokeh
from bokeh.document import Document
from bokeh.embed import json_item
from bokeh.settings import settings as bokeh_settings

from collinearity_lab.render.bokeh import frame
from collinearity_lab.scene.charts import Chart

BOKEH_SCRIPT = bokeh_settings.bokehjs_path() / "js/bokeh.min.js"
BOKEH_VERSION = bokeh.__version__


@cache
def figure_json(chart: Chart, scale: float) -> Any:
    """The empty figure, built once for each process. Its words and axes are HTML, which is quicker to change."""
    plot = frame(chart, scale, name="plot", tools="", x_axis_location=None, y_axis_location=None)
    plot.update(sizing_mode="stretch_both", min_border=0, border_fill_color=None, toolbar_location=None)
    plot.update(context_menu=None, center=[], hold_render=True)  # until it has its data
    document = Document()
    document.config.notifications = None
    document.add_root(plot)
    item = json_item(plot)
    item["doc"].pop("defs", None)  # Panel's own models, which no chart uses
    return item
