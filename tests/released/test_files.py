"""Files of version 1 open whole. Release 0.1 wrote those named saved-…, and its docs showed the others."""

import tomllib
from pathlib import Path

import pytest

from collinearity_lab.scenarios import library

FILES = sorted(Path(__file__).with_name("files").glob("*.toml"))


def assert_holds(opened, written):
    """Every value in the file is in what was opened."""
    if isinstance(written, dict):
        for key, value in written.items():
            field = {"step": "steps", "answer": "answers"}.get(key, key)
            assert_holds(opened[key] if isinstance(opened, dict) else getattr(opened, field), value)
    elif isinstance(written, list):
        for opened_item, written_item in zip(opened, written, strict=True):
            assert_holds(opened_item, written_item)
    else:
        assert getattr(opened, "name", opened) == written  # a view is written by its name


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_released_file_opens_whole_and_passes_the_check(path, command):
    assert_holds(library.read_file(path), tomllib.loads(path.read_text(encoding="utf-8")))
    assert command("scenarios", "check", path)[0] == 0
