import os
import re

import pytest

from collinearity_lab import InputError
from collinearity_lab.scenarios import library, reader
from collinearity_lab.scenarios.library import BUILTIN
from collinearity_lab.scenarios.shelf import Shelf

GOOD = 'title = "Größe"\nview = "sampling"\n[settings]\nrho = 0.5\n'


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode(),
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace("title", "Title").replace("sampling", "Sampling").replace("rho", "RHO").encode(),
        GOOD.replace("0.5", '"0,5"').encode(),
    ],
)
def test_files_as_notepad_saves_them(content):
    scenario = reader.read("a.toml", content)
    assert (scenario.title, scenario.view.name, scenario.settings) == ("Größe", "sampling", {"rho": 0.5})


def test_every_fault_is_reported_at_once(command, tmp_path):
    (path := tmp_path / "bad.toml").write_text(
        'titel = "x"\nview = "sampling"\nlocked = ["sigm"]\n[settings]\nrho = 5\nreffits = 50\nn = true\n'
        '[question]\nprompt = "?"\n[[question.answer]]\ntext = "a"\ncorrect = "yes"\n'
    )
    status, _, errors = command("scenarios", "check", path)
    assert status == 2
    for fault in (
        "titel = 'x': no such key here; did you mean 'title'?",
        "title is missing",
        "locked = 'sigm': no such setting; did you mean 'sigma'?",
        "settings.rho = 5: must be a number from −1 to 1",
        "settings.reffits = 50: no such setting; did you mean 'refits'?",
        "settings.n = True: must be a whole number",
        "question.answer: 1 given",
        "question.answer[1].feedback is missing",
        "question.answer[1].correct = 'yes': must be true or false",
    ):
        assert f"{path}: {fault}" in errors


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("version = 2\n" + GOOD, "reads version 1"),
        (GOOD + "#" * 1_000_000, "over 1 MB"),
        ("title = “x”", "not valid TOML.*line 1"),
        (GOOD + "sigma = 0,9", "line 5.* in 'sigma = 0,9'; .*write numbers as -0.9"),
        (GOOD + 'locked = ["rho"]', "move it above"),
        ("n = 9\n" + GOOD, r"settings go under the heading \[settings\]"),
        ('text = "\\beta"\n' + GOOD, "backslash"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ('title = "x"\nview = "sweeep"', "did you mean 'sweep'"),
        ('title = "x"\nview = "sweep"\nsettings = 3', "must be a table"),
        ('title = "x"\n[[step]]\ntitle = "a"\nview = "sweep"\nsettings = {n = 2}', r"step\[1\].settings.n = 2"),
        ('title = "x"\n[step]\ntitle = "a"', "double brackets"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_fault(content, cause):
    with pytest.raises(InputError, match=cause):
        reader.read("a.toml", content.encode())


def test_check_finds_a_column_that_the_dataset_lacks(command, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        'title = "x"\n[[step]]\ntitle = "a"\nview = "data"\nsettings = {response = "gdp"}'
    )
    status, _, errors = command("scenarios", "check", path)
    assert status == 2
    assert re.search(r"step\[1\].settings: .*did you mean 'gnp'\?\n", errors)


def test_one_broken_file_does_not_stop_the_rest_and_edits_show(tmp_path):
    (tmp_path / "Mine.toml.txt").write_text(GOOD, encoding="utf-8")
    (tmp_path / "broken.toml").write_text("=")
    offered = library.load(tmp_path)
    assert (offered.scenario("mine").settings, list(offered.broken)) == ({"rho": 0.5}, ["broken.toml"])
    (tmp_path / "Mine.toml.txt").write_text(GOOD.replace("0.5", "0.7"), encoding="utf-8")
    assert library.load(tmp_path).scenario("mine").settings == {"rho": 0.7}


def test_check_finds_a_link_to_no_part_of_the_page_and_the_file_still_opens(command, tmp_path):
    (path := tmp_path / "links.toml").write_text(
        'title = "Links"\nview = "sampling"\ntext = "See [this](#clod), [that](#cloud), [n](#n) and [Pin](#pin)."'
    )
    status, _, errors = command("scenarios", "check", path)
    assert (status, errors.count("no such part")) == (2, 1)
    assert "text: link = '#clod': no such part of the view sampling; did you mean '#cloud'?" in errors
    assert command("run", path)[0] == 0


def test_no_built_in_file_has_a_dead_link(command):
    assert command("scenarios", "check", *BUILTIN.glob("*/*.toml"))[::2] == (0, "")


def test_a_file_that_stays_cut_short_is_used_in_the_end(tmp_path):
    (path := tmp_path / "mine.toml").write_text('title = "Mine"\nview = "exact"\ntext = "Soon gone"')
    shelf = Shelf(tmp_path)
    assert shelf.library().scenario("mine").text == "Soon gone"
    path.write_text('title = "Mine"\nview = "exact"\n')
    assert shelf.library().scenario("mine").text == "Soon gone"
    os.utime(path, (0, 0))
    assert shelf.library().scenario("mine").text == ""
