"""What the names in a student's work stand for: the scenarios on offer, and the student's own files."""

from collections.abc import Collection
from dataclasses import dataclass, field

from collinearity_lab.errors import InputError
from collinearity_lab.files import File
from collinearity_lab.scenarios import reader
from collinearity_lab.scenarios.format import Lesson, Scenario
from collinearity_lab.scenarios.library import Library
from collinearity_lab.session.work import OWN_FILE, Place
from collinearity_lab.tables import MAX_BYTES

FILE_DID_NOT_TRAVEL = (
    "This link was made with a scenario or lesson file that is not in this browser. Only its settings are shown: "
    "for its text and questions, load the file under Share."
)


class FileAwaited(Exception):
    """The browser must first send this file, or say that it has none."""

    def __init__(self, file_id: str) -> None:
        self.file_id = file_id


@dataclass
class Files:
    """The browser keeps the files. These are copies, which arrive in pieces when they are asked for."""

    _whole: dict[str, File | None] = field(default_factory=dict)
    _pieces: dict[str, bytearray] = field(default_factory=dict)

    def get(self, file_id: str) -> File | None:
        """None if the browser has no such file."""
        if file_id and file_id not in self._whole:
            raise FileAwaited(file_id)
        return self._whole.get(file_id)

    def received(self, file_id: str) -> int:
        return len(self._pieces.get(file_id, b""))

    def add_piece(self, file_id: str, name: str, size: int, piece: bytes) -> None:
        content = self._pieces.setdefault(file_id, bytearray())
        content += piece
        if size > MAX_BYTES or not (piece or len(content) == size):
            self.give_up(file_id)
        elif len(content) >= size:
            self._whole[file_id] = File(name, bytes(self._pieces.pop(file_id)))

    def give_up(self, file_id: str) -> None:
        self._pieces.pop(file_id, None)
        self._whole[file_id] = None

    def keep_only(self, file_ids: Collection[str]) -> None:
        self._pieces.clear()
        self._whole = {file_id: file for file_id, file in self._whole.items() if file_id in file_ids}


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
        return reader.read(file.name, file.content)

    def guide(self, place: Place) -> Scenario | Lesson | None:
        """The scenario or lesson that a place is in. Raises InputError if there is none of that name."""
        if place.file_id is not None:
            return self.own(place.source)
        if place.lesson:
            return self.library.lesson(place.lesson)
        return self.library.scenario(place.scenario) if place.scenario else None
