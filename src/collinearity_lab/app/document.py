"""Puts a session into a Panel document."""

import json
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import panel as pn
from bokeh.settings import settings as bokeh_settings
from panel.custom import JSComponent

from collinearity_lab.app.jobs import RIGHT_OF_WAY
from collinearity_lab.app.session import Session
from collinearity_lab.app.visit import Visit
from collinearity_lab.errors import InputError
from collinearity_lab.scenarios import library
from collinearity_lab.ui.html import TEMPLATES

# A page outlives a restart of the server, so ids must not start again from 1.
bokeh_settings.simple_ids.set_value(False)
pn.config.browser_info = False


class Line(JSComponent):
    """The page's one live component. It carries messages, which Panel does not debounce as it does values."""

    _esm = "export function render({model}) { window.lab.connect(model) }"

    def send(self, message: str) -> None:
        self._send_msg(message)


def _answer(session: Session, event: Any) -> None:
    with RIGHT_OF_WAY:
        session.receive(json.loads(event.data))


def open_page(scenarios: Path | None = None) -> None:
    """Serves the lab in the present Panel session, with the teacher's folder if there is one."""
    document: Any = pn.state.curdoc
    arguments = {key: values[-1] for key, values in pn.state.session_args.items()}
    try:
        offered = library.load(scenarios)
        # Students see these, and a fault's own words could quote the teacher's notes or answers.
        faults = [
            f"{name} did not load. To see why, run collinearity-lab scenarios check on it." for name in offered.broken
        ]
    except InputError:
        offered, faults = library.load(), ["The folder of scenarios was not found."]
    visit = Visit(offered, urlencode(arguments))
    visit.notices += faults

    line = Line(width=0, height=0, margin=0)
    session = Session(visit, line.send, document)
    line.on_msg(partial(_answer, session))
    document.on_session_destroyed(lambda context: session.close())

    layout, first_message = session.first_page()
    line.server_doc(document, title=first_message["title"], location=False)
    document.config.update(reconnect_session=False, notify_connection_status=False, notifications=None)
    document.template = TEMPLATES.get_template("app/templates/document.html")
    document.template_variables.update(layout=layout, first_message=first_message)
