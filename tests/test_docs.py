"""The manual's examples run, and its reference is complete."""

import re
import shlex

import pytest

from collinearity_lab import run
from collinearity_lab.scenarios import reader
from collinearity_lab.views import all_views
from tests.support.servers import ROOT

PAGES = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def examples(language):
    return [block for page in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", page, re.S)]


@pytest.fixture
def teacher_s_folder(tmp_path, monkeypatch):
    """Each TOML example starts with a comment that gives its path."""
    monkeypatch.chdir(tmp_path)
    for example in examples("toml"):
        path = tmp_path / example.splitlines()[0].removeprefix("# ")
        path.parent.mkdir(exist_ok=True)
        path.write_text(example, encoding="utf-8")
    (tmp_path / "penguins.csv").write_bytes((ROOT / "src/collinearity_lab/tables/builtin/penguins.csv").read_bytes())


@pytest.mark.parametrize("example", examples("toml"), ids=lambda text: text.splitlines()[0])
def test_example_files_load_and_compute(example):
    item = reader.read("example.toml", example.encode())
    assert all(run(step.view.name, **step.settings).sentence for step in getattr(item, "steps", [item]))


@pytest.mark.usefixtures("teacher_s_folder")
def test_example_commands_succeed(command):
    lines = [line for block in examples("sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if re.match(r"collinearity-lab (?!serve)", line)]
    assert len(commands) > 5
    for arguments in commands:
        assert command(*arguments)[::2] == (0, ""), arguments


def test_shell_examples_can_be_pasted_into_zsh():
    """At its prompt, zsh takes a comment for arguments, and a bare ? or [ for a pattern that must match a file."""
    lines = [line for block in examples("sh") for line in block.splitlines()]
    assert lines
    assert [line for line in lines if re.search(r"(^|\s)#|[?\[]", re.sub(r"'.*?'|\".*?\"", "", line))] == []


def test_powershell_examples_need_no_change_of_execution_policy():
    assert examples("powershell")
    assert [block for block in examples("powershell") if re.search(r"activate|\.ps1", block, re.I)] == []


@pytest.mark.usefixtures("teacher_s_folder")
@pytest.mark.parametrize("example", examples("python"), ids=lambda text: text.splitlines()[0])
def test_python_examples_run(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_the_reference_names_every_setting_and_readout(view):
    result = run(view.name)
    names = [*result.settings, *result.readouts, *result.tables, *result.figures]
    assert [name for name in names if f"`{name}`" not in PAGES["reference.md"]] == []


def test_links_between_pages_lead_somewhere():
    targets = re.findall(r"\]\((?:docs/|\.\./)?([\w.]+\.md)", "".join(PAGES.values()))
    assert targets
    assert set(targets) <= PAGES.keys()
