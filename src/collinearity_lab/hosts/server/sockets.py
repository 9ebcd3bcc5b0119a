"""Keeps the open sockets below what the system allows: 256 files on macOS, and 512 sockets on Windows."""

import sys
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.web import Application

WANTED_FILES = 4096
WINDOWS_SOCKETS = 500
OTHER_FILES = 50  # the workers' pipes, the log, a template that is being read
FOR_PAGE_LOADS = 30
IDLE_SECONDS = 5

FULL = "The lab is full just now. This page keeps trying, and your work is safe."


def allow_more_files() -> int:
    """Returns how many sockets may be open."""
    if sys.platform == "win32":
        return WINDOWS_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(WANTED_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], WANTED_FILES) - OTHER_FILES


class Seats:
    """A student needs one socket that lasts. A browser opens up to six more, and then leaves them idle."""

    def __init__(self, most_sockets: int) -> None:
        self.most_sockets = most_sockets
        self.taken: WeakSet[IOStream] = WeakSet()

    @property
    def are_full(self) -> bool:
        return sum(not stream.closed() for stream in self.taken) >= self.most_sockets - FOR_PAGE_LOADS


class RoomServer(HTTPServer):
    def initialize(self, application: Application, seats: Seats) -> None:  # type: ignore[override]
        super().initialize(application, idle_connection_timeout=IDLE_SECONDS)
        self._seats = seats
        self._streams: list[IOStream] = []  # the oldest first

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        self._streams = [each for each in self._streams if not each.closed()]
        if len(self._streams) >= self._seats.most_sockets:
            self._least_needed().close()
        self._streams.append(stream)
        super().handle_stream(stream, address)

    def _least_needed(self) -> IOStream:
        """An idle socket, which its browser will not miss, before one that is loading. Never a student's own."""
        return min((stream for stream in self._streams if stream not in self._seats.taken), key=IOStream.writing)
