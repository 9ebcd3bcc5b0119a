import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from collinearity_lab.files import decode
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
