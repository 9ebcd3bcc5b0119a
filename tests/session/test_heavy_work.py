"""What a session hands to its host, and what it keeps in memory."""

import gc

import pytest

from collinearity_lab.memory import BUDGET, Budget
from collinearity_lab.session.results import INSTANT_COST
from collinearity_lab.views import find_view
from tests.session.browser import Tab

TABLE = "y,a,b\n1,2,4\n2,5,3\n4,4,9\n7,1,2\n3,3,8\n"


@pytest.mark.parametrize(("do", "content"), [("load", 'title = "Mine"\nview = "exact"'), ("upload", TABLE)])
def test_no_file_of_a_student_s_is_read_at_once_however_small(do, content):
    tab = Tab("view=data")
    tab.does_jobs = False
    tab.offer(do, content)
    assert (len(tab.running), tab.link) == (1, "view=data")
    tab.does_jobs = True
    tab.settle()
    assert tab.link != "view=data"


def test_a_scenario_file_that_is_too_deep_is_refused_in_words():
    tab = Tab()
    for content, fault in (("a = " + "[" * 5000, "not valid TOML"), ('"a b".' * 3000 + "c = 1", "dozens of dots")):
        tab.offer("load", content)
        assert fault in tab.notices[0]


def test_a_large_download_is_a_job_and_needs_no_new_refits():
    tab = Tab("refits=5000&n=5")
    jobs = len(tab.jobs)
    assert tab.saved("download_table").count("\n") == 5001
    assert len(tab.jobs) == jobs + 1


@pytest.mark.parametrize(("view", "name"), [("sweep", "sigma"), ("sweep", "true_beta2"), ("remedies", "penalty")])
def test_the_next_change_at_the_limits_is_a_small_job(view, name):
    first = find_view(view).settings(n=10_000, refits=10_000)
    assert first.replace(**{name: 2}).cost_after(first) < first.cost() / 30
    assert first.replace(seed=2).cost_after(first) == first.cost() > INSTANT_COST


def test_uploads_count_against_the_budget_once_and_only_while_they_are_open():
    gc.collect()
    before, tabs = BUDGET.reserved, [Tab("view=data") for _ in range(3)]
    for tab in tabs:
        tab.offer("upload", TABLE, "counted.csv")
    assert BUDGET.reserved - before == len(TABLE)
    del tab, tabs
    gc.collect()
    assert BUDGET.reserved == before


def test_with_no_room_an_upload_is_refused_and_the_table_before_it_stays(monkeypatch):
    tab = Tab("view=data")
    tab.offer("upload", TABLE, "first.csv")
    gc.collect()
    monkeypatch.setattr(BUDGET, "limit", (BUDGET.reserved + 10) / 0.75)
    tab.offer("upload", TABLE, "second.csv")
    assert "second.csv: the server has no room" in tab.notices[0]
    assert tab.settings.upload.name == "first.csv"


def test_caches_make_room_for_what_is_reserved_and_the_least_used_goes_first():
    budget, made = Budget(100), []

    def use(key):
        return budget.cached(key, lambda: made.append(key), lambda value: 30)

    for key in "abca":
        use(key)
    assert budget.reserve(40)
    for key in "acb":
        use(key)
    assert (made, budget.used) == (list("abcb"), 100)
    assert not budget.reserve(40)
