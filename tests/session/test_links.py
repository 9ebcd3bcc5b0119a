"""Links, and the other ways to share."""

import html
import re
import tomllib

import pytest

from collinearity_lab.render import prose
from collinearity_lab.scenarios import library
from collinearity_lab.views import all_views
from tests.session.browser import Tab
from tests.session.files import GUIDED, TABLE


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "guided.toml").write_text(GUIDED)
    return tmp_path


def test_a_bad_value_in_a_link_is_named_and_the_good_ones_apply():
    tab = Tab("rho=5&n=50&sigma=NaN&sed=3&solver=SVD")
    assert tab.link == "view=sampling&n=50&solver=svd"
    assert [notice.split(":")[0] for notice in tab.notices] == ["rho = '5'", "sigma = 'NaN'", "sed = '3'"]


@pytest.mark.parametrize("link", ["view=nope", "scenario=../x", "lesson=full-class&step=99", "predict=9", "pin=n%3D1"])
def test_a_bad_place_in_a_link_gets_one_notice(link):
    assert len(Tab(link).notices) == 1


def test_tracking_keys_are_ignored():
    tab = Tab("rho=0.5&utm_source=mail&UTM_Campaign=x&fbclid=1&gclid=2&_ga=3&mc_cid=4")
    assert (tab.link, tab.notices) == ("view=sampling&rho=0.5", [])


def test_a_link_carries_the_place_settings_and_pin_but_no_answer_and_no_projector():
    tab = Tab("lesson=full-class&step=2&projector=1")
    tab.press("answer-2")
    tab.press("pin")
    tab.set(rho="0.95")  # the default, but not this step's value
    other = Tab(tab.link).visit
    assert tab.visit.work.projector
    assert (other.step, other.is_veiled, other.work.projector) == (2, True, False)
    assert (other.settings.rho, other.pinned.rho, other.pinned.refits) == (0.95, 0.99, 1000)


def test_an_answer_in_a_link_still_applies_but_never_replaces_the_student_s_own():
    tab = Tab("lesson=full-class&step=2&answer=3")
    assert "You predicted Both" in tab.text("guide")
    assert "You predicted Both" in Tab("lesson=full-class&step=2&answer=1", beside=tab).text("guide")


def test_a_table_that_is_not_on_screen_stays_out_of_the_link_and_the_saved_file():
    tab = Tab("view=exact&design=own")
    tab.set(table="private y\n1 2", design="sum")
    assert "private" not in tab.link + tab.saved("save")


def test_a_link_to_an_upload_says_that_the_file_did_not_travel_and_keeps_the_choices():
    sender = Tab("view=data")
    sender.offer("upload", TABLE)
    sender.set(response="a", predictors=["b"])
    assert "does not travel" in sender.text("link-note")
    assert Tab(sender.link, beside=sender).text("sentence") == sender.text("sentence")

    receiver = Tab("view=data")
    receiver.files["taken"] = receiver.files["too"] = None
    receiver.offer("upload", TABLE.replace("9", "7"))  # a table of their own must not stand in for it
    receiver = Tab(sender.link, beside=receiver)
    assert "does not travel" in receiver.text("missing")
    assert not receiver.text("readouts")
    receiver.offer("upload", TABLE)
    assert (receiver.text("readouts"), receiver.text("missing")) == (sender.text("readouts"), "")


def test_a_link_to_a_loaded_scenario_says_so_and_keeps_its_numbers():
    sender = Tab()
    sender.offer("load", GUIDED)
    sender.set(sigma=2)
    for link in (sender.link, "view=sampling&scenario=%28file%29&rho=0.5&sigma=2&n=50"):
        receiver = Tab(link)
        assert receiver.settings == sender.settings
        assert "not in this browser" in receiver.notices[0]


def test_saving_keeps_what_is_on_screen_and_all_of_one_s_own_file():
    tab = Tab()
    tab.offer("load", GUIDED)
    tab.press("pin")
    tab.set(sigma=2)
    saved = tab.saved("save")
    again = Tab()
    again.offer("load", saved)
    assert (again.settings, again.visit.pinned) == (tab.settings, tab.visit.pinned)
    assert tomllib.loads(saved).items() >= {"minutes": 7, "order": 3, "notes": "for the teacher only"}.items()
    assert "secret a" in saved


@pytest.mark.parametrize("link", ["scenario=guided", "lesson=full-class&step=3"])
def test_saving_never_hands_out_someone_else_s_feedback_or_key(folder, link):
    tab = Tab(link, folder)
    saved = tomllib.loads(tab.saved("save"))
    assert not saved.keys() & {"question", "notes"}
    assert saved["minutes"] == tab.visit.scenario.minutes
    assert "without the question" in tab.notices[0]


def test_a_lock_holds_against_requests_links_and_uploads(folder):
    tab = Tab("scenario=guided&n=99&sigma=2", folder)
    assert (tab.settings.n, tab.settings.sigma) == (50, 2)
    tab.set(n="70")
    assert (tab.settings.n, tab.notices) == (50, ["Sample size n = 70: this scenario locks it"])
    tab.offer("load", 'title = "x"\nview = "data"\nlocked = ["dataset"]')
    tab.offer("upload", TABLE)
    assert (tab.settings.dataset, len(tab.notices)) == ("longley", 1)


def test_a_reload_shows_an_edited_setting_and_keeps_the_student_s_own(folder):
    tab = Tab("scenario=guided&sigma=2", folder)
    (folder / "guided.toml").write_text(GUIDED.replace("n = 50", "n = 60"))
    tab.reload()
    assert (tab.settings.n, tab.settings.sigma, tab.notices) == (60, 2, [])


@pytest.mark.parametrize(("link", "reset"), [("scenario=severe", 0.99), ("rho=0.3", 0.3)])
def test_reset_in_a_course_page_goes_back_to_what_it_embeds(link, reset):
    tab = Tab(f"{link}&embed=1")
    before = tab.link
    tab.set(rho=0.1)
    tab.do("reset")
    assert (tab.link, tab.settings.rho) == (before, reset)


def test_a_course_page_leaves_the_student_s_own_desks_alone():
    own = Tab("rho=0.2")
    kept = dict(own.kept)
    Tab("scenario=severe&embed=1", beside=own).set(sigma=3)
    assert own.kept == kept


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_every_button_in_a_lesson_sets_the_lab_up(view):
    links = re.findall(r'href="([^"]*)"', prose.lesson(view.text("lesson.md")))
    assert links
    for link in links:
        tab = Tab()
        tab.does_jobs = False
        tab.do("open", value=html.unescape(link))
        assert (tab.visit.view, tab.session._notices) == (view, [])
        assert link.partition("#")[2] in ("", *places(view))


def places(view):
    return ("pin", *view.settings.controls(), *view.layout.charts, *view.layout.panes)


def test_every_pointer_in_a_built_in_text_has_its_place_on_the_page():
    offered = library.load()
    steps = [step for lesson in offered.lessons.values() for step in lesson.steps]
    texts = [(item.view, item.text) for item in (*offered.scenarios.values(), *steps)]
    texts += [(view, view.text("questions.toml")) for view in all_views().values()]
    pointers = [(view, name) for view, text in texts for name in re.findall(r"\]\(#(\w+)\)", text)]
    assert pointers
    assert [(view.name, name) for view, name in pointers if name not in places(view)] == []
