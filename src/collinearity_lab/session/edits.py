"""Changes to the desk on screen."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.scenarios.format import Prediction
from collinearity_lab.session.moves import without_locked
from collinearity_lab.session.results import Slow
from collinearity_lab.session.visit import Visit
from collinearity_lab.session.work import Desk, Place, Work
from collinearity_lab.settings import Settings
from collinearity_lab.settings.changes import by_hand


def change(visit: Visit, values: Mapping[str, Any]) -> Desk:
    """`values` are valid. Raises InputError if one of them is locked."""
    desk, layout = visit.desk, visit.view.layout
    faults: list[Fault] = []
    without_locked(visit, visit.settings.implied_by(values) | dict(values), faults)
    if faults:
        raise InputError(*faults)
    settings, set_aside = by_hand(visit.settings, values, desk.set_aside)
    pin = desk.pin
    if layout.pins_on and settings != visit.settings:
        pin = visit.settings.written() if layout.pins_on in values else None
    drafts = {name: text for name, text in desk.drafts.items() if name not in values}
    return replace(desk, settings=settings.written(visit.start), pin=pin, drafts=drafts, set_aside=set_aside)


def draft(visit: Visit, name: str, text: str) -> Desk:
    """Keeps what was typed in a field, whether or not it makes sense yet."""
    control = visit.settings.controls().get(name)
    if control is None or control.widget not in ("text", "lines"):
        return visit.desk
    drafts = {**visit.desk.drafts, name: text}
    if text == control.write(getattr(visit.settings, name)):
        del drafts[name]
    return replace(visit.desk, drafts=drafts)


def answer(visit: Visit, question_id: str, choice: int) -> Work:
    """Only a question on this desk takes an answer. A prediction takes just one, and then shows its case."""
    key, asked = next(((key, asked) for key, asked in visit.questions.items() if asked.id == question_id), ("", None))
    if asked is None or not 1 <= choice <= len(asked.question.answers):
        return visit.work
    if visit.choice(asked) and not key.startswith("check"):
        return visit.work
    work = replace(visit.work, answers={**visit.work.answers, question_id: choice})
    if not isinstance(asked.question, Prediction):
        return work
    without_scenario = visit.at(replace(visit.desk, place=Place(visit.view.name), settings=visit.settings.written()))
    return work.show_anew(change(without_scenario, asked.question.then))


def upload(visit: Visit, file_id: str) -> Slow:
    """Its task raises InputError for a file that holds no table. The table before it then stays."""
    adopt, file = visit.view.pipeline.adopt, visit.sources.files.get(file_id)
    if adopt is None or file is None:
        raise InputError("The file could not be read. Choose it again.")
    earlier = visit.sources.files.get(visit.desk.upload)
    offered = visit.at(replace(change(visit, {"upload": file}), upload=file_id))

    def take(adopted: Settings) -> Work:
        desk = replace(offered.desk, settings=adopted.written(visit.start), pin=None)
        return visit.work.show_anew(desk) if earlier else visit.work.edit(desk)

    return Slow(partial(adopt, offered.settings, earlier), offered.settings.cost(), take)
