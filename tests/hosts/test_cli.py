import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from collinearity_lab import InputError, diagnose, run, simulate
from collinearity_lab.errors import Fault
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
        ("run sampling --table refits", "--table needs --csv"),
        ("run sampling --no-truth", "--no-truth needs --figure"),
        ("run sampling --figure clod", "--figure = 'clod': no such figure; did you mean 'cloud'?"),
        ("run sampling --figure cloud -o a.png", "--output = 'a.png': must end in .svg"),
        ("run sampling --figure cloud --json", "not allowed with"),
        ("run sampling --csv --table datset", "--table = 'datset': no such table; did you mean 'dataset'?"),
        ("run sampling -o nowhere/a.txt", "a.txt: cannot be written"),
        ("run sampling --set self=1", "self = '1': no such setting"),
        ("run data --set upload=a.csv", "a.csv: cannot be read"),
        ("diagnose nowhere.csv --response y --degree 0", "--degree = '0'"),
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


def test_a_figure_is_written_as_svg_with_or_without_the_truth(command, tmp_path):
    result, path = run("remedies", rho=0.9), tmp_path / "figure.svg"
    layers = []
    for options, truth in (((), True), (("--no-truth",), False)):
        assert command("run", "remedies", "--set", "rho=0.9", "--figure", "crossover", "-o", path, *options)[0] == 0
        assert path.read_text(encoding="utf-8") == result.svg("crossover", truth=truth)
        layers.append({group.get("data-layer") for group in ElementTree.parse(path).iterfind(".//*[@data-layer]")})
    drawn, in_exam = layers
    chart = all_views()["remedies"].layout.charts["crossover"]
    assert in_exam == {name for name in drawn if not chart.layers[name].reveals_truth} != drawn
    assert command("run", "remedies", "--set", "rho=0.9", "--figure", "crossover")[1] == result.svg("crossover")


def test_a_table_is_chosen_by_name_and_only_a_file_has_a_byte_order_mark(command, tmp_path):
    arguments = ("run", "sampling", "--set", "n=7", "--csv", "--table", "dataset")
    _, printed, _ = command(*arguments)
    X, y = simulate(n=7).dataset(0)
    assert printed.startswith("x1,x2,y\n")
    assert np.array_equal(np.loadtxt(printed.splitlines()[1:], delimiter=","), np.column_stack([X[:, 1:], y]))
    assert command(*arguments, "-o", path := tmp_path / "rows.csv") == (0, "", "")
    assert path.read_text(encoding="utf-8") == "\ufeff" + printed


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_other_files_hold_just_what_would_be_printed(command, tmp_path, options):
    assert command("run", "exact", *options, "-o", path := tmp_path / "out.txt") == (0, "", "")
    assert path.read_text(encoding="utf-8") == command("run", "exact", *options)[1]


def test_each_host_words_its_own_option_names(command, tmp_path):
    (path := tmp_path / "t.csv").write_text("y;x\n1,234;2\n2,345;3\n3,111;5\n")
    assert command("diagnose", path, "--response", "y")[2].endswith("1,234 is about 1: --decimal=comma\n")
    assert command("diagnose", path, "--response", "y", "--decimal", "dot")[2].startswith("--decimal = 'dot'")
    with pytest.raises(InputError, match=r"1,234 is about 1234: decimal=point"):
        diagnose(path, "y")
    with pytest.raises(InputError, match=r"^decimal = 'dot'"):
        diagnose(path, "y", decimal="dot")


def test_for_run_the_remedy_is_a_setting(command, monkeypatch):
    def refuse(setup):  # no built-in table has a fault that a setting can settle
        raise InputError(Fault("can be read in two ways", remedy="decimal"))

    monkeypatch.setattr("collinearity_lab.api.result.computed", refuse)
    assert command("run", "data")[2] == "can be read in two ways (option: --set decimal=…)\n"


def test_a_setting_or_a_key_of_a_file_is_not_taken_for_an_option_of_the_same_name(command, tmp_path):
    assert command("run", "exact", "--set", "table=x")[2].startswith("table = 'x'")
    (path := tmp_path / "a.toml").write_text('title = "x"\nview = "sweep"\nanswers = 2')
    assert f"{path}: answers = 2" in command("worksheet", path, "-o", tmp_path / "a.html")[2]


def test_run_does_not_import_panel_or_bokeh():
    commands = [["run", name] for name in (*all_views(), "severe")] + [["run", "sampling", "--figure", "cloud"]]
    script = (
        "import sys; from collinearity_lab.hosts.cli import main;"
        f"assert not any(map(main, {commands}));"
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
    assert not re.search(r"<script|<link|src=|url\((?!data:)", sheet + key)
    computed = as_json("run", "sampling", "--set", "rho=0.99", "--set", "seed=5")["sentence"]
    for answer in (computed, "Seed 5 is chosen", "nothing went wrong"):
        assert answer in html.unescape(key)
        assert answer not in html.unescape(sheet)
    assert "Correct digits" not in re.sub(r"(?s)<svg.*?</svg>", "", key)  # a figure may have that title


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
