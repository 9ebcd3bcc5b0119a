"""The shell without a browser."""

import base64
import html
import json
import queue
import re

import pytest

from collinearity_lab.app.session import Session
from collinearity_lab.app.visit import Visit
from collinearity_lab.scenarios import library
from collinearity_lab.ui import prose
from collinearity_lab.views import all_views

GUIDED = """
title = "<script>alert(1)</script>"
view = "sampling"
text = "![x](http://outside.test/x.png) <img src=x onerror=alert(1)> [link](javascript:alert(1)) **bold**"
notes = "for the teacher only"
locked = ["n"]
settings = { rho = 0.5, n = 50 }
question = { prompt = "<b>?</b>", answer = [{text = "a", feedback = "secret a"}, {text = "b", feedback = "secret b"}] }
"""


class Page:
    """Plays the browser and the event loop."""

    def __init__(self, query="", folder=None):
        self.visit = Visit(library.load(folder), query)
        self.sent, self.ticks, self.timers = [], queue.Queue(), []
        self.session = Session(self.visit, self.sent.append, self)
        self.html, _ = self.session.first_page()

    def add_next_tick_callback(self, callback):
        self.ticks.put(callback)

    def add_timeout_callback(self, callback, milliseconds):
        self.timers.append(callback)

    def do(self, do, **details):
        self.session.receive([{"do": do, **details}])
        return json.loads(self.sent[-1]) if self.sent else None

    def send_file(self, do, text):
        return self.do(do, name="file", value=base64.b64encode(text.encode()).decode())


def test_a_bad_value_in_a_link_is_named_and_the_good_ones_apply():
    visit = Page("rho=5&n=50&sigma=NaN&sed=3&solver=SVD").visit
    assert visit.query() == "view=sampling&n=50&solver=svd"
    assert [notice.split(":")[0] for notice in visit.notices] == ["rho = '5'", "sigma = 'NaN'", "sed = '3'"]


@pytest.mark.parametrize("query", ["view=nope", "scenario=../x", "lesson=full-class&step=99", "predict=9", "pin=n%3D1"])
def test_a_bad_place_in_a_link_gets_one_notice(query):
    assert len(Page(query).visit.notices) == 1


def test_the_link_holds_the_whole_state():
    page = Page("lesson=full-class&step=2&projector=1")
    page.do("answer", name="answer", value="2")
    page.do("pin")
    page.do("set", name="rho", value="0.95")  # the default, but not this step's value
    again = Page(page.visit.query()).visit
    assert (again.step, again.answers, again.modes) == (2, {"answer": 2}, {"projector"})
    assert (again.settings.rho, again.pinned.rho, again.pinned.refits) == (0.95, 0.99, 1000)


def test_shared_settings_carry_through_views_that_lack_them():
    page = Page("rho=0.5&n=33")
    page.do("go", value="exact")
    page.do("set", name="design", value="sum")
    assert page.do("go", value="spectrum")["query"] == "view=spectrum&rho=0.5&n=33"
    assert page.do("go", value="exact")["query"] == "view=exact&design=sum"


def test_only_what_changed_is_sent():
    message = Page().do("set", name="sigma", value="2")
    assert "histograms.beta1" in message["layers"]
    assert "design.rows" not in message["layers"]
    assert (list(message["controls"]), message["ranges"]) == (["sigma"], {})


def test_the_axes_hold_still_from_rho_0_to_099():
    page = Page("rho=0")
    assert not any(page.do("set", name="rho", value=step / 100)["ranges"] for step in range(100))
    assert page.do("set", name="rho", value=0.999)["ranges"]["cloud"] == [-20, 20, -20, 20]


def test_estimates_beyond_the_axes_are_announced():
    assert re.search(r"\d+ estimates beyond the axes", Page("n=5&refits=2000&rho=0&sigma=0.9").html)


