import re
import subprocess
import sys

import pytest

from collinearity_lab import simulate
from collinearity_lab.notation.numbers import number, plain
from collinearity_lab.views import all_views


@pytest.mark.parametrize("view", all_views())
def test_every_view_prints_text_json_and_csv(command, as_json, view):
    document = as_json("run", view)
    assert document["view"] == view
    assert all(f"[{key}]" in command("run", view)[1] for key in document["readouts"])
    assert command("run", view, "--csv")[1].count("\n") == len(next(iter(document["tables"].values()))) + 1


def test_the_command_and_python_agree(as_json):
    document = as_json("run", "severe", "--set", "n=50", "--set", "solver=svd")
    assert document["readouts"]["beta1"] == simulate(rho=0.99, n=50, solver="svd").coefficients[0, 1]


def test_json_spells_infinite_and_unidentifiable_values(as_json):
    readouts = as_json("run", "sampling", "--set", "rho=-1")["readouts"]
    assert [readouts[key] for key in ("kappa", "vif", "beta1", "sd_sum")] == ["inf", "inf", None, None]
    assert readouts["sd_difference"] == pytest.approx(0.139, rel=0.15)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run sampling --set rho=2", "rho = '2': must be a number from −1 to 1"),
        ("run sampling --set rho", "must have the form NAME=VALUE"),
        ("run smpling", "did you mean 'sampling'?"),
        ("run quick-tour", "is a lesson"),
        ("run data --set response=gdp", "did you mean 'gnp'?"),
        ("diagnose nowhere.csv --response y", "nowhere.csv: cannot be read"),
        ("diagnose nowhere.csv --response y --degree 0", "degree = '0'"),
        ("serve --port 99999", "from 0 to 65535"),
        ("serve --scenarios nowhere", "nowhere: no such folder"),
        ("scenarios check nowhere.toml", "cannot be read"),
        ("worksheet quick-tour -o lesson.toml", "must end in .html"),
        ("worksheet quick-tour -o a.html --base-url javascript:x", "must be an address"),
    ],
)
def test_bad_input_gives_a_message_and_status_2(command, arguments, message):
    status, output, errors = command(*arguments.split())
    assert (status, output) == (2, "")
    assert message in errors


def test_run_does_not_import_panel_or_bokeh():
    script = (
        "import sys; from collinearity_lab.hosts.cli import main;"
        f"[main(['run', name]) for name in {[*all_views(), 'severe']}];"
        "sys.exit(bool({'panel', 'bokeh', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_worksheet_stands_alone_and_only_its_key_has_answers(command, as_json, tmp_path):
    pages = []
    for options in ((), ("--answers",)):
        command(
            "worksheet", "full-class", "-o", path := tmp_path / "w.html", "--base-url", "http://lab.test:81", *options
        )
        pages.append(path.read_text(encoding="utf-8"))
    sheet, key = pages
    assert set(re.findall(r'href="([^"]*)"', sheet)) == {
        f"http://lab.test:81/?lesson=full-class&amp;step={step}" for step in range(1, 11)
    }
    assert not re.search(r"<script|<link|src=|url\(", sheet + key)
    computed = as_json("run", "sampling", "--set", "rho=0.99", "--set", "seed=5")["sentence"]
    for answer in (computed, "Seed 5 is chosen", "nothing went wrong"):
        assert answer in key
        assert answer not in sheet
    assert "Correct digits" not in key


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.44625, "0.446"),
        (-10.256, "−10.26"),
        (0.99996, "1.000"),
        (1234.4, "1,234"),
        (4.5e7, "4.50×10⁷"),
        (-2e-11, "−2.00×10⁻¹¹"),
        (-0.0, "0"),
        (120, "120"),
    ],
)
def test_numbers_read_well(value, text):
    assert number(value) == text


def test_a_setting_next_to_1_never_reads_as_1():
    assert [plain(value) for value in (0.999, 1 - 1e-15, -1 + 1e-9, 1)] == ["0.999", "1−1e−15", "−1+1e−9", "1"]
