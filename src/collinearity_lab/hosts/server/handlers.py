"""The lab's routes: a page, its one script, and a websocket."""

import gzip
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import Application, GZipContentEncoding, RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from collinearity_lab.hosts.internals import BOKEH_SCRIPT, BOKEH_VERSION, figure_json
from collinearity_lab.hosts.server import network
from collinearity_lab.hosts.server.jobs import Workers
from collinearity_lab.hosts.server.sockets import FULL, Seats
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scenarios.shelf import Shelf
from collinearity_lab.session.session import Session

SCRIPT_PATH = f"static/bokeh-{BOKEH_VERSION}.min.js"
TRY_AGAIN_LATER = 1013  # a websocket's close code
PING_SECONDS = 20  # finds phones that have left the room, and frees their seats


def application(shelf: Shelf, seats: Seats, has_join_page: bool) -> Application:
    routes: list[Any] = [("/", Page), ("/ws", Socket), (f"/{SCRIPT_PATH}", Script)]
    if has_join_page:
        routes.append(("/join", JoinPage))
    return Application(
        routes,
        transforms=[_QuickZip],
        log_function=lambda handler: None,
        websocket_ping_interval=PING_SECONDS,
        shelf=shelf,
        seats=seats,
    )


class _QuickZip(GZipContentEncoding):
    GZIP_LEVEL = 1  # a whole class loads its pages at once


def _new_session(handler: RequestHandler, send: Callable[[str], None]) -> Session:
    return Session(handler.settings["shelf"].library(), send, Workers(IOLoop.current().add_callback), figure_json)


class Page(RequestHandler):
    def get(self) -> None:
        first = _new_session(self, send=lambda message: None).first_page(self.request.query)
        page = TEMPLATES.get_template("hosts/server/page.html")
        layout = first["layout"]
        self.set_header("Cache-Control", "no-cache")
        self.write(page.render(title=layout["title"], layout=layout.pop("html"), first=first, script=SCRIPT_PATH))

    head = get


class Socket(WebSocketHandler):
    """Tornado accepts it from the lab's own page under any name that the machine goes by, and from no other site's."""

    _session: Session | None = None

    def open(self, *args: str, **kwargs: str) -> None:
        seats: Seats = self.settings["seats"]
        if seats.are_full:
            self.close(TRY_AGAIN_LATER, FULL)
            return
        connection: Any = self.ws_connection
        seats.taken.add(connection.stream)
        self.set_nodelay(True)
        self._session = _new_session(self, self._send)

    def on_message(self, message: str | bytes) -> None:
        if self._session:
            self._session.receive(message)

    def on_close(self) -> None:
        if self._session:
            self._session.close()
        self._session = None

    def _send(self, message: str) -> None:
        with suppress(WebSocketClosedError):
            sending = self.write_message(message)
            sending.add_done_callback(lambda _: sending.cancelled() or sending.exception())  # a page may leave any time


class Script(RequestHandler):
    """Compressed once for the whole class. Its address carries its version."""

    def get(self) -> None:
        is_zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        if is_zipped:
            self.set_header("Content-Encoding", "gzip")
        self.write(zipped_script() if is_zipped else BOKEH_SCRIPT.read_bytes())

    def compute_etag(self) -> None:
        return None


@cache
def zipped_script() -> bytes:
    return gzip.compress(BOKEH_SCRIPT.read_bytes(), 6)


class JoinPage(RequestHandler):
    def get(self) -> None:
        connection: Any = self.request.connection
        urls = network.room_addresses(port=connection.stream.socket.getsockname()[1])
        self.write(TEMPLATES.get_template("hosts/server/join.html").render(urls=urls, qr_svg=network.qr_svg))
