"""All the Python that leans on what Bokeh and Panel do not promise to keep; page/internals.js is the rest.

tests/hosts/test_internals.py checks each assumption, and pyproject.toml allows only the versions that were tested.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.embed import json_item
from bokeh.server.urls import per_app_patterns
from bokeh.settings import settings as bokeh_settings
from jinja2 import Template
from panel.custom import JSComponent
from panel.io.resources import DIST_DIR
from panel.io.server import WSHandler
from panel.io.state import set_curdoc
from tornado.websocket import WebSocketHandler

from collinearity_lab.render.bokeh import frame
from collinearity_lab.scene.charts import Chart

BUNDLES: dict[str, Path] = {
    "js/bokeh.min.js": bokeh_settings.bokehjs_path() / "js/bokeh.min.js",
    "js/bokeh-widgets.min.js": bokeh_settings.bokehjs_path() / "js/bokeh-widgets.min.js",
    "js/bokeh-tables.min.js": bokeh_settings.bokehjs_path() / "js/bokeh-tables.min.js",
    "extensions/panel/panel.min.js": DIST_DIR / "panel.min.js",
}
"""The scripts that a page loads, by their address under /static."""


@cache
def figure_json(chart: Chart, scale: float) -> Any:
    """The empty figure, built once for each process. Its words and axes are HTML, which is quicker to change."""
    plot = frame(chart, scale, name="plot", tools="", x_axis_location=None, y_axis_location=None)
    plot.update(sizing_mode="stretch_both", min_border=0, border_fill_color=None, toolbar_location=None)
    plot.update(context_menu=None, center=[])
    document = Document()
    document.config.notifications = None
    document.add_root(plot)
    item = json_item(plot)
    item["doc"].pop("defs", None)  # Panel's own models, which no chart uses
    return item


class Channel(JSComponent):
    """The page's one live component. It carries messages, which Panel does not delay as it does values."""

    _esm = "export function render({model}) { window.lab.connect(model) }"

    def send(self, message: str) -> None:
        self._send_msg(message)

    def listen(self, receive: Callable[[str], None]) -> None:
        self.on_msg(lambda event: receive(str(event.data)))

    def attach(self, document: Any, title: str, template: Template, **variables: Any) -> None:
        """Makes the template the whole page. The page has its own ways to reconnect and to give notice."""
        self.server_doc(document, title=title, location=False)
        document.config.update(reconnect_session=False, notify_connection_status=False, notifications=None)
        document.template = template
        document.template_variables.update(variables)


class SameOriginSocket(WSHandler):
    """Accepts the lab's own page under any name that the machine goes by, and no other site's."""

    def check_origin(self, origin: str) -> bool:
        return WebSocketHandler.check_origin(self, origin)

    def open(self, *args: Any, **kwargs: Any) -> Any:
        self.set_nodelay(True)  # a message is three frames, and Nagle's algorithm would hold two for 40 ms
        return super().open(*args, **kwargs)


def use_same_origin_sockets() -> None:
    """Panel has no option for this, so its handler is swapped in Bokeh's list of routes."""
    per_app_patterns[:] = [
        (route[0], SameOriginSocket) if route[1] is WSHandler else route for route in per_app_patterns
    ]


def prepare_pages() -> None:
    bokeh_settings.simple_ids.set_value(False)  # a page outlives a restart, so ids must not start again from 1
    pn.config.browser_info = False


def as_its_own_display(layout: pn.viewable.Viewable) -> AbstractContextManager[Any]:
    """In a notebook, a pane that is updated from another display's event would take that display's style sheets."""
    displays = [pn.state._views[ref] for ref in layout._models if ref in pn.state._views]
    documents = [document for _, _, document, comm in displays if comm]
    return set_curdoc(documents[-1]) if documents else nullcontext()


def prepare_notebook() -> None:
    """The scripts go into the cell's output, so the notebook needs no internet.

    Unless the user loads them, every display does, since the output that held them may be gone after a reload.
    """
    if not _user_loads_scripts():
        pn.extension(inline=True)


@cache
def _user_loads_scripts() -> bool:
    return bool(pn.extension._loaded)
