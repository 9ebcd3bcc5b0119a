"""Users' files, as bytes and as text."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from collinearity_lab.errors import Fault, InputError, Way

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]  # no detector can tell the other code pages from these
_CODE_PAGES = {"cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish"}


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`: enough for the caller to refuse the file without loading it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def write_whole(path: Path, text: str) -> None:
    """Or not at all: after a full disk or Ctrl+C, the file is as it was."""
    try:
        if path.exists() and not path.is_file():  # such as a pipe, which cannot be replaced
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        with TemporaryDirectory(prefix=".writing-", dir=target.parent) as beside:
            (draft := Path(beside, target.name)).write_text(text, encoding="utf-8")
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except FileNotFoundError:
        raise InputError(Fault(f"cannot be written: the folder {path.parent} does not exist", str(path))) from None
    except OSError as error:
        raise InputError(Fault(f"cannot be written: {error.strerror}", str(path))) from None


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode(content: bytes, encoding: str = "") -> Decoded:
    import chardet

    found = encoding or chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    if not found:
        raise InputError("not text in UTF-8, UTF-16 or Windows-1252")
    try:
        return Decoded(content.decode(found).removeprefix("\ufeff"), found)
    except UnicodeError:
        ways = tuple(Way(f"It is {script}", "encoding", name) for name, script in _CODE_PAGES.items())
        raise InputError(
            Fault(f"not text in {found}, so its alphabet must be named", remedy="encoding", ways=ways)
        ) from None
