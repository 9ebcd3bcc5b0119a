"""A student's work is never lost."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collinearity_lab.views import all_views
from tests.session.browser import Tab
from tests.session.files import GUIDED, TABLE, lesson

TYPED = "a b y\n1 2 3\n2 4 1\n3 6 7"


def answered_steps(tab):
    return [number for number, asked in enumerate(tab.visit.step_questions, 1) if asked and tab.visit.choice(asked)]


def test_lesson_answers_outlast_a_reload_and_reach_a_new_tab():
    tab = Tab("lesson=full-class")
    for _ in range(5):
        tab.press("answer-1")
        tab.press("lesson-next")
    tab.reload()
    tab.press("lesson-back")
    assert "You predicted" in tab.text("guide")
    assert answered_steps(Tab("lesson=full-class&step=9", beside=tab)) == [1, 2, 3, 4, 5]


def test_two_tabs_keep_each_other_s_answers_and_their_own_desks():
    first = Tab("view=exact&design=sum")
    first.do("step", lesson="full-class")
    second = Tab("view=exact&design=dummy_trap", beside=first)
    second.do("step", lesson="full-class", step=2)
    first.press("answer-1")
    second.press("answer-1")
    first.reload()
    assert answered_steps(first) == [1, 2]
    first.do("go", value="exact")
    assert first.settings.design == "sum"


def test_an_answer_follows_its_question_when_the_teacher_adds_a_step(tmp_path):
    (path := tmp_path / "mine.toml").write_text(lesson("one", "again", "again"))
    tab = Tab("lesson=mine&step=2", tmp_path)
    tab.press("answer-1")
    path.write_text(lesson("new", "one", "again", "again"))
    tab.reload()
    assert answered_steps(tab) == [3]


def test_work_on_a_file_that_is_broken_for_a_while_comes_back(tmp_path):
    (path := tmp_path / "guided.toml").write_text(GUIDED)
    tab = Tab("scenario=guided&sigma=2", tmp_path)
    tab.press("answer-1")
    before = tab.settings
    path.write_text("=")
    tab.reload()
    assert "no such scenario" in tab.text("missing")
    path.write_text(GUIDED)
    tab.reload()
    assert (tab.settings, tab.visit.is_veiled) == (before, False)


def test_taps_made_offline_go_to_the_step_that_was_on_screen():
    tab = Tab("lesson=full-class")
    answer, go_on, slide = tab.button("answer-1"), tab.button("lesson-next"), {"do": "set", "name": "n", "value": 33}
    tab.send([answer, go_on, answer, go_on, slide | {"at": tab.at}])
    assert (tab.visit.step, answered_steps(tab), tab.settings.n) == (2, [1], 120)
    tab.press("lesson-back")
    assert tab.settings.n == 33


def test_a_prediction_is_final_until_it_is_cleared():
    tab = Tab("lesson=full-class")
    first, second = tab.button("answer-1"), tab.button("answer-2")
    tab.send([first, second])
    assert list(tab.visit.work.answers.values()) == [1]
    tab.do("clear_answer", name=first["name"])
    assert Tab("lesson=full-class", beside=tab).visit.is_veiled


def test_a_lesson_outlasts_its_lit_tab_and_its_buttons_and_can_be_resumed():
    tab = Tab("lesson=full-class&step=3")
    tab.do("go", value="sampling")
    tab.do("open", value="?rho=0&n=1000")
    assert (tab.link, tab.settings.rho) == ("view=sampling&lesson=full-class&step=3&rho=0&n=1000", 0)
    tab.do("go", value="exact")
    assert "Resume Full class at step 3" in tab.text("resume")
    tab.press("resume")
    assert (tab.visit.step, tab.settings.n) == (3, 1000)
    tab.press("step-10")
    tab.press("lesson-next")
    tab.press("lesson-done")
    assert (tab.link, tab.text("resume")) == ("view=sampling", "")


def test_a_lesson_leaves_the_student_s_own_settings_alone():
    tab = Tab("rho=0.2&pin=n%3D9")
    before = tab.link
    tab.do("step", lesson="full-class")
    tab.set(sigma=4)
    tab.do("leave")
    assert tab.link == before


def test_shared_settings_carry_through_views_that_lack_them_and_each_view_keeps_its_pin():
    tab = Tab("rho=0.5&n=33&pin=rho%3D0")
    tab.do("go", value="exact")
    tab.set(design="sum")
    tab.reload()
    for view, link in (("spectrum", "rho=0.5&n=33"), ("exact", "design=sum"), ("sampling", "rho=0.5&n=33&pin=rho%3D0")):
        tab.do("go", value=view)
        assert tab.link == f"view={view}&{link}"


def test_predicting_changes_only_what_the_question_names_and_back_undoes_that():
    tab = Tab("sigma=3&pin=rho%3D0")
    tab.press("predict-1")
    assert tab.link == "view=sampling&rho=0.99&sigma=3&n=6000&pin=rho%3D0"
    assert "Go to the question's settings" in tab.text("predict")
    tab.back()
    assert tab.link == "view=sampling&sigma=3&pin=rho%3D0"
    assert "You predicted" in tab.text("predict")


@pytest.mark.parametrize("action", ["predict", "reset", "scenario", "link in a new tab"])
def test_a_typed_table_its_weights_and_check_answers_outlast(action):
    tab = Tab("view=exact&design=own")
    tab.set(table=TYPED, weights="0 1 2")
    tab.press("check1-2")
    if action == "link in a new tab":
        tab = Tab("view=exact", beside=tab)
    else:
        requests = {"reset": {"do": "reset"}, "scenario": {"do": "open", "value": "?scenario=dummy-trap"}}
        tab.send([requests.get(action) or tab.button("predict-1")])
    assert tab.settings.design != "own"
    tab.set(design="own")
    assert (tab.settings.table, tab.settings.weights) == (TYPED, "0 1 2")
    assert "Not quite" in tab.text("check1")


@pytest.mark.parametrize(("name", "text", "cause"), [("table", "a y\n1 2\n3", "line 3"), ("weights", "0 1 l", "'l'")])
def test_text_with_a_slip_stays_in_its_field(name, text, cause):
    tab = Tab("view=exact&design=own")
    before = tab.settings
    tab.set(**{name: text})
    tab.reload()
    assert (tab.controls[name]["text"], tab.settings) == (text, before)
    assert cause in tab.controls[name]["status"]
    tab.set(**{name: text + " 4" if name == "table" else "0 1 1"})
    assert tab.settings != before
    assert "status" not in tab.controls[name]


def test_an_upload_and_its_columns_outlast_a_restart_in_another_view():
    tab = Tab("view=data")
    tab.offer("upload", TABLE)
    tab.set(response="a", predictors=["y", "c"])
    before = tab.text("coefficients")
    tab.do("go", value="sweep")
    tab.reload()
    tab.do("go", value="data")
    assert tab.text("coefficients") == before


@pytest.mark.parametrize(
    "content", [b"", b"\x89PNG\r\n\x1a\n\x00\x81", b"Dear all,\nsee you soon.\nBest,\nme\n", b"x,y\n"]
)
def test_a_bad_upload_leaves_the_good_table(content):
    tab = Tab("view=data")
    tab.offer("upload", TABLE)
    tab.set(predictors=["a"])
    before = tab.link, tab.text("coefficients")
    tab.offer("upload", content, "bad.csv")
    assert tab.notices[0].startswith("bad.csv: ")
    assert (tab.link, tab.text("coefficients")) == before


def test_a_mended_upload_keeps_the_choices_and_another_table_can_be_undone():
    tab = Tab("view=data")
    tab.offer("upload", TABLE)
    tab.set(response="a", predictors=["b"], decimal="point")
    tab.offer("upload", TABLE + "1,1,1,1\n")
    assert (tab.settings.response, tab.settings.predictors, tab.settings.decimal) == ("a", ("b",), "auto")
    before = tab.text("coefficients")
    tab.offer("upload", "p,q\n1,2\n2,1\n5,5\n")
    assert (tab.settings.response, tab.settings.predictors) == ("", None)
    tab.back()
    assert tab.text("coefficients") == before


@pytest.mark.parametrize("dataset", ["upload", "longley", "macro"])
def test_predictors_stay_unticked(dataset):
    def ticked():
        return tab.visit.view.result(tab.settings, {}).analysis.terms

    tab = Tab("view=data")
    tab.offer("upload", TABLE)
    tab.set(dataset=dataset)
    if dataset != "macro":  # which opens with some unticked
        tab.set(predictors=ticked()[:2])
    chosen, response = ticked(), tab.settings.response
    tab.set(response=chosen[0])
    assert ticked() == chosen[1:]
    tab.set(response=response, dataset="penguins")
    assert "species" in ticked()
    tab.do("open", value="?scenario=penguins")
    tab.set(dataset=dataset)
    assert ticked() == chosen


def test_a_bad_scenario_file_changes_nothing():
    tab = Tab("rho=0.3")
    tab.offer("load", 'title = "x"\nview = "sweep"\nsettings = {rho = 0.1, n = 1}')
    assert "settings.n = 1" in tab.notices[0]
    assert tab.link == "view=sampling&rho=0.3"


def test_a_loaded_lesson_outlasts_a_reload_and_loading_it_again():
    tab = Tab()
    tab.offer("load", lesson("one", "two"))
    tab.press("lesson-next")
    tab.press("answer-2")
    tab.reload()
    assert (tab.visit.lesson.title, tab.visit.step, answered_steps(tab)) == ("Mine", 2, [2])
    tab.offer("load", lesson("one", "two", "three"))
    assert answered_steps(tab) == [2]


def test_back_through_plain_moves_keeps_later_work():
    tab = Tab("view=exact&design=own")
    tab.do("go", value="sampling")
    tab.do("go", value="exact")
    tab.set(table=TYPED)
    tab.back(2)
    assert tab.settings.table == TYPED


def test_back_undoes_a_link_that_replaced_the_work_of_another_view_or_of_an_earlier_tab():
    tab = Tab("view=spectrum&design=triple&x2_units=5")
    tab.do("go", value="exact")
    tab.do("open", value="?view=spectrum&n=7")
    tab.back()
    tab.do("go", value="spectrum")
    assert (tab.settings.design, tab.settings.x2_units) == ("triple", 5)
    later = Tab("view=spectrum", beside=tab)
    assert later.settings.design == "rho"
    later.back()
    assert later.settings == tab.settings


def test_a_damaged_record_costs_only_itself():
    tab = Tab("lesson=full-class")
    tab.press("answer-1")
    tab.kept |= {"desk/exact": "{", "desk/sweep": '{"place": {"view": "sweep"}, "settings": {"n": "2", "sigma": "4"}}'}
    other = Tab("lesson=full-class", beside=tab)
    assert answered_steps(other) == [1]
    assert other.kept["desk/exact"] == "{"


def test_work_from_a_later_release_is_left_as_it_is():
    tab = Tab()
    tab.kept.update(version="2", future="x")
    kept = dict(tab.kept)
    other = Tab("rho=0.1", beside=tab)
    assert "later release" in other.notices[0]
    other.set(n=9)
    assert (other.settings.n, other.kept) == (9, kept)


def test_work_that_was_stored_in_version_1_opens_whole():
    stored = json.loads((Path(__file__).parent / "work_version_1.json").read_text(encoding="utf-8"))
    tab = Tab()
    tab.kept, tab.own, tab.files = stored["browser"], stored["tab"], {"id0": ("mine", TABLE.encode())}
    tab.history[0]["entry"] = stored["entry"]
    tab.reload()
    assert (tab.visit.lesson.title, tab.visit.step, answered_steps(tab)) == ("Quick tour", 5, [4])
    tab.do("leave")
    assert tab.link == "view=sampling&rho=0.5&pin=rho%3D0"
    tab.do("go", value="exact")
    assert (tab.settings.table, tab.controls["weights"]["text"]) == (TYPED, "0 1 l")
    tab.do("go", value="data")
    tab.set(dataset="upload")
    assert (tab.settings.predictors, tab.settings.upload.content.decode()) == (("a", "c"), TABLE)


def request(do, **details):
    return lambda tab: tab.do(do, **details)


def answer_what_is_asked(tab):
    for asked in tab.visit.questions.values():
        tab.do("answer", name=asked.id, value=2)


_LINKS = ("scenario=severe", "rho=0&pin=n%3D9", "scenario=dummy-trap", "view=exact&design=own", "scenario=penguins")
_VALUES = {"rho": 0.3, "n": 9, "seed": 4, "design": "own", "table": TYPED, "weights": "0 1 l", "predictors": ["a"]}
REPLACEMENTS = st.sampled_from(
    [
        *(request("open", value=link) for link in _LINKS),
        *(request("go", value=view) for view in all_views()),
        *(request("step", lesson="quick-tour", step=step) for step in (None, 1, 2)),
        *map(request, ("reset", "restore", "leave", "summary", "finish")),
        lambda tab: tab.offer("load", GUIDED),
        lambda tab: tab.offer("load", lesson("one", "two")),
    ]
)
EDITS = st.sampled_from(
    [
        *(request("set", name=name, value=value) for name, value in _VALUES.items()),
        request("pin", value=True),
        request("projector", value=True),
        answer_what_is_asked,
        lambda tab: tab.offer("upload", TABLE),
        lambda tab: tab.position and tab.back(),
    ]
)


def on_screen(tab):
    slots = {name: html for name, html in tab.slots.items() if name in tab.session._display._shown.slots}
    return tab.link, slots | {"notices": ""}, {name: tab.controls[name] for name in tab.settings.controls()}


def after(actions):
    tab = Tab("n=12&refits=10")
    for action in actions:
        action(tab)
        assert not any("could not compute" in notice for notice in tab.notices)
    return tab


@given(st.lists(REPLACEMENTS | EDITS, max_size=12))
def test_whatever_was_done_a_new_session_has_the_same_work_and_screen(actions):
    tab = after(actions)
    work, screen = tab.visit.work, on_screen(tab)
    tab.reload()
    assert tab.visit.work == work
    assert on_screen(tab) == screen


@given(st.lists(REPLACEMENTS | EDITS, max_size=8), REPLACEMENTS)
def test_back_undoes_whatever_replaced_the_screen(actions, replacement):
    tab = after(actions)
    link, drafts, position = tab.link, tab.visit.desk.drafts, tab.position
    replacement(tab)
    if tab.position > position:
        tab.back()
    assert (tab.link, tab.visit.desk.drafts) == (link, drafts)


def own_work():
    tab = Tab()
    tab.set(rho=0.3, sigma=4)
    tab.do("pin", value=True)
    return tab


def test_the_plain_address_opens_where_the_student_was():
    first = own_work()
    first.do("go", value="remedies")
    tab = Tab("utm_source=mail", beside=first)
    assert (tab.visit.view.name, tab.settings.rho, tab.notices) == ("remedies", 0.3, [])
    tab.do("go", value="sampling")
    assert tab.visit.pinned.sigma == 4


def test_a_link_that_replaces_work_offers_it_back():
    tab = Tab("view=sampling&rho=0", beside=own_work())
    assert "took the place of your own settings" in tab.notices[0]
    tab.back()
    assert (tab.settings.rho, tab.settings.sigma) == (0.3, 4)


@pytest.mark.parametrize("by_link", [False, True])
@pytest.mark.parametrize("views", [[], ["sweep", "sampling"], ["data", "remedies", "sampling"]])
def test_no_way_into_or_out_of_a_lesson_touches_the_students_own_settings(by_link, views):
    tab = own_work()
    before = tab.settings, tab.visit.pinned
    if by_link:
        tab = Tab("lesson=full-class&step=1", beside=tab)
    else:
        tab.do("step", lesson="full-class")
    for view in views:
        tab.do("go", value=view)
    if not views:
        tab.do("leave")
    assert (tab.settings, tab.visit.pinned) == before


@pytest.mark.parametrize("link", ["view=exact", "view=exact&design=own"])
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_stale_tab_does_not_overwrite_a_table_typed_in_another(link, is_reloaded):
    table, typing = "a y\n1 2\n2 5", Tab("view=exact&design=own")
    stale = Tab(link, beside=typing)
    typing.set(table=table)
    stale.reload() if is_reloaded else stale.do("refresh", browser=stale.kept)
    stale.set(t=1)
    assert Tab(beside=stale).settings.table == table


def test_work_follows_its_step_when_the_teacher_puts_another_before_it(tmp_path):
    def write(*titles):
        steps = "".join(f'[[step]]\ntitle = "{title}"\nview = "sampling"\n' for title in titles)
        (tmp_path / "ours.toml").write_text(f'version = 1\ntitle = "Ours"\n{steps}')

    write("One", "Two")
    tab = Tab("lesson=ours&step=2", folder=tmp_path)
    tab.set(sigma=4)
    write("New", "One", "Two")
    tab.reload()
    assert (tab.visit.scenario.title, tab.settings.sigma, "step=3" in tab.link) == ("Two", 4, True)
    tab.do("step", lesson="ours", step=2)
    assert (tab.visit.scenario.title, tab.settings.sigma) == ("One", 1.5)
    tab.set(sigma=3)
    write("New", "Two")
    tab.reload()
    assert (tab.visit.scenario.title, tab.settings.sigma, "has changed" in tab.notices[0]) == ("Two", 4, True)


def test_a_later_edit_of_a_table_reaches_other_tabs_but_a_link_s_table_does_not():
    first = Tab("view=exact&design=own")
    first.set(table="a y\n1 2")
    second = Tab(beside=first)
    first.set(table="a y\n3 4")
    second.do("refresh", browser=second.kept)
    Tab("view=exact&design=own&table=b+y%0A5+6", beside=first)
    second.do("refresh", browser=second.kept)
    assert second.settings.table == "a y\n3 4"


def test_a_change_that_arrives_during_a_lesson_is_there_after_it():
    tab = Tab("lesson=full-class", beside=Tab())
    tab.do("set", name="sigma", value=4, at="sampling")
    tab.do("leave")
    assert tab.settings.sigma == 4


def test_a_button_says_what_else_it_changed():
    tab = Tab()
    tab.do("open", value="?view=sampling&rho=0.5")
    assert tab.notices == []
    tab.set(sigma=3)
    tab.do("open", value="?view=sampling&rho=0.99")
    assert tab.notices[0].startswith(f"To match the text, this also changed {tab.settings.label('sigma')}.")


def test_an_answer_about_one_file_does_not_hold_for_the_next():
    tab, rows = Tab("view=data"), "a,y\n" + "".join(f"{50 + row},{row * row % 7}\n" for row in range(9))
    tab.offer("upload", f"{rows}-999,3\n")
    tab.do("choose", name="numeric", value="a")
    tab.offer("upload", f"{rows}-9999,3\n")
    assert "-9999 may be a code" in tab.text("sentence")
