"""One open page: takes requests, computes, and answers with one message that redraws everything at once."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from markupsafe import Markup

from collinearity_lab.app import jobs, screen
from collinearity_lab.app.actions import Actions
from collinearity_lab.app.screen import Parts
from collinearity_lab.app.visit import Visit
from collinearity_lab.controls import Settings
from collinearity_lab.progress import Progress, unwatched
from collinearity_lab.report import Result
from collinearity_lab.report.export import to_csv
from collinearity_lab.views import View

PROGRESS_MS = 120

log = logging.getLogger(__name__)


class Scheduler(Protocol):
    """The part of a Bokeh document that runs callbacks under its lock."""

    def add_next_tick_callback(self, callback: Callable[[], None]) -> Any: ...

    def add_timeout_callback(self, callback: Callable[[], None], timeout_milliseconds: int) -> Any: ...


@dataclass(frozen=True)
class Wanted:
    """Settings never change in place, so comparing them by identity is enough."""

    view: View
    settings: Settings | None  # None while results are hidden
    pinned: Settings | None


@dataclass(frozen=True)
class Outcome:
    results: Mapping[Settings, Result]
    parts: Parts


class Session:
    """The browser sends a batch only after a message has answered its last, so no backlog can form."""

    def __init__(self, visit: Visit, send: Callable[[str], None], scheduler: Scheduler) -> None:
        self.visit = visit
        self._send = send
        self._scheduler = scheduler
        self._wanted: Wanted | None = None
        self._outcome = Outcome({}, Parts())
        self._job: jobs.Job[Outcome] | None = None
        self._shown = Parts()
        self._layout: tuple[View, bool] | None = None
        self._reply: dict[str, Any] = {}
        self._wants_table = False

    def first_page(self) -> tuple[Markup, dict[str, Any]]:
        """The HTML and the first message. Slow work waits until the browser has connected."""
        if self._work(self._now_wanted()) <= jobs.INSTANT_WORK:
            self._refresh()
        message = self._message()
        return message.pop("layout"), message | {"slots": {}}

    def receive(self, requests: Sequence[Mapping[str, Any]]) -> None:
        if any(request["do"] != "ping" for request in requests):
            self.visit.notices.clear()
        actions = Actions(self.visit)
        for request in requests:
            actions.apply(request)
        self._reply |= actions.reply | {"answers": True}
        self._wants_table |= actions.wants_table
        if actions.wants_everything:
            self._shown, self._layout = Parts(), None
        for name in actions.touched:
            self._shown.controls.pop(name, None)
        if not self._refresh():
            self._publish()

    def close(self) -> None:
        if self._job:
            self._job.abandon()
            self._job = None

    def _now_wanted(self) -> Wanted:
        visit = self.visit
        return Wanted(visit.view, None, None) if visit.is_veiled else Wanted(visit.view, visit.settings, visit.pinned)

    def _work(self, wanted: Wanted) -> float:
        missing = {wanted.settings, wanted.pinned} - {None, *self._outcome.results}
        return sum(map(wanted.view.model.work, missing))

    def _refresh(self) -> bool:
        """Brings the outcome up to date. True if a new job will do that, and answer the browser."""
        wanted = self._now_wanted()
        if wanted == self._wanted:
            return False
        self.close()
        task, work = partial(_produce, wanted, self._outcome.results), self._work(wanted)
        if self._wanted is None or wanted.view != self._wanted.view:
            self._outcome = Outcome({}, Parts())
        self._wanted = wanted
        if work <= jobs.INSTANT_WORK:
            self._take(lambda: task(unwatched))
            return False
        job = self._job = jobs.Job(task, work)
        job.future.add_done_callback(lambda _: self._on_done(job))
        self._scheduler.add_timeout_callback(partial(self._show_progress, job), PROGRESS_MS)
        return True

    def _on_done(self, job: jobs.Job[Outcome]) -> None:
        if job is self._job and not jobs.SHUTTING_DOWN.is_set():  # called from the job's thread
            self._scheduler.add_next_tick_callback(partial(self._finish, job))

    def _finish(self, job: jobs.Job[Outcome]) -> None:
        if job is self._job:
            self._job = None
            self._take(job.future.result)
            self._publish()

    def _show_progress(self, job: jobs.Job[Outcome]) -> None:
        """Also answers the browser, which can then send a newer setting for the job to give way to."""
        if job is self._job:
            self._publish()
            self._scheduler.add_timeout_callback(partial(self._show_progress, job), PROGRESS_MS)

    def _take(self, outcome: Callable[[], Outcome]) -> None:
        try:
            self._outcome = outcome()
        except Exception:  # a fault of ours must not leave the numbers of other settings on show
            log.exception("Could not compute ?%s", self.visit.query())
            self.visit.notices.append("The lab could not compute these settings. The server's log says why.")
            self._outcome = Outcome({}, screen.result_parts(self.visit.view.page, None))

    def _publish(self) -> None:
        if self._wants_table and not self._job:
            self._wants_table = False
            if (result := self._outcome.results.get(self.visit.settings)) and result.tables:
                name, table = next(iter(result.tables.items()))
                self._reply["download"] = {"name": f"{name}.csv", "text": to_csv(table)}
        self._send(json.dumps(self._message(), ensure_ascii=False))

    def _message(self) -> dict[str, Any]:
        visit = self.visit
        parts = self._outcome.parts | screen.shell_parts(visit)
        message, self._reply = self._reply, {}
        if self._layout != (layout := (visit.view, "projector" in visit.modes)):
            self._layout, self._shown = layout, Parts(slots=dict(parts.slots))
            message |= {
                "layout": screen.layout(visit, parts.slots),
                "figures": screen.figures(*layout),
                "title": f"{visit.view.topic} · Collinearity Lab",
            }
        message |= {
            "query": visit.query(),
            "modes": [*visit.modes, *(["veiled"] if visit.is_veiled else [])],
            "progress": self._job.fraction if self._job else None,
        }
        return message | self._shown.update(parts)


def _produce(wanted: Wanted, known: Mapping[Settings, Result], progress: Progress) -> Outcome:
    results: dict[Any, Result] = {
        settings: known.get(settings) or wanted.view.model.compute(settings, progress)
        for settings in {wanted.settings, wanted.pinned}
        if settings is not None
    }
    parts = screen.result_parts(wanted.view.page, results.get(wanted.settings), results.get(wanted.pinned))
    return Outcome(results, parts)
