"""All the Python that leans on what Panel does not promise to keep; internals.js beside it is the rest."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

import panel as pn
from bokeh.settings import settings as bokeh_settings
from jinja2 import Template
from panel.custom import JSComponent
from panel.io.state import set_curdoc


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


def has_left(document: Any) -> bool:
    """Bokeh itself takes many seconds to end the session of a page that was closed."""
    return document.session_context.session.connection_count == 0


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