def test_a_question_hides_results_and_feedback_until_it_is_answered():
    page = Page()
    hidden = page.send_file("load", GUIDED)
    assert "veiled" in hidden["modes"]
    assert hidden["slots"]["readouts"] == hidden["slots"]["sentence"] == ""
    assert not any(hidden["layers"].values())
    assert "secret" not in page.sent[-1]
    shown = page.do("answer", name="answer", value="2")
    assert "secret b" in shown["slots"]["guide"]
    assert 'data-readout="vif"' in shown["slots"]["readouts"]
    assert "for the teacher only" not in "".join(page.sent)


def test_a_teacher_s_text_stays_text():
    slots = Page().send_file("load", GUIDED)["slots"]
    assert not re.search(r"<(script|img|b>\?)|href=.javascript", slots["guide"] + slots["presets"])
    assert "<strong>bold</strong>" in slots["guide"]


def test_a_lock_holds_against_requests_and_links(tmp_path):
    (tmp_path / "guided.toml").write_text(GUIDED)
    page = Page("scenario=guided&n=99&sigma=2", tmp_path)
    assert (page.visit.settings.n, page.visit.settings.sigma) == (50, 2)
    assert "locks n" in page.do("set", name="n", value="70")["slots"]["notices"]
    assert page.visit.settings.n == 50


def test_a_reload_shows_an_edited_setting_and_keeps_the_student_s_own(tmp_path):
    (tmp_path / "guided.toml").write_text(GUIDED)
    link = Page("scenario=guided&sigma=2", tmp_path).visit.query()
    (tmp_path / "guided.toml").write_text(GUIDED.replace("n = 50", "n = 60"))
    visit = Page(link, tmp_path).visit
    assert (visit.settings.n, visit.settings.sigma, visit.notices) == (60, 2, [])


def test_saving_after_a_change_keeps_the_question():
    page = Page()
    page.send_file("load", GUIDED)
    page.do("set", name="sigma", value=2)
    saved = page.do("save")["download"]["text"]
    assert "sigma = 2.0" in saved
    assert "secret a" in saved


def test_a_star_between_letters_is_a_product():
    assert "b1*x1 + b2*x2 <em>now</em>" in prose.restricted("b1*x1 + b2*x2 *now*")


def test_a_bad_file_changes_nothing():
    page = Page("rho=0.3")
    message = page.send_file("load", 'title = "x"\nview = "sweep"\nsettings = {rho = 0.1, n = 1}')
    assert "settings.n = 1" in message["slots"]["notices"]
    assert message["query"] == "view=sampling&rho=0.3"


def test_a_long_job_reports_progress_and_gives_way():
    page = Page()
    page.do("set", name="n", value=10_000)
    page.do("set", name="refits", value=10_000)
    job = page.session._job
    page.timers[-1]()
    assert json.loads(page.sent[-1])["progress"] is not None
    assert page.do("reset")["progress"] is None
    assert job.future.cancelled() or job.future.exception(timeout=30)


def test_a_download_waits_for_the_settings_on_show():
    page = Page()
    page.do("set", name="refits", value=5000)
    page.do("download")
    page.ticks.get(timeout=30)()
    assert json.loads(page.sent[-1])["download"]["text"].count("\n") == 5001


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_every_button_in_a_lesson_sets_the_lab_up(view):
    links = re.findall(r'href="([^"]*)"', prose.lesson(view.text("lesson.md")))
    assert links
    for link in links:
        query, _, place = html.unescape(link).partition("#")
        visit = Visit(library.load(), query)
        assert (visit.view, visit.notices) == (view, [])
        assert place in ("", *places(view))


def places(view):
    return ("pin", *view.model.settings.controls(), *(block.name for block in view.page.blocks()))


def test_every_pointer_in_a_built_in_text_has_its_place_on_the_page():
    offered = library.load()
    steps = [step for lesson in offered.lessons.values() for step in lesson.steps]
    texts = [(item.view, item.text) for item in (*offered.scenarios.values(), *steps)]
    texts += [(view, view.text("questions.toml")) for view in all_views().values()]
    pointers = [(view, name) for view, text in texts for name in re.findall(r"\]\(#(\w+)\)", text)]
    assert pointers
    assert [(view.name, name) for view, name in pointers if name not in places(view)] == []
