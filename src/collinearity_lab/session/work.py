"""All of a student's work, as one value that never changes in place.

It holds only names and text, so it outlives any server, and any edit to a teacher's files.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from collinearity_lab.scenarios.format import Lesson
from collinearity_lab.views import HOME

OWN_FILE = "(file)"
"""A scenario or lesson that the student loaded goes by this name, followed by the id of its file."""


@dataclass(frozen=True)
class Place:
    view: str = HOME
    scenario: str = ""
    lesson: str = ""
    step: int = 0  # of the lesson, from 1
    step_name: str = ""  # by which it is found again when the teacher has moved it

    @staticmethod
    def in_lesson(name: str, lesson: Lesson, step: int) -> "Place":
        step = min(max(step, 1), len(lesson.steps))
        return Place(lesson.steps[step - 1].view.name, lesson=name, step=step, step_name=_step_names(lesson)[step - 1])

    def step_in(self, lesson: Lesson) -> int:
        """As the lesson is now."""
        names = _step_names(lesson)
        return names.index(self.step_name) + 1 if self.step_name in names else min(max(self.step, 1), len(names))

    @property
    def source(self) -> str:
        return self.lesson or self.scenario

    @property
    def file_id(self) -> str | None:
        return self.source.removeprefix(OWN_FILE) if self.source.startswith(OWN_FILE) else None

    @property
    def lasting_source(self) -> str:
        """Stays the same when an edited file is loaded again."""
        return self.source if self.file_id is None else OWN_FILE

    @property
    def key(self) -> str:
        """Each view has a desk, and so has each step of a lesson. A lesson thus leaves the student's own work alone."""
        return f"{self.lasting_source}/{self.step_name}" if self.lesson else self.view


def _step_names(lesson: Lesson) -> list[str]:
    """Steps may share a title."""
    titles = [step.title for step in lesson.steps]
    return [f"{title}/{titles[: index + 1].count(title)}" for index, title in enumerate(titles)]


@dataclass(frozen=True)
class Desk:
    """A view or a lesson step, as the student left it."""

    place: Place = Place()
    settings: Mapping[str, str] = field(default_factory=dict)  # those that differ from the scenario's, or the defaults
    pin: Mapping[str, str] | None = None
    drafts: Mapping[str, str] = field(default_factory=dict)  # typed, but not applied
    set_aside: Mapping[str, str] = field(default_factory=dict)  # such as the columns chosen in another dataset
    upload: str = ""  # the id of a file
    edition: int = 0  # goes up when the desk is replaced as a whole, which is what Back undoes


@dataclass(frozen=True)
class Work:
    at: str = HOME  # the key of the desk on screen
    desks: Mapping[str, Desk] = field(default_factory=lambda: {HOME: Desk()})
    answers: Mapping[str, int] = field(default_factory=dict)  # by the question's id, counted from 1
    shared: Mapping[str, str] = field(default_factory=dict)  # the shared settings, as the student last had them
    bookmark: Place | None = None  # in a lesson that is under way
    own_file: str = ""  # the name of the scenario or lesson that was loaded last
    summary_at: str = ""  # the desk in whose place its lesson's summary is on screen
    projector: bool = False
    embedded: str | None = None  # in a course page: the link that it embeds

    @property
    def desk(self) -> Desk:
        return self.desks[self.at]

    def edit(self, desk: Desk) -> "Work":
        return replace(self, desks={**self.desks, desk.place.key: desk})

    def show(self, desk: Desk) -> "Work":
        bookmark = desk.place if desk.place.lesson else self.bookmark
        return replace(self.edit(desk), at=desk.place.key, bookmark=bookmark, summary_at="")

    def show_anew(self, desk: Desk) -> "Work":
        """In place of whatever was on that desk."""
        earlier = self.desks.get(desk.place.key, desk)
        is_the_same = replace(desk, edition=earlier.edition) == earlier
        return self.show(earlier if is_the_same else replace(desk, edition=earlier.edition + 1))

    def file_ids(self) -> set[str]:
        of_desks = (name for desk in self.desks.values() for name in (desk.upload, desk.place.file_id))
        return set(filter(None, [self.own_file.removeprefix(OWN_FILE), *of_desks]))
