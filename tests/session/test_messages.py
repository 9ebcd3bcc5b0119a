"""What a session sends, and when."""

import json
import re

import pytest

from collinearity_lab.render import prose
from tests.session.browser import Tab
from tests.session.files import GUIDED, TABLE


def test_only_what_changed_is_sent():
    message = Tab().do("set", name="sigma", value="2")
    assert "histograms.beta1" in message["layers"]
    assert "design.rows" not in message["layers"]
    assert (list(message["controls"]), message["ranges"]) == (["sigma"], {})
    assert list(message["browser"]) == list(message["tab"]) == ["desk/sampling", "shared"]


def test_the_axes_hold_still_from_rho_0_to_099():
    tab = Tab("rho=0")
    assert not any(tab.do("set", name="rho", value=step / 100)["ranges"] for step in range(100))
    assert tab.do("set", name="rho", value=0.999)["ranges"].keys() == {"histograms", "cloud"}


def test_the_first_page_has_its_numbers_unless_they_are_slow_or_need_a_file():
    assert 'data-readout="vif"' in Tab("rho=0.5").first["layout"]["html"]
    for link in ("n=3000", "view=data&dataset=upload&file=abc", "scenario=(file)abc"):
        assert "data-readout" not in Tab(link).first["layout"]["html"]


def test_a_question_hides_results_feedback_and_downloads_until_it_is_answered(tmp_path):
    (tmp_path / "guided.toml").write_text(GUIDED)
    tab = Tab("scenario=guided", tmp_path)
    assert "veiled" in tab.received[-1]["modes"]
    assert tab.slots["readouts"] == tab.slots["sentence"] == ""
    assert not any(tab.received[-1]["layers"].values())
    assert not tab.do("download_table")["saved"] + tab.do("download_figure", name="cloud", format="svg")["saved"]
    assert "secret" not in json.dumps([tab.first, tab.received])
    tab.press("answer-2")
    assert "secret b" in tab.slots["guide"]
    assert 'data-readout="vif"' in tab.slots["readouts"]
    assert "for the teacher only" not in json.dumps([tab.first, tab.received])


def test_a_teacher_s_text_stays_text():
    tab = Tab()
    tab.offer("load", GUIDED)
    assert not re.search(r"<(script|img|b>\?)|href=.javascript", tab.slots["guide"] + tab.slots["presets"])
    assert "<strong>bold</strong>" in tab.slots["guide"]


def test_a_star_between_letters_is_a_product():
    assert "b1*x1 + b2*x2 <em>now</em>" in prose.restricted("b1*x1 + b2*x2 *now*")


@pytest.mark.parametrize(
    "batch",
    [
        [{"do": "fly"}],
        [{"do": "set"}],
        [{"do": "slide", "name": "solver", "value": 1}],
        [{"do": "go", "value": "nowhere"}],
        [{"do": "step", "lesson": "nothing"}],
        [{"do": "upload", "file": "unknown"}],
        [{"do": "download_table", "name": "nothing"}],
        [3],
        "text",
    ],
    ids=str,
)
def test_a_request_that_makes_no_sense_is_answered_and_changes_nothing(batch):
    tab = Tab("rho=0.3")
    assert tab.send(batch)["answers"]
    assert (len(tab.notices), tab.link) == (1, "view=sampling&rho=0.3")
    assert "could not compute" not in tab.notices[0]


def test_the_good_requests_beside_a_bad_one_apply():
    tab = Tab()
    tab.send([{"do": "fly"}, {"do": "set", "name": "n", "value": 9}])
    assert tab.settings.n == 9


def test_a_long_job_reports_progress_and_gives_way():
    tab = Tab()
    tab.does_jobs = False
    tab.set(n=10_000)
    [job] = tab.running
    job.on_progress()
    assert tab.settle()["progress"] is not None
    assert tab.do("reset")["progress"] is None
    assert job.is_over


def test_a_download_waits_for_the_settings_on_show():
    tab = Tab()
    message = tab.send([{"do": "set", "name": "refits", "value": 5000}, {"do": "download_table"}])
    assert message["saved"][0]["text"].count("\n") == 5001


def test_a_table_starts_with_the_mark_that_excel_needs():
    tab = Tab("view=data")
    tab.offer("upload", TABLE.replace("a,", "größe,"))
    for name in ("coefficients", "correlations", "preview"):
        text = tab.saved("download_table", name=name)
        assert text.encode().startswith(b"\xef\xbb\xbf")
        assert "größe" in text


def test_a_file_is_asked_for_only_when_it_is_needed_and_only_once():
    tab = Tab("view=data")
    tab.offer("upload", TABLE)
    tab.do("go", value="exact")
    tab.reload()
    assert not any("fetch" in message for message in tab.received)
    for view in ("data", "exact", "data"):
        tab.do("go", value=view)
    assert [message["fetch"]["offset"] for message in tab.received if "fetch" in message] == [0, 50]
