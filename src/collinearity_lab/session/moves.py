"""From one place in the lab to another. None of these forgets what a student typed or uploaded."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.scenarios.format import Lesson
from collinearity_lab.session import links
from collinearity_lab.session.links import Link
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import Desk, Place, Work
from collinearity_lab.settings.changes import set_aside_from
from collinearity_lab.settings.kinds import Lines
from collinearity_lab.settings.shared import SHARED
from collinearity_lab.views import View


def follow(visit: Visit, link: Link) -> Work:
    """To exactly what a link describes. Adds to the link's faults."""
    arrived = _arrive(visit, link)
    work = visit.work.show_anew(_inherit(arrived, _as_left(visit, link.place)))
    return replace(work, answers=_answers(arrived, link) | dict(work.answers))


def follow_button(visit: Visit, link: Link) -> Work:
    """As `follow`, but a button in the page keeps the pin to compare with, and does not end a lesson."""
    arrived, earlier = _arrive(visit, link), _as_left(visit, link.place)
    desk = arrived.desk
    if not link.place.source and visit.is_guided and visit.view == arrived.view:
        changes = arrived.settings.written(visit.start)
        if changes.keys().isdisjoint(visit.locked):
            desk, earlier = replace(desk, place=visit.desk.place, settings=changes), visit
    if desk.pin is None and arrived.view.layout.pinnable:
        desk = replace(desk, pin=earlier.desk.pin)
    return visit.work.show_anew(_inherit(visit.at(desk), earlier, keep_text_in_use=not link.place.source))


def _arrive(visit: Visit, link: Link) -> Visit:
    start = visit.at(Desk(link.place, upload=link.upload or _as_left(visit, link.place).desk.upload))
    values, faults = start.view.settings.read(link.settings)
    link.faults += faults
    settings = start.settings.replace(**without_locked(start, values, link.faults))
    pin = start.scenario.pin if start.scenario and link.pin is None else link.pin
    if pin is not None:
        values, faults = start.view.settings.read(pin)
        link.faults += [fault.within("pin") for fault in faults]
        pin = start.view.settings(**values).written()
    return visit.at(replace(start.desk, settings=settings.written(start.start), pin=pin))


def without_locked(visit: Visit, values: Mapping[str, Any], faults: list[Fault]) -> dict[str, Any]:
    allowed = {}
    for name, value in values.items():
        if name not in visit.locked:
            allowed[name] = value
        elif value != getattr(visit.settings, name):
            faults.append(Fault.of_value(name, value, "this scenario locks it"))
    return allowed


def _answers(visit: Visit, link: Link) -> dict[str, int]:
    chosen = {
        asked.id: links.numbered(key, link.answers[key], len(asked.question.answers), link.faults)
        for key, asked in visit.questions.items()
        if key in link.answers
    }
    return {question: choice for question, choice in chosen.items() if choice}


def _as_left(visit: Visit, place: Place) -> Visit:
    """A desk that is new starts with the file that the student uploaded in that view."""
    own = visit.work.desks.get(place.view, Desk())
    return visit.at(visit.work.desks.get(place.key, Desk(place, upload=own.upload)))


def _typed_settings(visit: Visit) -> list[str]:
    return [name for name, control in visit.settings.controls().items() if isinstance(control, Lines)]


def _inherit(new: Visit, old: Visit, keep_text_in_use: bool = False) -> Desk:
    """The new desk, with all that was typed, uploaded or chosen on the old one and that is not in its way."""
    if new.view != old.view:  # the teacher has changed this step
        return new.desk
    kept = [name for name in _typed_settings(new) if keep_text_in_use or name in new.settings.unused()]
    settings = new.settings.replace(**{name: getattr(old.settings, name) for name in kept})
    return replace(
        new.desk,
        settings=settings.written(new.start),
        drafts={**{name: text for name, text in old.desk.drafts.items() if name in kept}, **new.desk.drafts},
        set_aside={**new.desk.set_aside, **set_aside_from(old.settings, old.desk.set_aside)},
        upload=new.desk.upload or old.desk.upload,
    )


def with_shared(visit: Visit) -> Work:
    """Notes the shared settings on screen, for the other views. Those of a lesson step are not the student's own."""
    if visit.desk.place.lesson:
        return visit.work
    controls = visit.settings.controls()
    present = {name: controls[name].write(value) for name, value in visit.settings.values().items() if name in SHARED}
    return replace(visit.work, shared={**visit.work.shared, **present})


def go(visit: Visit, view: View) -> Work:
    return visit.work if view == visit.view else _to_own_desk(visit, view)


def _to_own_desk(visit: Visit, view: View) -> Work:
    """As it was left, with the shared settings as they are now."""
    left = _as_left(visit, Place(view.name))
    carried = view.settings.read(
        {name: text for name, text in visit.work.shared.items() if name in view.settings.controls()}
    )
    settings = left.settings.replace(**carried.values)
    if settings == left.settings and not left.is_guided:
        return visit.work.show_anew(left.desk)
    return visit.work.show_anew(replace(left.desk, place=Place(view.name), settings=settings.written()))


def go_to_step(visit: Visit, name: str, step: int | None) -> Work:
    """With no step given: where the student left this lesson, or else its start."""
    lesson, bookmark = visit.sources.guide(Place(lesson=name)), visit.work.bookmark
    if not isinstance(lesson, Lesson):
        raise InputError(Fault.of_value("lesson", name, "no such lesson"))
    place = Place.in_lesson(
        name, lesson, step or (bookmark.step_in(lesson) if bookmark and bookmark.lesson == name else 1)
    )
    left = visit.work.desks.get(place.key)
    if left and (left.place.lesson, left.place.view) == (name, place.view):
        return visit.work.show(replace(left, place=place))
    return follow(visit, Link(place))


def leave(visit: Visit) -> Work:
    """Out of a lesson to the student's own desk, or out of a scenario with its settings."""
    if visit.desk.place.lesson:
        return _to_own_desk(visit, visit.view)
    return visit.work.show_anew(replace(visit.desk, place=Place(visit.view.name), settings=visit.settings.written()))


def catch_up(visit: Visit, desks: list[Desk]) -> Work:
    """Takes in what was typed or uploaded in other tabs, which this tab's next change would otherwise overwrite."""
    work = visit.work
    for theirs in desks if work.embedded is None else ():
        ours = work.desks.get(theirs.place.key)
        if ours is None:
            work = work.edit(theirs)
        elif ours != theirs:
            here = visit.at(ours)
            has_typed = ours.drafts or not ours.settings.keys().isdisjoint(_typed_settings(here))
            is_edited_there = (theirs.place, theirs.edition) == (ours.place, ours.edition)  # not replaced by a link
            takes_text = is_edited_there or not (has_typed or ours.place.source)
            work = work.edit(_inherit(here, visit.at(theirs), keep_text_in_use=takes_text))
    return work


def go_back(visit: Visit, at: str, desks: list[Desk]) -> Work:
    """To an entry of the history. It undoes what replaced a desk since, and keeps all other work."""
    work = visit.work
    for desk in desks:
        present = work.desks.get(desk.place.key)
        if present is None:
            work = work.edit(desk)
        elif present.edition != desk.edition:
            work = work.edit(_inherit(visit.at(desk), visit.at(present)))
    return work.show(work.desks.get(at, work.desk))
