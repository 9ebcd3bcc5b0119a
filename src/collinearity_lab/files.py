"""Users' files, as bytes and as text."""

import math
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from collinearity_lab.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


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


def decode(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Ranked by us: the library's own ranking mistakes short UTF-8 with symbols such as x₂ for Windows-1252.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return unicodedata.normalize("NFC", str(match))  # é is one letter, however the system stored it
