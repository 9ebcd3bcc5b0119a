"""The plane, by mouse, finger and keyboard."""

import pytest
from playwright.sync_api import expect

from collinearity_lab import run, simulate
from collinearity_lab.notation.numbers import number
from tests.browser.test_touch import spot, swipe
from tests.support import chromium


def place(tab, chart, layer, index=0):
    spot(tab, f"[data-chart={chart}]")
    point = tab.wait_for_function(
        "([chart, layer, index]) => charts.get(chart).plot?.pixelsOf(layer)[index]", arg=[chart, layer, index]
    ).json_value()
    box = tab.locator(f"[data-chart={chart}]").bounding_box()
    return box["x"] + point["left"], box["y"] + point["top"]


def drag(tab, x, y, across, down):
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(x + across, y + down, steps=8)
    tab.mouse.up()
    tab.settle()


def setting(tab, name):
    return float(tab.input_value(f"[data-set={name}]").replace("−", "-"))


def test_a_newcomer_is_offered_the_plane_first(open_tab):
    tab = open_tab()
    expect(tab.locator("header nav a").first).to_have_text("Plane")
    expect(tab.locator(".model")).to_contain_text("y = β₀ + β₁x₁ + β₂x₂ + noise")
    tab.press("New here? Start with the plane", "link")
    expect(tab.locator("[data-chart=fence] canvas").first).to_be_in_viewport(ratio=1)
    expect(tab.locator("#along")).to_be_in_viewport(ratio=1)


def test_every_quick_press_draws_a_refit_and_a_reload_keeps_them(open_tab):
    tab = open_tab("view=plane")
    tab.evaluate("for (const id of ['draw-1', 'draw-1', 'draw-1', 'draw-10']) document.getElementById(id).click()")
    tab.settle()
    tab.reload()
    expect(tab.locator("[data-slot=histogram-note]")).to_have_text("14 of 200 drawn.")
    expect(tab.readout("beta1")).to_have_text(number(simulate().coefficients[13, 1]))


@pytest.mark.parametrize(("motion", "least", "most"), [("no-preference", 6, 200), ("reduce", 1, 2)])
def test_play_goes_on_until_it_is_paused_and_is_calm_when_asked(open_tab, motion, least, most):
    tab = open_tab("view=plane")
    tab.emulate_media(reduced_motion=motion)
    tab.locator("#play").press("Enter")
    tab.wait_for_function("least => document.getElementById('refit').value >= least", arg=least)
    tab.wait_for_timeout(300)
    tab.get_by_role("button", name="Pause").press("Enter")
    tab.settle()
    paused_at = setting(tab, "refit")
    tab.wait_for_timeout(300)
    assert least <= paused_at == setting(tab, "refit") <= most


@pytest.mark.parametrize(
    ("viewport", "move"), [(chromium.LAPTOP, drag), (chromium.PHONE, swipe)], ids=["mouse", "finger"]
)
def test_dragging_turns_the_picture_moves_the_row_and_places_the_case(open_tab, viewport, move):
    tab = open_tab("view=plane&rho=0.99", viewport)
    x, y = place(tab, "fence", "marked")
    move(tab, x, y, 0, -50)
    assert place(tab, "fence", "marked")[1] == pytest.approx(y - 50, abs=3)
    expect(tab.readout("beta1")).to_have_text(
        number(run("plane", rho=0.99, lift=setting(tab, "lift")).readouts["beta1"])
    )
    assert setting(tab, "turn") == 160
    x, y = spot(tab, "[data-chart=fence]", share=0.1)
    move(tab, x, y, 80, 0)
    assert 100 < setting(tab, "turn") < 135
    move(tab, *place(tab, "floor", "case"), 0, 40)
    assert setting(tab, "case_x2") < 0


def test_a_mouse_can_take_hold_of_any_row(open_tab):
    tab = open_tab("view=plane&rho=0&n=12")
    index = tab.evaluate("points => points.findLastIndex(x => !isNaN(x))", tab.points("rows_over"))
    drag(tab, *place(tab, "fence", "rows_over", index), 0, 30)
    assert (setting(tab, "row"), setting(tab, "lift") < -1) == (index, True)


def test_the_arrow_keys_turn_the_picture(open_tab):
    tab = open_tab("view=plane")
    place(tab, "fence", "marked")
    for key in ("ArrowRight", "ArrowDown"):
        tab.locator("[data-chart=fence]").press(key)
        tab.settle()
    assert (setting(tab, "turn"), setting(tab, "tilt")) == (153, 27)


@pytest.mark.parametrize("viewport", [chromium.LAPTOP, chromium.PHONE], ids=["mouse", "finger"])
def test_a_tap_on_a_dot_makes_it_this_dataset(open_tab, viewport):
    tab, slopes = open_tab("rho=0.99", viewport), simulate(rho=0.99).coefficients[:, 1]
    tap = tab.touchscreen.tap if viewport is chromium.PHONE else tab.mouse.click
    tap(*place(tab, "cloud", "refits", int(slopes.argmin())))
    expect(tab.readout("beta1")).to_have_text(number(slopes.min()))
    assert f"refit={slopes.argmin()}" in tab.input_value("#link")
