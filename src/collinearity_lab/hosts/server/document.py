"""Puts a session into a Panel document."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import panel as pn

from collinearity_lab.errors import InputError
from collinearity_lab.hosts.internals import Channel, figure_json, prepare_pages
from collinearity_lab.hosts.server.jobs import RIGHT_OF_WAY, Threads
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scenarios import library
from collinearity_lab.session.session import Session

prepare_pages()


def open_page(scenarios: Path | None = None) -> None:
    """Serves the lab in the present Panel session, with the teacher's folder if there is one."""
    document: Any = pn.state.curdoc
    try:
        offered = library.load(scenarios)
        # Students see these, and a fault's own words could quote the teacher's notes or answers.
        warnings = [
            f"{name} did not load. To see why, run collinearity-lab scenarios check on it." for name in offered.broken
        ]
    except InputError:
        offered, warnings = library.load(), ["The folder of scenarios was not found."]

    channel = Channel(width=0, height=0, margin=0)
    session = Session(offered, channel.send, Threads(document), figure_json, warnings)

    def receive(message: str) -> None:
        with RIGHT_OF_WAY:
            session.receive(message)

    channel.listen(receive)
    document.on_session_destroyed(lambda context: session.close())

    first = session.first_page(urlencode({key: values[-1] for key, values in pn.state.session_args.items()}))
    template = TEMPLATES.get_template("hosts/page/document.html")
    channel.attach(document, first["layout"]["title"], template, layout=first["layout"].pop("html"), first=first)
