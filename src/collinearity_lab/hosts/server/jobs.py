"""Shares the workers among a class. Jobs queue by their size, so no small one waits for a large one."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from threading import Event, Thread, main_thread
from typing import Any

from collinearity_lab.hosts.server.workers import Worker
from collinearity_lab.memory import MEGABYTE
from collinearity_lab.progress import Progress
from collinearity_lab.session.results import INSTANT_COST, JobLost

LOOK_SECONDS = 0.03
NEWS_SECONDS = 0.12
STOPPING_SECONDS = 0.5  # for a task to stop by itself, before its process is killed
TRIVIAL_COST = 30_000  # less than handing it over costs
MOST_MEMORY = 1200 * MEGABYTE

CRASHED = "This computation crashed, and only it was stopped. Your work is kept."
TOO_LARGE = "This computation needed too much memory, so it was stopped. Your work is kept; try a smaller one."

log = logging.getLogger(__name__)

Soon = Callable[[Callable[[], None]], None]
"""From any thread, has a callback run where the page's session may be touched."""


@dataclass(eq=False)
class Job:
    task: Callable[[Progress], Any]
    soon: Soon
    on_progress: Callable[[], None]
    on_done: Callable[[Callable[[], Any]], None]
    fraction: float = 0
    ahead: int = 0
    is_over: bool = False
    told_at: float = field(default_factory=time.monotonic)

    def abandon(self) -> None:
        self.is_over = True

    def give_news(self, ahead: int) -> None:
        """It also answers the browser, which can then send a newer setting for the job to give way to."""
        self.ahead = ahead
        if time.monotonic() - self.told_at >= NEWS_SECONDS * (4 if ahead else 1):
            self.told_at = time.monotonic()
            self.soon(lambda: None if self.is_over else self.on_progress())

    def finish(self, answer: Callable[[], Any]) -> None:
        def hand_over() -> None:
            if not self.is_over:
                self.is_over = True
                self.on_done(answer)

        self.soon(hand_over)

    def fail(self, reason: str) -> None:
        log.warning("A student was told: %s", reason)
        lost: Future[Any] = Future()
        lost.set_exception(JobLost(reason))
        self.finish(lost.result)


class Lane:
    """A queue, a worker, and a thread that watches both. The worker starts when it is first needed."""

    def __init__(self, most_cost: float, most_seconds: float, slower: "Lane | None", is_background: bool) -> None:
        self.most_cost = most_cost
        self._most_seconds = most_seconds  # a cost is only a guess: past this, a job that holds others up moves on
        self._slower = slower
        self._is_background = is_background
        self._queue: deque[Job] = deque()
        self._has_work = Event()
        self._worker: Worker | None = None
        self._thread: Thread | None = None
        self._is_closed = False

    @property
    def has_room(self) -> bool:
        return self._worker is not None and len(self._queue) < 3

    def add(self, job: Job) -> None:
        self._queue.append(job)
        self.open()

    def open(self) -> None:
        if self._thread is None:
            self._thread = Thread(target=self._serve, daemon=True)
            self._thread.start()
        self._has_work.set()

    def close(self) -> None:
        self._is_closed = True
        if self._worker:
            self._worker.kill()

    def _serve(self) -> None:
        while self._has_work.wait() and not self._is_closed:
            self._has_work.clear()
            try:
                self._work_off_the_queue()
            except Exception:  # such as a machine with no room for another process
                if self._is_closed or not main_thread().is_alive():
                    return
                log.exception("Could not run a worker")
                while self._queue:
                    self._queue.popleft().fail(CRASHED)

    def _work_off_the_queue(self) -> None:
        while not self._is_closed:
            if self._worker is None or not self._worker.is_alive:
                self._worker = Worker(self._is_background)
            if self._is_closed or not self._queue:
                return
            if not self._queue[0].is_over:
                self._run(self._queue[0], self._worker)
            self._queue.popleft()

    def _run(self, job: Job, worker: Worker) -> None:
        future, started = worker.start(job.task), time.monotonic()
        while not wait([future], LOOK_SECONDS).done:
            job.fraction = worker.fraction
            wanted = [each for each in self._queue.copy() if not each.is_over]
            for ahead, each in enumerate(wanted):
                each.give_news(ahead)
            if job.is_over:
                _stop(worker, future)
            elif worker.memory > MOST_MEMORY:
                worker.kill()
                job.fail(TOO_LARGE)
            elif self._slower and len(wanted) > 1 and time.monotonic() - started > self._most_seconds:
                _stop(worker, future)
                self._slower.add(job)
            else:
                continue
            return
        _hand_over(job, worker, future)


def _hand_over(job: Job, worker: Worker, future: Future[Any]) -> None:
    match future.exception():
        case BrokenProcessPool():
            worker.kill()
            job.fail(CRASHED)
        case MemoryError():
            job.fail(TOO_LARGE)
        case _:
            job.finish(future.result)


def _stop(worker: Worker, future: Future[Any]) -> None:
    worker.ask_to_stop()
    if not wait([future], STOPPING_SECONDS).done:
        worker.kill()


# A cost of ten million takes about a third of a second.
_HUGE = Lane(math.inf, math.inf, None, is_background=True)
_LARGE = Lane(5e7, 6, _HUGE, is_background=True)
_SMALL = Lane(1e7, 1, _LARGE, is_background=False)
LANES = (_SMALL, _LARGE, _HUGE)


class _Load:
    """How much of the last moment this process spent on a processor."""

    def __init__(self) -> None:
        self._since, self._share = (time.monotonic(), time.process_time()), 0.0

    def is_high(self) -> bool:
        clock, used = time.monotonic() - self._since[0], time.process_time() - self._since[1]
        if clock > 0.25:
            self._since, self._share = (time.monotonic(), time.process_time()), used / clock
        return self._share > 0.6


_LOAD = _Load()


@dataclass(frozen=True)
class Workers:
    """One page's way to the lanes."""

    soon: Soon

    def wants(self, cost: float) -> bool:
        """Once a class keeps this process busy, a worker with time to spare takes quick jobs too."""
        return cost > INSTANT_COST or (cost > TRIVIAL_COST and LANES[0].has_room and _LOAD.is_high())

    def start(
        self,
        task: Callable[[Progress], Any],
        cost: float,
        on_progress: Callable[[], None],
        on_done: Callable[[Callable[[], Any]], None],
    ) -> Job:
        job = Job(task, self.soon, on_progress, on_done)
        next(lane for lane in LANES if cost <= lane.most_cost).add(job)
        return job
