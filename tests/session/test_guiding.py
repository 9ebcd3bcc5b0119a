"""What the page says around a view: buttons, texts that go out of date, terms and the end of a lesson."""

import re

import pytest

from collinearity_lab.render import glossary
from collinearity_lab.scenarios import library
from collinearity_lab.views import all_views
from tests.session.browser import Tab


def press(tab, *names):
    for name in names:
        tab.do("press", name=name)
    return tab.settings


def test_drawing_adds_dots_and_then_goes_round_them_again():
    tab = Tab("view=plane&refits=15&lift=3")
    assert (press(tab, "draw-1").refit, tab.settings.dots, tab.settings.lift) == (1, 2, 0)
    assert (press(tab, "draw-10", "draw-10").refit, tab.settings.dots) == (14, 15)
    assert (press(tab, "play", "play").refit, tab.settings.dots) == (1, 15)
    assert (press(tab, "start-again").refit, tab.settings.dots) == (0, 1)


def test_tapping_a_dot_keeps_the_others_and_carries_to_the_home_page():
    tab = Tab("view=plane&refit=30")
    tab.set(refit=4)
    assert tab.settings.dots == 31
    tab.do("go", value="sampling")
    assert tab.link == "view=sampling&refit=4"


def test_looking_at_the_refits_does_not_compute_them_again():
    tab = Tab("view=plane&n=2000")
    jobs = len(tab.jobs)
    tab.set(turn=10, refit=5, lift=2, taken=1)
    assert len(tab.jobs) == jobs > 0
    assert "Moving that one row" in tab.text("sentence")


@pytest.mark.parametrize("link", ["", "rho=-0.9", "true_beta1=-5", "rho=-0.5&true_beta2=8"])
def test_along_the_fence_the_true_plane_is_a_line_and_the_fence_a_post(link):
    tab = Tab(f"view=plane&{link}")
    settings = press(tab, "along")
    settings = settings.replace(rho=1 if settings.rho > 0 else -1)
    fence = next(iter(tab.visit.view.scene(settings).drawings.values()))
    x, y = fence.points("truth")
    assert abs(fence.points("feet")[0]).max() < 1e-9
    assert abs(y - (y[0] + (x - x[0]) * (y[x.argmax()] - y[x.argmin()]) / (x.max() - x.min()))).max() < 0.1


def test_a_button_cannot_change_what_is_locked(tmp_path):
    (tmp_path / "still.toml").write_text('title = "Still"\nview = "plane"\nlocked = ["refit"]')
    tab = Tab("scenario=still", tmp_path)
    assert press(tab, "draw-1").refit == 0
    assert "locks it" in tab.notices[0]


@pytest.mark.parametrize("name", library.load().scenarios)
def test_a_preset_s_text_goes_when_its_settings_do(name):
    tab = Tab(f"scenario={name}")
    assert ("about absent" in tab.slots["guide"], "aria-current" in tab.slots["presets"]) == (False, True)
    tab.set(**{"seed": 77} if "seed" in tab.controls else {"intercept": False})
    assert ("about absent" in tab.slots["guide"], "aria-current" in tab.slots["presets"]) == (True, False)
    tab.press("restore")
    assert "about absent" not in tab.slots["guide"]


def test_a_lesson_s_text_stays_but_says_that_it_is_out_of_date():
    tab = Tab("lesson=quick-tour&step=2&answer=1")
    tab.set(turn=3, refit=9)
    assert "starting settings" not in tab.text("guide")
    tab.set(rho=0.2)
    assert re.search("Now ρ = 0.99.*for the starting settings", tab.text("guide"))


@pytest.mark.parametrize("view", all_views())
def test_a_prediction_is_not_asked_for_at_the_settings_that_show_its_answer(view):
    tab = Tab(f"view={view}")
    assert "Predict before you look" in tab.text("predict")
    tab.set(**tab.visit.questions["predict"].question.then)
    assert tab.text("predict") == ""


def test_true_slopes_that_an_answer_changed_do_not_go_unnoticed():
    tab = Tab("view=plane")
    assert tab.text("truth") == ""
    tab.press("predict-3")
    assert "this changed True β₁ and True β₂" in tab.notices[0]
    tab.do("go", value="sampling")
    assert tab.text("truth") == "with true slopes β₁ = 0 and β₂ = 0"


def test_a_lesson_ends_with_the_student_s_answers_and_keeps_the_other_keys_back():
    tab = Tab("lesson=quick-tour&step=2&answer=1")
    tab.do("step", lesson="quick-tour", step=7)
    tab.press("answer-2")
    tab.press("lesson-next")
    tab.reload()
    text = tab.text("summary")
    assert "You answered 2 of 6 questions, and got 1 right." in text
    assert "✗ You answered It will hardly move . The answer is It will flap about the fence" in text
    assert (text.count("Not answered yet"), "About 7 times" in text) == (4, False)
    tab.back()
    assert (tab.text("summary"), tab.visit.step) == ("", 7)
    tab.press("lesson-next")
    tab.press("lesson-done")
    assert (tab.text("summary"), tab.link) == ("", "view=sampling")


def test_a_term_is_marked_once_and_only_in_text():
    marked = glossary.on_tap("Refits <b> have an SD; the SD of a refitted rank_1")
    assert re.findall(r'data-term="(\w+)">(\w+)<', marked) == [("refit", "Refits"), ("sd", "SD")]
    assert "<b>" not in marked
    link = type(marked)('<a href="#SD">VIF</a> <p title="SD">κ</p>')
    assert re.findall(r'data-term="(\w+)"', glossary.on_tap(link)) == ["kappa"]


@pytest.mark.parametrize("term", ["refit", "SD", "VIF", "κ", "Monte Carlo error", "estimable", "multicollinearity"])
def test_the_glossary_explains(term):
    assert f">{term}</span>" in glossary.on_tap(term)
