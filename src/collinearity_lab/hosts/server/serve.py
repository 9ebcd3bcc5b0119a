"""The server for a class on one laptop."""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
import webbrowser
from pathlib import Path
from threading import Thread

from tornado.ioloop import PeriodicCallback
from tornado.netutil import bind_sockets
from tornado.process import fork_processes

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.hosts.server import handlers, jobs, network, sockets
from collinearity_lab.memory import BUDGET, MEGABYTE
from collinearity_lab.scenarios import library
from collinearity_lab.scenarios.shelf import Shelf

MEMORY_BUDGET = 384 * MEGABYTE
BACKLOG = 1024  # a whole class may knock at once
TIDYING_MS = 300


def serve(port: int, browser: bool, classroom: bool, scenarios: Path | None, processes: int) -> None:
    if processes > 1 and sys.platform == "win32":
        raise InputError(Fault.of_value("processes", processes, "must be 1 on Windows, which cannot fork"))
    if scenarios:
        library.files_in(scenarios)  # a misspelt folder is an error now, though later it may come and go
    shelf = Shelf(scenarios)
    shelf.library()
    listeners = _listen(port, classroom)
    _prepare_process()
    _announce(listeners[0].getsockname()[1], classroom, browser)
    parent = os.getpid()
    if processes > 1:
        fork_processes(processes)
    asyncio.run(_run(listeners, shelf, classroom, parent))


def _prepare_process() -> None:
    BUDGET.limit = MEMORY_BUDGET
    handlers.zipped_script()
    sys.setswitchinterval(0.001)  # the threads that talk to the workers get their turn this soon
    gc.freeze()  # the collector then skips the libraries
    gc.set_threshold(20_000)  # one answer makes more objects than the usual 700, and frees them itself


def _listen(port: int, classroom: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, None if classroom else "127.0.0.1", backlog=BACKLOG)
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(Fault.of_value("port", port, f"{cause}; choose another, such as {port % 65535 + 1}")) from None


async def _run(listeners: list[socket.socket], shelf: Shelf, classroom: bool, parent: int) -> None:
    seats = sockets.Seats(sockets.allow_more_files())
    sockets.RoomServer(handlers.application(shelf, seats, classroom), seats=seats).add_sockets(listeners)
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for request_to_stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request_to_stop, lambda *_: loop.call_soon_threadsafe(stopped.set))

    def tidy() -> None:
        BUDGET.forget_old()
        if parent not in (os.getpid(), os.getppid()):  # one of several processes, and their parent was stopped
            stopped.set()

    PeriodicCallback(tidy, TIDYING_MS).start()
    jobs.LANES[0].open()
    await stopped.wait()
    for lane in jobs.LANES:
        lane.close()


def _announce(port: int, classroom: bool, browser: bool) -> None:
    home = f"http://localhost:{port}/"
    print(f"Collinearity Lab is running at {home}  (Ctrl+C stops it)")
    if classroom:
        urls = network.room_addresses(port)
        print("Students on this network open:" if urls else "No network found: join one, then reload the join page.")
        for url in urls:
            print(f"    {url}")
        if urls:
            print(network.qr_text(urls[0]))
        print(f"For the projector: {home}join")
    sys.stdout.flush()
    if browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[f"{home}join" if classroom else home], daemon=True).start()
