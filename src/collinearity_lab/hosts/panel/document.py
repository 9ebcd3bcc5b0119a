"""Puts a session into a Panel document."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import panel as pn

from collinearity_lab.hosts.internals import figure_json
from collinearity_lab.hosts.panel.internals import Channel, has_left, prepare_pages
from collinearity_lab.hosts.server.jobs import Workers
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scenarios.shelf import Shelf
from collinearity_lab.session.session import Session

prepare_pages()

_shelf = cache(Shelf)


def open_page(scenarios: Path | None = None) -> None:
    """Serves the lab in the present Panel session, with the teacher's folder if there is one."""
    document: Any = pn.state.curdoc

    def soon(callback: Callable[[], None]) -> None:
        document.add_next_tick_callback(lambda: session.close() if has_left(document) else callback())

    channel = Channel(width=0, height=0, margin=0)
    session = Session(_shelf(scenarios).library(), channel.send, Workers(soon), figure_json)
    channel.listen(session.receive)
    document.on_session_destroyed(lambda context: session.close())

    first = session.first_page(urlencode({key: values[-1] for key, values in pn.state.session_args.items()}))
    template = TEMPLATES.get_template("hosts/panel/page.html")
    channel.attach(document, first["layout"]["title"], template, layout=first["layout"].pop("html"), first=first)
