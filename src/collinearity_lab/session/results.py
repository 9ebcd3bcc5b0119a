"""Computing what a visit shows, at once if that is quick, and otherwise by the host's means."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

from collinearity_lab.errors import InputError
from collinearity_lab.progress import Progress, unwatched
from collinearity_lab.scene import Scene
from collinearity_lab.session.screen import Parts, scene_parts
from collinearity_lab.settings import Settings
from collinearity_lab.views import View

T = TypeVar("T")

INSTANT_COST = 150_000  # a few milliseconds: cheaper to do at once than to hand over
OUR_FAULT = "The lab could not compute this. The server's log says why."

log = logging.getLogger(__name__)


class JobLost(InputError):
    """The host had to give a job up, and says why."""


@dataclass(frozen=True)
class Slow:
    """A step that takes time. Its task may run in another process; `take` then gets the task's value here."""

    task: Callable[[Progress], Any]
    cost: float
    take: Callable[[Any], Any]


class Job(Protocol):
    fraction: float
    ahead: int  # how many other students' jobs it waits for

    def abandon(self) -> None:
        """After this, it calls nobody back."""


class Runner(Protocol):
    """How a host does slow work without keeping its students waiting."""

    def wants(self, cost: float) -> bool:
        """Whether to hand over work of this size, rather than do it at once."""

    def start(
        self,
        task: Callable[[Progress], T],
        cost: float,
        on_progress: Callable[[], None],
        on_done: Callable[[Callable[[], T]], None],
    ) -> Job:
        """The task can be pickled. `on_done` is given a function that returns the task's value, or raises its error."""


@dataclass(frozen=True)
class Request:
    view: View
    settings: Settings | None  # None while results are hidden
    pinned: Settings | None = None

    def wanted(self) -> set[Settings]:
        return set(filter(None, [self.settings, self.pinned]))


@dataclass(frozen=True)
class Computed:
    """It may come from another process, so it holds only what is quick to send."""

    by_settings: Mapping[Settings, Any] = field(default_factory=dict)
    parts: Parts = field(default_factory=Parts)
    failure: str = ""


class Results:
    """While a job runs, the last results stay on show."""

    def __init__(self, runner: Runner, on_news: Callable[[], None]) -> None:
        self.latest = Computed()
        self.job: Job | None = None
        self._runner = runner
        self._on_news = on_news
        self._asked: Request | None = None

    def cost(self, request: Request) -> float:
        known = self.latest.by_settings
        return sum(min([each.cost(), *map(each.cost_after, known)]) for each in request.wanted() if each not in known)

    def ask(self, request: Request, at_once: bool = False) -> bool:
        """True if a new job will answer, and so bring news."""
        if request == self._asked:
            return False
        self.abandon()
        if self._asked is None or request.view != self._asked.view:
            self.latest = Computed(parts=scene_parts(request.view, None))
        self._asked = request
        task, cost = partial(_compute, request, self.latest.by_settings), self.cost(request)
        if at_once or not self._runner.wants(cost):
            self._take(request, partial(task, unwatched))
            return False
        self.job = self._runner.start(task, cost, self._on_news, partial(self._finish, request))
        return True

    def forget_request(self) -> None:
        """The same one is then computed again."""
        self._asked = None

    def task_for(self, request: Request, download: Callable[[Scene | None], T]) -> Callable[[Progress], T]:
        return partial(_download, download, request, self.latest.by_settings)

    def abandon(self) -> None:
        if self.job:
            self.job.abandon()
            self.job = None

    def _finish(self, request: Request, answer: Callable[[], Computed]) -> None:
        self.job = None
        self._take(request, answer)
        self._on_news()

    def _take(self, request: Request, answer: Callable[[], Computed]) -> None:
        """A failure must not leave the numbers of other settings on show."""
        try:
            self.latest = answer()
        except Exception as error:
            if not isinstance(error, JobLost):
                log.exception("Could not compute %r", request.settings)
            reason = str(error) if isinstance(error, JobLost) else OUR_FAULT
            self.latest = Computed(parts=scene_parts(request.view, None), failure=reason)


def _results(request: Request, earlier: Mapping[Settings, Any], progress: Progress) -> dict[Settings, Any]:
    return {settings: request.view.result(settings, earlier, progress) for settings in request.wanted()}


def _scene(request: Request, results: Mapping[Settings, Any]) -> Scene | None:
    if request.settings is None:
        return None
    return request.view.pipeline.scene(results[request.settings], results[request.pinned] if request.pinned else None)


def _compute(request: Request, earlier: Mapping[Settings, Any], progress: Progress) -> Computed:
    results = _results(request, earlier, progress)
    holds_a_table = request.view.pipeline.adopt is not None  # which stays where it was read, within the budget there
    return Computed({} if holds_a_table else results, scene_parts(request.view, _scene(request, results)))


def _download(
    download: Callable[[Scene | None], T], request: Request, earlier: Mapping[Settings, Any], progress: Progress
) -> T:
    return download(_scene(request, _results(request, earlier, progress)))
