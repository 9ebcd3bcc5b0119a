"""One connection to a page. It applies the actions in order, and answers each batch with one message.

The browser sends a batch only once its last was answered, so no backlog can form. Until then it keeps that batch, and
the work as it was before it. So any session can take over from any other, and no action counts twice.
"""

import json
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from pydantic_core import to_json

from collinearity_lab.errors import InputError
from collinearity_lab.files import File
from collinearity_lab.notation.numbers import counted
from collinearity_lab.progress import unwatched
from collinearity_lab.scenarios.library import Library
from collinearity_lab.session import messages, moves
from collinearity_lab.session.actions import Action, Outcome, Ping, Refresh, Retry, Set, Slide, Start
from collinearity_lab.session.display import Display, FigureMaker
from collinearity_lab.session.downloads import Download, Saved
from collinearity_lab.session.keeper import Keeper
from collinearity_lab.session.messages import Piece
from collinearity_lab.session.results import INSTANT_COST, OUR_FAULT, Job, Request, Results, Runner, Slow
from collinearity_lab.session.shell import retryable, shell_parts
from collinearity_lab.session.sources import FileAwaited, NoFiles, ReadingAwaited, Sources, read_guide
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import Place, Work

LATER_RELEASE = "This browser holds work from a later release of the lab. It is left as it is, so new work is not kept."
WAITING = "Other students' large computations come first: {ahead} ahead of yours. Wait, or choose a smaller size."
COMPUTING = "Computing: {fraction:.0%} done."
COST_PER_BYTE = 100  # of reading a scenario file
COST_PER_REFIT = 500  # of writing a download

log = logging.getLogger(__name__)


