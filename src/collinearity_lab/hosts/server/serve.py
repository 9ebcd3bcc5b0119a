"""Panel's server, set up for a class on one laptop."""

import errno
import gc
import gzip
import sys
import webbrowser
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

import segno
from panel.io.server import get_server
from tornado.process import task_id
from tornado.web import RequestHandler

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.hosts.internals import BUNDLES, use_same_origin_sockets
from collinearity_lab.hosts.server import document, jobs, network
from collinearity_lab.notation.printing import printable
from collinearity_lab.render.templating import TEMPLATES
from collinearity_lab.scenarios import library


class BundleHandler(RequestHandler):
    """The large scripts, compressed once for the whole class. Their addresses carry their version."""

    def get(self, name: str) -> None:
        zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        if zipped:
            self.set_header("Content-Encoding", "gzip")
        self.write(_zipped(name) if zipped else BUNDLES[name].read_bytes())

    def compute_etag(self) -> None:
        return None


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(BUNDLES[name].read_bytes(), 6)


class JoinHandler(RequestHandler):
    def get(self) -> None:
        connection: Any = self.request.connection
        urls = network.room_addresses(port=connection.stream.socket.getsockname()[1])
        self.write(TEMPLATES.get_template("hosts/server/join.html").render(urls=urls, qr_svg=network.qr_svg))


def serve(port: int, browser: bool, classroom: bool, scenarios: Path | None, processes: int) -> None:
    if processes > 1 and sys.platform == "win32":
        raise InputError(Fault.of_value("processes", processes, "must be 1 on Windows, which cannot fork"))
    for faults in library.load(scenarios).broken.values():
        print("\n".join(printable(fault.worded()) for fault in faults), file=sys.stderr)
    _prepare_process()

    def page() -> Any:  # Panel calls plain functions only; it would try to display a partial
        document.open_page(scenarios)

    routes: list[Any] = [(f"/static/({'|'.join(BUNDLES)})", BundleHandler)]
    if classroom:
        routes.append(("/join", JoinHandler))
    try:
        server = get_server(
            {"/": page},
            port=port,
            address=None if classroom else "127.0.0.1",
            num_procs=processes,
            extra_patterns=routes,
            compress_response=True,
            location=False,
            check_unused_sessions_milliseconds=5000,
        )
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(Fault.of_value("port", port, f"{cause}; choose another, such as {port % 65535 + 1}")) from None
    server.start()
    if not task_id():  # the only process, or the first of several
        _announce(server.port or port, classroom, browser)
    with suppress(KeyboardInterrupt):  # Ctrl+C is the usual way to stop
        server.io_loop.start()
    jobs.SHUTTING_DOWN.set()


def _prepare_process() -> None:
    use_same_origin_sockets()
    sys.setswitchinterval(0.0001)  # a long job gives the interpreter back to the event loop this soon
    gc.freeze()  # the collections that follow closed pages then skip the libraries, and take no time


def _announce(port: int, classroom: bool, browser: bool) -> None:
    home = f"http://localhost:{port}/"
    print(f"Collinearity Lab is running at {home}  (Ctrl+C stops it)")
    if classroom:
        urls = network.room_addresses(port)
        print("Students on this network open:" if urls else "No network found: join one, then reload the join page.")
        for url in urls:
            print(f"    {url}")
        if urls:
            segno.make_qr(urls[0]).terminal(compact=True)
        print(f"For the projector: {home}join")
    sys.stdout.flush()
    if browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[f"{home}join" if classroom else home], daemon=True).start()
