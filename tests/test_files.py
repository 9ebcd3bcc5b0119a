import errno
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from collinearity_lab import InputError
from collinearity_lab.files import decode, write_whole
from collinearity_lab.scenarios.library import BUILTIN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Cf", "Cn"])))
@example("a new origin for x₂ pushes raw κ past 1,000")
def test_unicode_is_never_taken_for_something_else(encoding, text):
    assert decode(f"y,{text}\n".encode(encoding)).text == f"y,{text}\n"


@given(st.lists(st.sampled_from(["größe", "été", "€ 5", "°C", "Zoë", "“so”", "año", "x"]), min_size=1))
def test_windows_1252_is_read(words):
    assert decode(",".join(words).encode("cp1252")).text == ",".join(words)


def test_every_built_in_file_is_read_as_written():
    for path in BUILTIN.glob("*/*.toml"):
        assert decode(path.read_bytes()).text == path.read_bytes().decode()


def test_an_output_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    def disk_fills_up(path, text, encoding):
        path.write_bytes(text[:2].encode())
        raise OSError(errno.ENOSPC, "No space left on device")

    (sheet := tmp_path / "sheet.html").write_text("last week")
    sheet.chmod(0o640)
    (link := tmp_path / "link.html").symlink_to(sheet)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", disk_fills_up)
        with pytest.raises(InputError, match="No space left"):
            write_whole(sheet, "this week")
    assert (sheet.read_text(), set(tmp_path.iterdir())) == ("last week", {sheet, link})
    write_whole(link, "this week")
    assert (sheet.read_text(), sheet.stat().st_mode & 0o777) == ("this week", 0o640)
