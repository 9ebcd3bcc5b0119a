import random
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from collinearity_lab.views import all_views
from tests.support import chromium

ZOOMED = {"width": 683, "height": 384}  # a laptop at 200%


@pytest.mark.parametrize(
    "query", [*(f"view={view}" for view in all_views()), "lesson=full-class", "predict=1&rho=9&projector=1"]
)
def test_axe_finds_no_serious_fault(open_tab, query):
    tab = open_tab(query)
    tab.evaluate("document.querySelectorAll('details:not(.menu)').forEach(folded => folded.open = true)")
    violations = Axe().run(tab.page).response["violations"]
    assert [
        (item["id"], item["nodes"][0]["html"]) for item in violations if item["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("viewport", [chromium.LAPTOP, chromium.PHONE, ZOOMED], ids=["laptop", "phone", "zoomed"])
def test_every_view_draws_its_charts_with_no_sideways_scroll(open_tab, viewport):
    tab = open_tab(viewport=viewport)
    for view in all_views().values():
        tab.go(view.name)
        expect(tab.locator("h1")).to_contain_text(view.question)
        for chart in tab.locator("[data-chart]").all():
            chart.scroll_into_view_if_needed()
            expect(chart.locator("canvas").first).to_be_visible()
            expect(chart).to_have_accessible_name(re.compile(r"\w+ \w+ \w+"))
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), view.name


@pytest.mark.parametrize("view", ["plane", "sampling", "exact", "data"])
def test_tab_reaches_every_control_with_a_visible_focus(open_tab, view):
    tab = open_tab(f"view={view}")
    tab.evaluate("""() => {
        const kinds = "a, button, select, summary, input:not([type=radio]), input:checked"
        const shown = [...document.querySelectorAll(kinds)]
        window.unreached = new Set(shown.filter(element => element.checkVisibility()))
        document.addEventListener("focusin", ({target}) => {
            const marked = [target, target.nextElementSibling ?? target, target.parentElement]
            if (marked.some(element => getComputedStyle(element).outlineStyle === "solid")) unreached.delete(target)
        })
    }""")
    for _ in range(180):
        tab.keyboard.press("Tab")
    assert tab.evaluate("[...unreached].map(element => element.outerHTML)") == []


def test_choosing_a_rho_in_the_sweep_opens_it_at_home(open_tab):
    tab = open_tab("view=sweep&n=40")
    tab.press("−0.6", "link")
    expect(tab.page).to_have_url(re.compile(r"view=sampling&rho=-0\.6&n=40"))


def test_dragging_the_point_moves_only_the_plain_fit(open_tab):
    tab = open_tab("view=indicator")
    tab.points("point")
    steady, swinging = (tab.readout(key).inner_text() for key in ("slope_with_indicator", "slope_plain"))
    tab.locator("[data-chart=fits]").click(position={"x": 100, "y": 30})
    expect(tab.readout("slope_plain")).not_to_have_text(swinging)
    expect(tab.readout("slope_with_indicator")).to_have_text(steady)
    assert tab.points("point")[0] < -8


def test_a_student_edits_a_table_and_checks_an_answer(open_tab):
    tab = open_tab("view=exact")
    tab.select_option("#design", "own")
    tab.fill("#table", "a b c y\n1 0 2 1\n0 1 -1 2\n2 2 2 4\n3 1 5 0")
    tab.press("Apply")
    expect(tab.locator(".sentence")).to_contain_text("c = 2·a − b")
    tab.type_in("weights", "0 1 0 2")
    expect(tab.locator("[data-slot=weights]")).to_contain_text("β₁ + 2·β₃ is estimable")
    tab.press("When Xv = 0")
    expect(tab.locator("[data-slot=check3]")).to_contain_text("Yes.")


def test_an_upload_is_diagnosed_as_text_and_for_that_browser_alone(open_tab):
    tab = open_tab("view=data")
    tab.upload(b"y;<img src=x>;b;z\n2;1,5;3;1\n1;2;4;0\n4;3;6;2\n3;4;8;5\n7;5;10;3\n")
    expect(tab.locator(".sentence")).to_contain_text("b = 2·<img src=x>")
    expect(tab.locator("[data-slot=preview]")).to_contain_text("semicolon")
    tab.get_by_role("checkbox", name="b", exact=True).first.uncheck()
    expect(tab.locator("[data-slot=moved]")).to_contain_text("without b")
    expect(tab.locator("img")).to_have_count(0)
    expect(open_tab("view=data&dataset=upload").locator(".sentence")).to_contain_text("Choose a CSV")


def test_an_ambiguous_upload_can_be_settled_and_a_huge_one_is_refused(open_tab):
    tab = open_tab("view=data")
    tab.upload(b"y;x\n1,000;1\n2,500;2\n3,000;3\n")
    expect(tab.locator(".sentence")).to_contain_text("can be read with a decimal mark")
    tab.press("1,000 is about 1")
    expect(tab.readout("rows_used")).to_have_text("3")
    tab.upload(b"1" * 17_000_000)
    expect(tab.locator(".notices")).to_contain_text("over 10 MB")
    tab.upload(b"y,x\n" + b"".join(b"%d,%085d\n" % (row % 7, row) for row in range(100_000)))
    expect(tab.readout("rows_used")).to_have_text("100,000")


def test_a_random_walk_leaves_no_error(open_tab):
    tab, chance = open_tab("n=30&refits=30"), random.Random(1)
    for _ in range(120):
        kind = chance.choice(
            ["input[type=range]"] * 3
            + ["main [data-do]:not([data-do^=download])", "main select, main :checked", "header [data-do]"]
        )
        if not (choices := tab.locator(kind).filter(visible=True).and_(tab.locator(":not(:disabled)")).all()):
            continue
        element = chance.choice(choices)
        if kind == "input[type=range]":
            most = int(element.get_attribute("max"))
            most //= 2 if element.get_attribute("id") in ("n", "refits") else 1
            element.fill(str(chance.choice([0, most, chance.randint(0, most)])))
        elif element.evaluate("element => element.tagName") == "SELECT":
            element.select_option(index=chance.randrange(element.locator("option").count()))
        else:
            element.click()
        tab.settle()
        assert not re.search(r"\b(nan|NaN|could not compute)\b", tab.inner_text("main")), tab.url
