"""Every view and lesson step, on a projector and on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from collinearity_lab.render.prose import parts_named
from collinearity_lab.scenarios import library
from collinearity_lab.views import all_views
from tests.support import chromium

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
OLD_PROJECTOR, NEW_PROJECTOR = {"width": 1024, "height": 768}, {"width": 1920, "height": 1080}
SHORT_PHONE = {**chromium.PHONE, "height": 664}  # what a browser's own bars leave
on_projectors = pytest.mark.parametrize("screen", [OLD_PROJECTOR, NEW_PROJECTOR], ids=["1024", "1920"])

# Whether all of an element is on the screen, with nothing over its top or its foot.
IS_IN_SIGHT = """element => {
    const {left, top, bottom, width} = element.getBoundingClientRect()
    return [top + 3, bottom - 3].every(y => element.contains(document.elementFromPoint(left + width / 2, y)))
}"""


def in_sight(part):
    return part.evaluate(IS_IN_SIGHT)


def named(tab, name):
    return tab.locator(f'[data-block="{name}"], [data-control="{name}"], .side [data-slot="{name}"]').first


@on_projectors
@pytest.mark.parametrize("view", all_views())
def test_on_a_projector_no_text_is_small_cut_or_overprinted(open_tab, view, screen):
    tab = open_tab(f"view={view}&projector=1", screen)
    tab.evaluate("document.getElementById('more-readouts')?.setAttribute('open', '')")
    faults = {view: tab.evaluate(LEGIBILITY, 16)}
    for preset in tab.locator(".presets a").all():
        tab.click(preset)
        faults[preset.inner_text()] = tab.evaluate(LEGIBILITY, 16)
    if tab.locator("#rho").is_visible():
        for rho in ("-0.9999", "1-1e-12", "1"):
            tab.type_in("rho", rho)
            faults[rho] = tab.evaluate(LEGIBILITY, 16)
    assert {state: found for state, found in faults.items() if found} == {}


@on_projectors
@pytest.mark.parametrize("lesson", library.load().lessons)
def test_on_a_projector_each_step_shows_what_its_text_names(open_tab, lesson, screen):
    tab, faults = open_tab(f"lesson={lesson}&projector=1", screen), {}
    for number, step in enumerate(library.load().lessons[lesson].steps, 1):
        if step.question:
            tab.click("#answer-1")
        names = parts_named(step.text)
        assert names
        faults[number] = tab.evaluate(LEGIBILITY, 16) + [name for name in names if not in_sight(named(tab, name))]
        tab.click("#lesson-next")
    faults["summary"] = tab.evaluate(LEGIBILITY, 16)
    assert {step: found for step, found in faults.items() if found} == {}
    expect(tab.locator(".answers")).to_contain_text("You answered")


@pytest.mark.parametrize("view", all_views().values(), ids=all_views())
def test_on_a_phone_every_setting_can_be_in_sight_with_the_main_picture(open_tab, view):
    tab = open_tab(f"view={view.name}", SHORT_PHONE)
    assert tab.locator("header").bounding_box()["height"] < 50
    assert [fault for fault in tab.evaluate(LEGIBILITY, 11) if fault.startswith("overlap")] == []
    assert all(map(in_sight, tab.locator(".lead-controls .control").filter(visible=True).all()))
    tab.press("More settings")
    tab.evaluate("document.getElementById('folded-controls')?.setAttribute('open', '')")
    picture = tab.locator(".lead .frame, .lead.pane h2")
    for control in tab.locator(".other-controls .control :is(input, select)").filter(visible=True).all():
        control.scroll_into_view_if_needed()
        expect(control).to_be_in_viewport()
        assert in_sight(picture)


def test_on_a_phone_each_answer_leaves_its_feedback_and_its_picture_in_sight(open_tab):
    tab = open_tab("lesson=quick-tour", SHORT_PHONE)
    assert in_sight(tab.locator("#draw-1"))
    for step in library.load().lessons["quick-tour"].steps[1:]:
        tab.click("#lesson-next")
        tab.click("#answer-1")
        assert in_sight(tab.locator(".guide .feedback"))
        assert in_sight(named(tab, parts_named(step.text)[0]).locator(".frame, .cards").first), step.title


def test_the_cloud_keeps_its_size_as_its_axes_grow(open_tab):
    tab = open_tab("projector=1&rho=0", OLD_PROJECTOR)
    widths = []
    for rho in ("0.5", "0.999999", "1-1e-8", "1-1e-12", "1-1e-15"):
        tab.type_in("rho", rho)
        widths.append(tab.locator("[data-chart=cloud]").bounding_box()["width"])
    assert max(widths) - min(widths) < 3


def test_on_a_phone_the_design_is_beside_its_histograms_and_upload_is_at_hand(open_tab):
    tab = open_tab(viewport=SHORT_PHONE)
    assert all(in_sight(tab.locator(f"[data-chart={name}]")) for name in ("design", "histograms"))
    assert in_sight(tab.locator("#rho"))
    tab.go("data")
    assert in_sight(tab.locator("label:has(#upload)"))


@pytest.mark.parametrize("screen", [chromium.LAPTOP, SHORT_PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("view", all_views())
def test_each_button_in_the_text_brings_into_sight_what_it_changes(open_tab, view, screen):
    tab = open_tab(f"view={view}", screen)
    for button in tab.locator(".lesson .button").all():
        part = named(tab, re.search("#(.+)", button.get_attribute("href"))[1])
        button.evaluate("element => element.scrollIntoView({block: 'center'})")
        tab.click(button)
        expect(part).to_be_in_viewport(ratio=min(0.95, 0.6 * screen["height"] / part.bounding_box()["height"]))


@pytest.mark.parametrize("screen", [chromium.LAPTOP, chromium.PHONE, OLD_PROJECTOR], ids=["laptop", "phone", "tablet"])
def test_a_chart_with_equal_axes_is_square(open_tab, screen):
    tab = open_tab(viewport=screen)
    for view in all_views().values():
        tab.go(view.name)
        for name, chart in view.layout.charts.items():
            box = tab.locator(f"[data-chart={name}]").bounding_box()
            assert not chart.square or box["width"] == pytest.approx(box["height"], abs=1), name


def test_a_tick_stands_where_bokeh_draws_its_value(open_tab):
    tab = open_tab("rho=0.9993&true_beta1=10&true_beta2=-5")
    tab.points("ellipse")
    frame = tab.locator("[data-chart=cloud]").bounding_box()
    upright, *_, level = tab.evaluate("charts.get('cloud').plot.pixelsOf('truth')")
    across, up = (
        tab.locator(f"[data-slot=cloud-ticks] .{axis}").filter(has_text=re.compile(f"^{label}$")).bounding_box()
        for axis, label in (("x", "10"), ("y", "−10"))
    )
    middle = frame["y"] + frame["height"] / 2
    assert across["x"] == pytest.approx(frame["x"] + upright["left"], abs=1.5)
    assert up["y"] - middle == pytest.approx(2 * (frame["y"] + level["top"] - middle), abs=2.5)


def test_a_term_explains_itself_on_a_tap_and_by_keyboard(open_tab):
    tab = open_tab(viewport=chromium.PHONE)
    tab.locator(".sentence .term").first.tap()
    expect(tab.locator("#tip")).to_contain_text("draw a fresh dataset")
    expect(tab.locator("#tip")).to_be_in_viewport(ratio=1)
    tab.locator("h1").tap()
    expect(tab.locator("#tip")).to_be_hidden()
    tab.locator(".cards [data-term=vif]").first.press("Enter")
    expect(tab.locator("#tip")).to_contain_text("Variance inflation factor")


def test_the_lab_s_own_font_puts_the_hat_clear_above_the_beta(open_tab):
    ascents = open_tab().evaluate("""async () => {
        const [face] = await document.fonts.load('100px "Lab Beta"', "β̂")
        const pen = Object.assign(document.createElement("canvas").getContext("2d"), {font: `100px ${face.family}`})
        return ["β", "β̂"].map(text => pen.measureText(text).actualBoundingBoxAscent)
    }""")
    assert ascents[1] > ascents[0] + 20
