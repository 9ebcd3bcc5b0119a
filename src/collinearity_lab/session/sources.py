"""What the names in a student's work stand for: the scenarios on offer, and the student's own files."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass, field
from weakref import WeakValueDictionary, finalize

from collinearity_lab.errors import Fault, InputError
from collinearity_lab.files import File
from collinearity_lab.memory import BUDGET
from collinearity_lab.progress import Progress
from collinearity_lab.scenarios import reader
from collinearity_lab.scenarios.format import Lesson, Scenario
from collinearity_lab.scenarios.library import Library
from collinearity_lab.session.work import OWN_FILE, Place
from collinearity_lab.tables import MAX_BYTES

FILE_DID_NOT_TRAVEL = (
    "This link was made with a scenario or lesson file that is not in this browser. Only its settings are shown: "
    "for its text and questions, load the file under Share."
)
NO_ROOM = "the server has no room for another file just now. It is still in your browser: try again in a while"


class FileAwaited(Exception):
    """The browser must first send this file, or say that it has none."""

    def __init__(self, file_id: str) -> None:
        self.file_id = file_id


class ReadingAwaited(Exception):
    """This scenario or lesson file must first be read, which can take long."""

    def __init__(self, file: File) -> None:
        self.file = file


def read_guide(file: File, progress: Progress) -> Scenario | Lesson:
    return reader.read(file.name, file.content)


# A class that opens one file needs room for only one copy.
_IN_USE: WeakValueDictionary[tuple[str, bytes], File] = WeakValueDictionary()


@dataclass(eq=False)
class _Arriving:
    """Its size is reserved in the budget until it is dropped."""

    size: int
    content: bytearray = field(default_factory=bytearray)


@dataclass
class Files:
    """The browser keeps the files. These are copies, which arrive in pieces when they are asked for."""

    _whole: dict[str, File | None] = field(default_factory=dict)
    _arriving: dict[str, _Arriving] = field(default_factory=dict)
    guides: dict[File, Scenario | Lesson | InputError] = field(default_factory=dict)

    def get(self, file_id: str) -> File | None:
        """None if the browser has no such file."""
        if file_id and file_id not in self._whole:
            raise FileAwaited(file_id)
        return self._whole.get(file_id)

    def received(self, file_id: str) -> int:
        return len(self._arriving[file_id].content) if file_id in self._arriving else 0

    def add_piece(self, file_id: str, name: str, size: int, piece: bytes) -> None:
        """Raises InputError if the server has no room for the file."""
        if not 0 <= size <= MAX_BYTES:
            self.give_up(file_id)
            return
        if file_id not in self._arriving:
            if not BUDGET.reserve(size):
                self.give_up(file_id)
                raise InputError(Fault(NO_ROOM, name))
            self._arriving[file_id] = arriving = _Arriving(size)
            finalize(arriving, BUDGET.release, size)
        arriving = self._arriving[file_id]
        arriving.content += piece
        if len(arriving.content) == arriving.size:
            self._whole[file_id] = _shared(File(name, bytes(arriving.content)), self._arriving.pop(file_id))
        elif len(arriving.content) > arriving.size or not piece:
            self.give_up(file_id)

    def give_up(self, file_id: str) -> None:
        self._arriving.pop(file_id, None)
        self._whole[file_id] = None

    def keep_only(self, file_ids: Collection[str]) -> None:
        self._arriving.clear()
        self._whole = {file_id: file for file_id, file in self._whole.items() if file_id in file_ids}
        self.guides = {file: guide for file, guide in self.guides.items() if file in self._whole.values()}


def _shared(file: File, arrived: _Arriving) -> File:
    """The room that was reserved for a new file stays so for as long as anyone holds the file."""
    kept = _IN_USE.setdefault((file.name, hashlib.sha256(file.content).digest()), file)
    if kept is file:
        finalize(file, [arrived].clear)
    arrived.content.clear()
    return kept


@dataclass
class NoFiles(Files):
    """Before the browser has connected."""

    was_asked: bool = False

    def get(self, file_id: str) -> None:
        if file_id:
            self.was_asked = True


@dataclass(frozen=True)
class Sources:
    library: Library
    files: Files = field(default_factory=Files)

    def own(self, name: str) -> Scenario | Lesson:
        file = self.files.get(name.removeprefix(OWN_FILE))
        if file is None:
            raise InputError(FILE_DID_NOT_TRAVEL)
        if (guide := self.files.guides.get(file)) is None:
            raise ReadingAwaited(file)
        if isinstance(guide, InputError):
            raise InputError(*guide.faults)
        return guide

    def guide(self, place: Place) -> Scenario | Lesson | None:
        """The scenario or lesson that a place is in. Raises InputError if there is none of that name."""
        if place.file_id is not None:
            return self.own(place.source)
        if place.lesson:
            return self.library.lesson(place.lesson)
        return self.library.scenario(place.scenario) if place.scenario else None