class Session:
    def __init__(self, library: Library, send: Callable[[str], None], runner: Runner, make_figure: FigureMaker) -> None:
        self.visit = Visit.of(Work(), Sources(library))
        self._send = send
        self._runner = runner
        self._results = Results(runner, self._publish)
        self._display = Display(make_figure)
        self._keeper = Keeper()
        self._actions: deque[Action] = deque()  # the first waits for `_awaited` or `_slow`, if either is set
        self._awaited: str | None = None
        self._slow: Job | None = None
        self._notices: list[str] = []
        self._downloads: deque[Download] = deque()
        self._saving: Job | None = None
        self._saved: list[Saved] = []
        self._reply: dict[str, Any] = {}

    def first_page(self, link: str) -> dict[str, Any]:
        """What the link alone gives, to show while the scripts load. Slow work waits for the browser's own start."""
        files = NoFiles()
        sources = Sources(self.visit.sources.library, files)
        visit = Visit.of(Start(do="start", link=link).outcome(Visit.of(Work(), sources)).work, sources)
        request = _request(visit)
        if files.was_asked or self._results.cost(request) > INSTANT_COST:
            request = Request(visit.view, None)
        self._results.ask(request, at_once=True)
        parts = self._results.latest.parts | shell_parts(visit, [])
        del parts.slots["missing"]  # the browser may well have it
        return self._display.changes(visit, parts) | {"at": visit.work.at}

    def receive(self, text: str | bytes) -> None:
        message = messages.read(text)
        if isinstance(message, Piece):
            if message.file != self._awaited:
                return
            self._try(partial(self._take_piece, message))
        else:
            self._take_batch(message)
        self._advance()

    def close(self) -> None:
        self._results.abandon()
        self._drop_actions()
        if self._saving:
            self._saving.abandon()
        self.visit.sources.files.keep_only(())

    def _drop_actions(self) -> None:
        self._actions.clear()
        if self._slow:
            self._slow.abandon()
        self._slow = self._awaited = None

    def _take_piece(self, piece: Piece) -> None:
        files = self.visit.sources.files
        if piece.size is None:
            files.give_up(piece.file)
        else:
            files.add_piece(piece.file, piece.name, piece.size, piece.content)

    def _take_batch(self, actions: list[Action]) -> None:
        if not all(isinstance(action, Ping | Refresh) for action in actions):
            self._notices = []
        if actions and isinstance(actions[0], Start):
            self._drop_actions()
        self._actions += actions
        self._reply["answers"] = True

    def _advance(self) -> None:
        """Applies actions until one must wait. With none left, answers the batch."""
        self._awaited = None
        while self._actions and not self._slow:
            try:
                self._try(partial(self._apply, self._actions[0]))
            except FileAwaited as awaited:
                self._awaited = awaited.file_id
                offset = self.visit.sources.files.received(awaited.file_id)
                self._send(json.dumps({"fetch": {"file": awaited.file_id, "offset": offset}}))
                return
            except ReadingAwaited as awaited:
                self._read(awaited.file)
            if not self._slow:
                self._actions.popleft()
        if self._slow:
            return
        self.visit.sources.files.keep_only(self.visit.work.file_ids())
        if not self._results.ask(_request(self.visit)):
            self._publish()

    def _try(self, step: Callable[[], None]) -> None:
        """A step that fails changes nothing, and says why."""
        try:
            step()
        except InputError as error:
            self._notices += [fault.worded(self.visit.settings.label) for fault in error.faults]
        except (FileAwaited, ReadingAwaited):
            raise
        except Exception:
            log.exception("Could not carry out a request")
            self._notices.append(OUR_FAULT)

    def _apply(self, action: Action) -> None:
        if isinstance(action, Set | Slide):
            self._display.forget_control(action.name)
        if isinstance(action, Retry):
            self._results.forget_request()
        outcome = action.outcome(self.visit)
        if slow := outcome.slow:
            self._slow = self._runner.start(
                slow.task, slow.cost, self._report_slow, partial(self._resume, outcome, slow)
            )
        elif isinstance(action, Start):
            self._start(action, outcome)
        else:
            self._commit(outcome)

    def _start(self, start: Start, outcome: Outcome) -> None:
        visit = self._visit(outcome.work)
        earlier = visit.at(outcome.replaced) if outcome.replaced else None
        self.visit = visit
        self._reply["starts"] = True
        self._keeper.begin(start.stored)
        if earlier:
            self._keeper.leave(earlier, None)
        if start.layout is not None:
            self._display.forget(start.layout)
        self._notices += outcome.notices
        if start.stored.is_from_a_later_release:
            self._notices.append(LATER_RELEASE)

    def _commit(self, outcome: Outcome) -> None:
        before = self.visit
        if outcome.work is not before.work:
            self.visit = self._visit(outcome.work)
        if outcome.is_step and _page_of(before) != _page_of(self.visit):
            self._keeper.leave(before, outcome.replaced)
        self._notices += outcome.notices
        if outcome.scroll_to is not None:
            self._reply["scroll_to"] = outcome.scroll_to
        if outcome.download:
            self._downloads.append(outcome.download)
        if outcome.saved:
            self._saved.append(outcome.saved)

    def _visit(self, work: Work) -> Visit:
        """With every file that the page around it needs too."""
        sources = self.visit.sources
        for place in filter(None, [work.bookmark, Place(scenario=work.own_file)]):
            with suppress(InputError):
                sources.guide(place)
        visit = Visit.of(work, sources)
        return replace(visit, work=moves.with_shared(visit))

    def _report_slow(self) -> None:
        self._send(json.dumps(_progress(self._slow)))

    def _resume(self, outcome: Outcome, slow: Slow, answer: Callable[[], Any]) -> None:
        self._slow = None
        self._actions.popleft()
        at = outcome.work.at
        self._try(lambda: self._commit(replace(outcome, work=replace(slow.take(answer()), at=at))))
        self._advance()

    def _read(self, file: File) -> None:
        """The action that needed the file is then tried again."""

        def take(answer: Callable[[], Any]) -> None:
            self._slow, guides = None, self.visit.sources.files.guides
            try:
                guides[file] = answer()
            except Exception as error:
                guides[file] = error if isinstance(error, InputError) else InputError(f"{file.name}: cannot be read")
            self._advance()

        cost = COST_PER_BYTE * len(file.content)
        self._slow = self._runner.start(partial(read_guide, file), cost, self._report_slow, take)

    def _make_downloads(self) -> None:
        """One at a time, once the results of the present settings are there."""
        request = _request(self.visit)
        while self._downloads and not (self._results.job or self._saving):
            task = self._results.task_for(request, self._downloads.popleft())
            cost = self._results.cost(request) + COST_PER_REFIT * self.visit.settings.values().get("refits", 0)
            if cost <= INSTANT_COST:
                self._take_download(partial(task, unwatched))
            else:
                self._saving = self._runner.start(task, cost, self._publish, self._finish_download)

    def _take_download(self, answer: Callable[[], Saved]) -> None:
        self._try(lambda: self._saved.append(answer()))

    def _finish_download(self, answer: Callable[[], Saved]) -> None:
        self._saving = None
        self._take_download(answer)
        self._publish()

    def _publish(self) -> None:
        if self._actions:  # the batch is not through yet
            return
        self._make_downloads()
        latest, visit = self._results.latest, self.visit
        notices = [*self._notices, retryable(latest.failure)] if latest.failure else self._notices
        message, saved, self._reply, self._saved = self._reply, self._saved, {}, []
        message |= {"at": visit.work.at, "saved": list(map(asdict, saved))} | _progress(
            self._results.job or self._saving
        )
        message |= self._display.changes(visit, latest.parts | shell_parts(visit, notices))
        self._send(to_json(message | self._keeper.news(visit)).decode())


def _progress(job: Job | None) -> dict[str, Any]:
    if job is None:
        return {"progress": None}
    if job.ahead:
        return {"progress": 0, "status": WAITING.format(ahead=counted(job.ahead, "job"))}
    return {"progress": job.fraction, "status": COMPUTING.format(fraction=job.fraction)}


def _page_of(visit: Visit) -> tuple[Place, int, bool]:
    """What tells one entry of the history from the next."""
    return visit.desk.place, visit.desk.edition, visit.shows_summary


def _request(visit: Visit) -> Request:
    return Request(visit.view, None) if visit.is_veiled else Request(visit.view, visit.settings, visit.pinned)
