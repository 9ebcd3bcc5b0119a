"""Work that is too slow for the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Event, Lock
from typing import Any, Generic, TypeVar

from collinearity_lab.progress import Progress

T = TypeVar("T")

LONG_COST = 5_000_000
PROGRESS_MS = 120

# One thread each, so the event loop keeps its share of the processor however many students ask,
# and nobody's modest job waits behind somebody's largest.
_MODEST = ThreadPoolExecutor(1, "modest-jobs")
_LONG = ThreadPoolExecutor(1, "long-jobs")

# Held while a student is being answered, and jobs wait for it whenever they report progress. Otherwise each of
# the answer's hundreds of NumPy calls would hand the interpreter to the job, and wait to get it back.
RIGHT_OF_WAY = Lock()

SHUTTING_DOWN = Event()  # Python waits for its threads, so Ctrl+C would otherwise wait for every job


class Abandoned(Exception):
    """Nobody waits for this job any more."""


@dataclass
class ThreadJob(Generic[T]):
    """Its task runs in a thread. Its callbacks run under the lock of the Bokeh document."""

    document: Any
    on_progress: Callable[[], None]
    on_done: Callable[[Callable[[], T]], None]
    fraction: float = 0
    is_over: bool = False

    def start(self, task: Callable[[Progress], T], pool: ThreadPoolExecutor) -> None:
        self._future = pool.submit(task, self._report)
        self._future.add_done_callback(lambda _: self._hand_over())
        self.document.add_timeout_callback(lambda: self._tick(), PROGRESS_MS)

    def abandon(self) -> None:
        self.is_over = True
        self._future.cancel()

    def _report(self, fraction: float) -> None:
        if self.is_over or SHUTTING_DOWN.is_set():
            raise Abandoned
        with RIGHT_OF_WAY:
            self.fraction = fraction

    def _hand_over(self) -> None:
        if not (self.is_over or SHUTTING_DOWN.is_set()):
            self.document.add_next_tick_callback(self._finish)

    def _finish(self) -> None:
        if not self.is_over:
            self.is_over = True
            self.on_done(self._future.result)

    def _tick(self) -> None:
        """The news also answers the browser, which can then send a newer setting for the job to give way to."""
        if not self.is_over:
            self.on_progress()
            self.document.add_timeout_callback(lambda: self._tick(), PROGRESS_MS)


@dataclass(frozen=True)
class Threads:
    document: Any

    def start(
        self,
        task: Callable[[Progress], T],
        cost: float,
        on_progress: Callable[[], None],
        on_done: Callable[[Callable[[], T]], None],
    ) -> ThreadJob[T]:
        job = ThreadJob(self.document, on_progress, on_done)
        job.start(task, _LONG if cost > LONG_COST else _MODEST)
        return job
