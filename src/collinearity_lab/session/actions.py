"""What a browser may ask for. An element's `data-do` names one of these, and its other data give the fields."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.notation.numbers import listed
from collinearity_lab.scenarios.format import Lesson
from collinearity_lab.session import downloads, edits, links, moves, records, shell
from collinearity_lab.session.downloads import Download, Saved
from collinearity_lab.session.links import Link
from collinearity_lab.session.records import Stored
from collinearity_lab.session.results import Slow
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import OWN_FILE, Desk, Place, Work
from collinearity_lab.settings.kinds import Number
from collinearity_lab.views import HOME, find_view

LONGEST_DRAFT = 20_000
FEEDBACK = "(feedback)"  # in place of a part of the page
CLEARED = "Your settings, answers and files are removed from this browser."
FINISHED = "You have finished the lesson. Your answers are kept, and these are your own settings."
STEP_GONE = "The lesson has changed, and no longer has the step that you were on."
LINK_REPLACED = "This link took the place of your own settings in this view."


@dataclass(frozen=True)
class Outcome:
    work: Work
    notices: Sequence[str] = ()
    is_step: bool = False  # if it changes the desk on screen, it gets an entry in the history, so Back undoes it
    replaced: Desk | None = None  # another desk than the one that was on screen
    scroll_to: str | None = None  # a part of the page, or "" for its top
    download: Download | None = None
    saved: Saved | None = None  # a download that needs no result
    slow: Slow | None = None  # gives the work, where that takes time


class Action(BaseModel):
    at: str | None = None
    """The desk that the student saw. On a slow network, an earlier action may have left it by now."""

    def outcome(self, visit: Visit) -> Outcome:
        """Raises InputError to refuse, and FileAwaited or ReadingAwaited to be tried again later."""
        return Outcome(visit.work)


class Ping(Action):
    """Any reply shows that the connection lives."""

    do: Literal["ping"]


class Dismiss(Action):
    """Every action but a ping clears the notices; this one does nothing more."""

    do: Literal["dismiss"]


class Retry(Action):
    """After a computation that failed."""

    do: Literal["retry"]


class Start(Action):
    """The first on every connection. A reload or a reconnect has an entry; a link that was just opened has none."""

    do: Literal["start"]
    link: str = ""
    stored: Stored = Stored()
    layout: str | None = None  # the one on screen, if this connection did not send it
    cleared: bool = False

    def outcome(self, visit: Visit) -> Outcome:
        stored = Stored() if self.stored.is_from_a_later_release else self.stored
        if stored.entry:
            work = moves.catch_up(Visit.of(stored.work(), visit.sources), records.desks_in(stored.browser))
            return _resumed(Visit.of(work, visit.sources))
        link = links.read(self.link, visit.sources)
        work = replace(stored.work(), projector=link.projector)
        said, scroll_to = ([CLEARED], "") if self.cleared else ([], None)
        if link.is_bare:
            return Outcome(work, said, scroll_to=scroll_to) if self.cleared else _resumed(Visit.of(work, visit.sources))
        if link.embed:
            work = Work(answers=work.answers, projector=link.projector, embedded=self.link)
        # The visit starts on a desk that needs no file but those of the link's own.
        before = replace(work, at=link.place.key if link.place.key in work.desks else HOME)
        work = moves.follow(Visit.of(before, visit.sources), link)
        replaced = _replaced(before, work)
        said += [*_in_words(link.faults), *([shell.undoable(LINK_REPLACED)] if replaced else [])]
        return Outcome(work, said, replaced=replaced, scroll_to=scroll_to)


class Refresh(Action):
    """Takes in what was done in other tabs meanwhile."""

    do: Literal["refresh"]
    browser: dict[str, str]

    def outcome(self, visit: Visit) -> Outcome:
        work = moves.catch_up(visit, records.desks_in(self.browser))
        return Outcome(replace(work, answers=records.answers_in(self.browser)))


class Open(Action):
    """A link in the page."""

    do: Literal["open"]
    value: str

    def outcome(self, visit: Visit) -> Outcome:
        query, _, part = self.value.partition("#")
        link = links.read(query, visit.sources)
        work = moves.follow_button(visit, link)
        said, arrived = _in_words(link.faults), Visit.of(work, visit.sources)
        if arrived.view == visit.view and not link.place.source:
            changed = arrived.settings.written(visit.settings.values()).keys() - link.settings.keys()
            changed -= set(visit.settings.after_fitting)
            if names := [visit.settings.label(name) for name in visit.settings.controls() if name in changed]:
                said.append(shell.undoable(f"To match the text, this also changed {listed(names)}."))
        return Outcome(work, said, True, _replaced(visit.work, work), scroll_to=part)


class Go(Action):
    do: Literal["go"]
    value: str

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(moves.go(visit, find_view(self.value)), is_step=True, scroll_to="")


class GoToStep(Action):
    do: Literal["step"]
    lesson: str
    step: int | None = None

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(moves.go_to_step(visit, self.lesson, self.step), is_step=True, scroll_to="")


class Leave(Action):
    do: Literal["leave", "finish"]

    def outcome(self, visit: Visit) -> Outcome:
        work = moves.leave(visit)
        if self.do == "finish":
            return Outcome(replace(work, bookmark=None), [FINISHED], is_step=True, scroll_to="")
        return Outcome(work, is_step=True, scroll_to="")


class Summarise(Action):
    do: Literal["summary"]

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(replace(visit.work, summary_at=visit.work.at), is_step=True, scroll_to="")


class DropBookmark(Action):
    do: Literal["drop_bookmark"]

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(replace(visit.work, bookmark=None))


class Back(Action):
    """The browser's own Back or Forward. An address that was typed has no entry."""

    do: Literal["back"]
    link: str
    entry: dict[str, str]

    def outcome(self, visit: Visit) -> Outcome:
        if not self.entry:
            return Outcome(moves.follow(visit, links.read(self.link, visit.sources)))
        then = Stored(entry=self.entry).work()
        return Outcome(replace(moves.go_back(visit, then.at, records.desks_in(self.entry)), summary_at=then.summary_at))


