"""Work that is too slow for the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock
from typing import Generic, TypeVar

from collinearity_lab.progress import Progress

T = TypeVar("T")

INSTANT_WORK = 150_000  # a few milliseconds: cheaper to do at once than to hand over
LONG_WORK = 5_000_000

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


class Job(Generic[T]):
    def __init__(self, task: Callable[[Progress], T], work: float) -> None:
        self.fraction = 0.0
        self._abandoned = False
        self.future = (_LONG if work > LONG_WORK else _MODEST).submit(task, self._report)

    def _report(self, fraction: float) -> None:
        if self._abandoned or SHUTTING_DOWN.is_set():
            raise Abandoned
        with RIGHT_OF_WAY:
            self.fraction = fraction

    def abandon(self) -> None:
        self._abandoned = True
        self.future.cancel()
