"""Computing what a visit shows, at once if that is quick, and otherwise by the host's means."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, TypeVar

from collinearity_lab.progress import Progress, unwatched
from collinearity_lab.scene import Scene
from collinearity_lab.session.screen import Parts, scene_parts
from collinearity_lab.settings import Settings
from collinearity_lab.views import View

T = TypeVar("T")

INSTANT_COST = 150_000  # a few milliseconds: cheaper to do at once than to hand over

log = logging.getLogger(__name__)


class Job(Protocol):
    fraction: float

    def abandon(self) -> None:
        """After this, it calls nobody back."""


class Runner(Protocol):
    """How a host does slow work without keeping its students waiting."""

    def start(
        self,
        task: Callable[[Progress], T],
        cost: float,
        on_progress: Callable[[], None],
        on_done: Callable[[Callable[[], T]], None],
    ) -> Job:
        """`on_done` is given a function that returns the task's value, or raises its error."""


@dataclass(frozen=True)
class Request:
    view: View
    settings: Settings | None  # None while results are hidden
    pinned: Settings | None = None


@dataclass(frozen=True)
class Computed:
    by_settings: Mapping[Settings, Any] = field(default_factory=dict)
    scene: Scene | None = None
    parts: Parts = field(default_factory=Parts)
    has_failed: bool = False


class Results:
    """While a job runs, the last results stay on show."""

    def __init__(self, runner: Runner, on_news: Callable[[], None]) -> None:
        self.latest = Computed()
        self.job: Job | None = None
        self._runner = runner
        self._on_news = on_news
        self._asked: Request | None = None

    def cost(self, request: Request) -> float:
        wanted, known = filter(None, {request.settings, request.pinned}), self.latest.by_settings
        return sum(settings.cost() for settings in wanted if not any(map(settings.has_the_refits_of, known)))

    def ask(self, request: Request) -> bool:
        """True if a new job will answer, and so bring news."""
        if request == self._asked:
            return False
        self.abandon()
        task, cost = partial(_compute, request, self.latest), self.cost(request)
        if self._asked is None or request.view != self._asked.view:
            self.latest = Computed(parts=scene_parts(request.view, None))
        self._asked = request
        if cost <= INSTANT_COST:
            self._take(request, partial(task, unwatched))
            return False
        self.job = self._runner.start(task, cost, self._on_news, partial(self._finish, request))
        return True

    def abandon(self) -> None:
        if self.job:
            self.job.abandon()
            self.job = None

    def _finish(self, request: Request, answer: Callable[[], Computed]) -> None:
        self.job = None
        self._take(request, answer)
        self._on_news()

    def _take(self, request: Request, answer: Callable[[], Computed]) -> None:
        try:
            self.latest = answer()
        except Exception:  # a fault of ours must not leave the numbers of other settings on show
            log.exception("Could not compute %r", request.settings)
            self.latest = Computed(parts=scene_parts(request.view, None), has_failed=True)


def _compute(request: Request, earlier: Computed, progress: Progress) -> Computed:
    pipeline = request.view.pipeline
    if request.settings is None:
        return Computed(parts=scene_parts(request.view, None))
    by_settings = {
        settings: request.view.result(settings, earlier.by_settings, progress)
        for settings in filter(None, {request.settings, request.pinned})
    }
    scene = pipeline.scene(by_settings[request.settings], by_settings[request.pinned] if request.pinned else None)
    return Computed(by_settings, scene, scene_parts(request.view, scene))
