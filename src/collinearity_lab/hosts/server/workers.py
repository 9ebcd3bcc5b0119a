"""Processes for work that is too slow for the event loop. There it can be stopped, and can fail alone."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

import psutil

from collinearity_lab.memory import BUDGET, MEGABYTE
from collinearity_lab.progress import Progress
from collinearity_lab.views import all_views

CACHE_BYTES = 128 * MEGABYTE
TIDYING_SECONDS = 30
LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)  # Windows has a name for it

_FRACTION, _IS_UNWANTED = range(2)  # the places of two numbers that a worker shares with the server
_SPAWN = multiprocessing.get_context("spawn")  # the one way that works on every system, and beside threads


class Abandoned(Exception):
    """Nobody waits for this task any more."""


class Worker:
    """One process, which does one task at a time."""

    def __init__(self, is_background: bool) -> None:
        self._shared = _SPAWN.RawArray("d", 2)
        self._killing = Lock()  # a pool must not be shut down from two threads at once
        self._pool = ProcessPoolExecutor(1, _SPAWN, initializer=_prepare, initargs=(self._shared,))
        self._process = psutil.Process(self._pool.submit(os.getpid).result())
        if is_background:
            self._process.nice(LOWEST_PRIORITY)

    def start(self, task: Callable[[Progress], Any]) -> Future[Any]:
        self._shared[:] = [0, False]
        return self._pool.submit(_run, task)

    @property
    def fraction(self) -> float:
        return self._shared[_FRACTION]

    @property
    def is_alive(self) -> bool:
        return self.memory > 0

    @property
    def memory(self) -> int:
        try:
            return self._process.memory_info().rss
        except psutil.NoSuchProcess:
            return 0

    def ask_to_stop(self) -> None:
        """It does so when its task next reports progress, and keeps its caches."""
        self._shared[_IS_UNWANTED] = True

    def kill(self) -> None:
        with self._killing:
            with suppress(psutil.NoSuchProcess):
                self._process.kill()
            self._pool.shutdown(cancel_futures=True)


# What follows runs in the worker.

_shared: Any = None


def _prepare(shared: Any) -> None:
    global _shared
    _shared, BUDGET.limit = shared, CACHE_BYTES
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C reaches every process, and ends this one without a word
    Thread(target=_live_as_long_as_the_server, daemon=True).start()
    for view in all_views().values():
        view.pipeline  # noqa: B018 (imported now, so that no student waits for it)


def _live_as_long_as_the_server() -> None:
    server = multiprocessing.parent_process()
    while server and server.is_alive():
        server.join(TIDYING_SECONDS)
        BUDGET.forget_old()
    os._exit(0)


def _run(task: Callable[[Progress], Any]) -> Any:
    def report(fraction: float) -> None:
        if _shared[_IS_UNWANTED]:
            raise Abandoned
        _shared[_FRACTION] = fraction

    return task(report)