class Load(Action):
    """A scenario or lesson file."""

    do: Literal["load"]
    file: str

    def outcome(self, visit: Visit) -> Outcome:
        name = OWN_FILE + self.file
        kind = "lesson" if isinstance(visit.sources.own(name), Lesson) else "scenario"
        work = moves.follow(visit, links.read(f"{kind}={name}", visit.sources))
        return Outcome(replace(work, own_file=name), is_step=True, replaced=_replaced(visit.work, work), scroll_to="")


class TooLarge(Action):
    """The browser checks sizes itself, so that a huge file is never copied."""

    do: Literal["too_large"]
    name: str
    limit: int

    def outcome(self, visit: Visit) -> Outcome:
        raise InputError(Fault(f"the file is over {self.limit // 10**6} MB, the limit", self.name))


class Projector(Action):
    do: Literal["projector"]
    value: bool

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(replace(visit.work, projector=self.value))


class ClearAnswer(Action):
    do: Literal["clear_answer"]
    name: str

    def outcome(self, visit: Visit) -> Outcome:
        answers = {question: choice for question, choice in visit.work.answers.items() if question != self.name}
        return Outcome(replace(visit.work, answers=answers))


class OnDesk(Action):
    """Goes to the desk that the student saw."""

    def outcome(self, visit: Visit) -> Outcome:
        work = visit.work
        if self.at in (None, work.at):
            return self.on(visit)
        if self.at not in work.desks:
            return Outcome(work)
        outcome = self.on(visit.at(work.desks[self.at]))
        changed = moves.with_shared(Visit.of(outcome.work, visit.sources))
        return replace(
            outcome,
            work=replace(changed, at=work.at, bookmark=work.bookmark, summary_at=work.summary_at),
            is_step=False,
        )

    def on(self, visit: Visit) -> Outcome:
        raise NotImplementedError


class Set(OnDesk):
    """A button chooses, which Back undoes."""

    do: Literal["set", "choose"]
    name: str
    value: Any

    def on(self, visit: Visit) -> Outcome:
        values, faults = visit.settings.read({self.name: self.value})
        if not faults and self.do == "choose":
            return Outcome(visit.work.show_anew(edits.change(visit, values)), is_step=True)
        if not faults:
            return Outcome(visit.work.edit(edits.change(visit, values)))
        desk = edits.draft(visit, self.name, str(self.value)[:LONGEST_DRAFT])
        if self.name in desk.drafts:  # the text stays in its field, with the fault under it
            return Outcome(visit.work.edit(desk))
        raise InputError(*faults)


class Draft(OnDesk):
    do: Literal["draft"]
    name: str
    value: str

    def on(self, visit: Visit) -> Outcome:
        return Outcome(visit.work.edit(edits.draft(visit, self.name, self.value[:LONGEST_DRAFT])))


class Slide(OnDesk):
    """A slider gives the number of a stop, and a chart a value that is moved to the nearest."""

    do: Literal["slide", "pick"]
    name: str
    value: Annotated[float, Field(allow_inf_nan=False)]

    def on(self, visit: Visit) -> Outcome:
        control = visit.settings.controls().get(self.name)
        if not isinstance(control, Number):
            raise InputError(Fault.of_value(self.name, self.value, "this view has no such slider"))
        position = control.position(self.value) if self.do == "pick" else int(self.value)
        stop = control.stops[min(max(position, 0), len(control.stops) - 1)]
        return Outcome(visit.work.edit(edits.change(visit, {self.name: stop})))


