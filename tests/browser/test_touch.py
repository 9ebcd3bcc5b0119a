"""A finger, as Chromium's own touch input sends it."""

import pytest
from playwright.sync_api import expect

from tests.support import chromium


def swipe(tab, x, y, across, down, steps=10):
    device = tab.context.new_cdp_session(tab.page)

    def touch(kind, share):
        points = [] if kind == "touchEnd" else [{"x": x + share * across, "y": y + share * down}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.wait_for_timeout(16)

    touch("touchStart", 0)
    for step in range(1, steps + 1):
        touch("touchMove", step / steps)
    tab.wait_for_timeout(120)  # a finger that rests before it lifts leaves the page no speed to glide with
    touch("touchEnd", 1)
    tab.wait_for_timeout(450)
    tab.settle()


def spot(tab, selector, share=0.3):
    """Brings an element to the middle of the screen, and gives a point on it."""
    tab.locator(selector).evaluate("element => element.scrollIntoView({block: 'center'})")
    if selector.startswith("[data-chart"):
        tab.locator(f"{selector} canvas").first.wait_for()
    tab.wait_for_timeout(200)  # a touch during a scroll only stops it
    box = tab.locator(selector).bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    ("view", "selector"),
    [
        ("sampling", "#rho"),
        ("plane", "#taken"),
        ("plane", "[data-chart=fence]"),
        ("sampling", "[data-chart=cloud]"),
        ("sweep", "[data-chart=spread]"),
        ("remedies", "[data-chart=trace]"),
        ("indicator", "[data-chart=fits]"),
    ],
)
def test_scrolling_from_a_slider_or_a_chart_changes_nothing(open_tab, view, selector):
    tab = open_tab(f"view={view}", chromium.PHONE)
    x, y = spot(tab, selector)
    sliders = "[...document.querySelectorAll('[type=range]')].map(slider => slider.value)"
    link, positions, top = tab.input_value("#link"), tab.evaluate(sliders), tab.evaluate("scrollY")
    swipe(tab, x, y, across=15, down=-120)
    assert tab.evaluate("scrollY") > top
    assert (tab.input_value("#link"), tab.evaluate(sliders)) == (link, positions)


@pytest.mark.parametrize("selector", ["#rho", "[data-chart=spread]"])
def test_a_tap_or_a_sideways_drag_sets_the_value(open_tab, selector):
    tab = open_tab("view=sweep", chromium.PHONE)
    x, y = spot(tab, selector)
    tab.touchscreen.tap(x, y)
    expect(tab.locator("[data-set=rho]")).not_to_have_value("0.95")
    assert tab.input_value("[data-set=rho]").startswith("−")
    swipe(tab, x, y, across=150, down=5)
    assert float(tab.input_value("[data-set=rho]")) > 0


def test_the_point_can_be_dragged_upward(open_tab):
    tab = open_tab("view=indicator", chromium.PHONE)
    spot(tab, "[data-chart=fits]")
    tab.points("point")
    box, point = (
        tab.locator("[data-chart=fits]").bounding_box(),
        tab.evaluate("charts.get('fits').plot.pixelsOf('point')[0]"),
    )
    top = tab.evaluate("scrollY")
    swipe(tab, box["x"] + point["left"], box["y"] + point["top"], across=0, down=-110)
    assert tab.evaluate("scrollY") == top
    assert float(tab.input_value("[data-set=point_y]")) > 5
    assert tab.input_value("[data-set=point_x]") == "8"


def test_the_names_keep_their_own_heading_when_a_table_is_scrolled_sideways(open_tab):
    tab = open_tab("view=remedies", chromium.PHONE)
    table = tab.locator(".scroll").first
    table.evaluate("box => { box.scrollIntoView({block: 'center'}); box.scrollLeft = box.scrollWidth }")
    assert table.evaluate("box => box.scrollLeft") > 0
    heading, name = table.locator("thead th").first, table.locator("tbody th").first
    assert heading.bounding_box()["x"] == name.bounding_box()["x"]


def test_the_words_of_a_long_wait_make_way_for_the_menu(open_tab):
    tab = open_tab("view=sweep", chromium.PHONE)
    tab.locator("#waiting").evaluate("words => Object.assign(words, {hidden: false, textContent: 'Computing'})")
    expect(tab.locator("#waiting")).to_be_visible()
    tab.click("#views")
    expect(tab.locator("#waiting")).to_be_hidden()
