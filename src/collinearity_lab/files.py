"""Users' files, as bytes and as text."""

import unicodedata
from pathlib import Path

from collinearity_lab.errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`: enough for the caller to refuse the file without loading it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def decode(name: str, content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, the library mistakes short Western files for others.
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name}: not text in UTF-8, UTF-16 or Windows-1252")
    return unicodedata.normalize("NFC", str(match))  # é is one letter, however the system stored it