class Press(OnDesk):
    """One of the view's own buttons."""

    do: Literal["press"]
    name: str

    def on(self, visit: Visit) -> Outcome:
        if (button := visit.view.layout.buttons.get(self.name)) is None:
            raise InputError("This view has no such button.")
        return Outcome(visit.work.edit(edits.change(visit, button.change(visit.settings))))


class NewSeed(OnDesk):
    do: Literal["new_seed"]

    def on(self, visit: Visit) -> Outcome:
        return Outcome(visit.work.edit(edits.change(visit, {"seed": secrets.randbelow(1_000_000)})))


class Pin(OnDesk):
    do: Literal["pin"]
    value: bool

    def on(self, visit: Visit) -> Outcome:
        return Outcome(visit.work.edit(replace(visit.desk, pin=visit.settings.written() if self.value else None)))


class Reset(OnDesk):
    """To the defaults, unless that would take away a lesson, a question, a lock or what a course page embeds."""

    do: Literal["reset"]

    def on(self, visit: Visit) -> Outcome:
        if visit.is_guided:
            link = Link(visit.desk.place)
        elif visit.work.embedded is not None:
            link = links.read(visit.work.embedded, visit.sources)
        else:
            link = Link(Place(visit.view.name))
        return Outcome(moves.follow(visit, link), is_step=True)


class Restore(OnDesk):
    """To the scenario's own settings."""

    do: Literal["restore"]

    def on(self, visit: Visit) -> Outcome:
        return Outcome(moves.follow(visit, Link(visit.desk.place)), is_step=True)


class Answer(OnDesk):
    do: Literal["answer"]
    name: str  # the question's id
    value: int

    def on(self, visit: Visit) -> Outcome:
        work = edits.answer(visit, self.name, self.value)
        changed = Visit.of(work, visit.sources).settings.written(visit.settings.values())
        names = [visit.settings.label(name) for name in changed if name in visit.view.layout.folded]
        said = [shell.undoable(f"To show the answer, this changed {listed(names)}.")] if names else []
        return Outcome(work, said, is_step=True, scroll_to=FEEDBACK)


class Upload(OnDesk):
    do: Literal["upload"]
    file: str

    def on(self, visit: Visit) -> Outcome:
        return Outcome(visit.work, is_step=True, slow=edits.upload(visit, self.file))


class Save(OnDesk):
    do: Literal["save"]

    def on(self, visit: Visit) -> Outcome:
        return Outcome(visit.work, downloads.left_out_of_scenario(visit), saved=downloads.scenario(visit))


class DownloadTable(Action):
    do: Literal["download_table"]
    name: str | None = None  # by default, the view's first

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(visit.work, download=partial(downloads.table, self.name))


class DownloadFigure(Action):
    do: Literal["download_figure"]
    name: str
    format: Literal["svg", "png"]
    truth: bool = True

    def outcome(self, visit: Visit) -> Outcome:
        return Outcome(
            visit.work, download=partial(downloads.figure, visit.view.name, self.name, self.format, self.truth)
        )


AnyAction = Annotated[
    Ping | Dismiss | Start | Refresh | Open | Go | GoToStep | Leave | DropBookmark | Back | Load | TooLarge | Projector
    | ClearAnswer | Set | Draft | Slide | NewSeed | Pin | Reset | Restore | Answer | Upload | Save | DownloadTable
    | DownloadFigure | Press | Summarise | Retry,
    Field(discriminator="do"),
]  # fmt: skip


def _resumed(visit: Visit) -> Outcome:
    """The changes to a step that has gone must not land on another."""
    place = visit.desk.place
    if visit.lesson and Place.in_lesson(place.lesson, visit.lesson, visit.step).key != place.key:
        return Outcome(moves.go_to_step(visit, place.lesson, visit.step), [STEP_GONE])
    return Outcome(visit.work)


def _in_words(faults: Sequence[Fault]) -> list[str]:
    """A link's faults go by the keys that stand in it."""
    return [fault.worded() for fault in faults]


def _replaced(before: Work, after: Work) -> Desk | None:
    """The desk that had to make way, if there was work on it."""
    desk = before.desks.get(after.at)
    has_work = desk and (desk.settings or desk.pin is not None or desk.drafts or desk.upload)
    return desk if desk and has_work and desk.edition != after.desk.edition else None
