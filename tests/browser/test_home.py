import csv
import re

import pytest
from playwright.sync_api import expect

from collinearity_lab import simulate
from collinearity_lab.notation.numbers import number
from tests.support import servers

HEADLINES = ("kappa", "vif", "beta1", "beta2", "sd_beta1", "sd_sum", "r_squared", "residual_se")


def test_dragging_rho_moves_numbers_plots_and_link(open_tab):
    tab = open_tab()
    history = tab.evaluate("history.length")
    box = tab.get_by_role("slider", name="Predictor correlation ρ").bounding_box()
    tab.mouse.move(box["x"] + box["width"] * 0.7, box["y"] + 10)
    tab.mouse.down()
    tab.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10, steps=30)
    tab.mouse.up()
    expect(tab.page).to_have_url(re.compile("rho=0$"))
    expect(tab.readout("vif")).to_have_text("1.000")
    assert tab.points("refits") == pytest.approx(simulate(rho=0).coefficients[:, 1])
    assert tab.evaluate("history.length") == history


def test_the_keyboard_takes_rho_to_exactly_1(open_tab):
    tab = open_tab()
    slider = tab.get_by_role("slider", name="Predictor correlation ρ")
    side_bar = tab.locator(".side").bounding_box()
    slider.press("End")
    expect(tab.readout("beta1")).to_have_text("not identifiable")
    assert tab.locator(".side").bounding_box() == side_bar
    slider.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "1−1e−15")
    expect(slider).to_be_focused()


def test_a_link_and_a_reload_give_the_numbers_of_python(open_tab):
    tab = open_tab("rho=0.99&n=100000000")
    expect(tab.locator(".notices")).to_contain_text("n = '100000000'")
    tab.type_in("n", 50)
    tab.get_by_role("radio", name="SVD").check()
    expect(tab.page).to_have_url(re.compile("rho=0.99&n=50&solver=svd"))
    tab.reload()
    expect(tab.readout("beta1")).to_have_text(number(simulate(rho=0.99, n=50).coefficients[0, 1]))


def test_a_refused_value_goes_back(open_tab):
    tab = open_tab()
    tab.type_in("sigma", "-1")
    expect(tab.locator(".notices")).to_contain_text("from 0 to 10")
    expect(tab.locator("[data-set=sigma]")).to_have_value("1.5")


def test_predicting_gives_feedback_and_moves_the_lab(open_tab):
    tab = open_tab()
    tab.press("No number is enough")
    expect(tab.locator(".feedback")).to_contain_text("only when x₂ is exactly x₁")
    expect(tab.readout("vif")).to_have_text("50.25")


def test_presets_pin_new_seed_reset_and_back(open_tab):
    tab = open_tab()
    tab.press("Severe", "link")
    expect(tab.readout("vif")).to_have_text("50.25")
    tab.press("Pin")
    assert tab.points("pinned")
    tab.press("New seed")
    expect(tab.locator("#seed")).not_to_have_value("1")
    tab.press("Reset")
    expect(tab.readout("vif")).to_have_text("10.26")
    tab.press("Set ρ = 0.99", "link")
    tab.back()
    expect(tab.readout("vif")).to_have_text("10.26")


def test_refits_download_as_csv(open_tab):
    with open_tab("refits=30").download("Download CSV").open(encoding="utf-8-sig") as file:
        slopes = [float(row["beta1"]) for row in csv.DictReader(file)]
    assert slopes == pytest.approx(simulate(refits=30).coefficients[:, 1])


def test_the_largest_job_shows_progress_and_gives_way(open_tab):
    tab = open_tab("n=10000&refits=10")
    tab.locator("#refits").press("End")
    expect(tab.locator("#progress")).to_be_visible()
    tab.locator("#n").press("Home")
    tab.settle()
    assert tab.points("refits") == pytest.approx(simulate(n=5, refits=10_000).coefficients[:, 1])


@pytest.mark.parametrize("query", ["", "scenario=normal-breakdown", "scenario=exact-collinearity"])
def test_a_laptop_shows_everything_without_scrolling(open_tab, query):
    tab = open_tab(query)
    charts = tab.locator("[data-chart]").all()
    for part in (*charts, tab.locator(".side"), tab.get_by_text("Reset"), *map(tab.readout, HEADLINES)):
        expect(part).to_be_in_viewport(ratio=1)
    assert len(charts) == 3


def test_plain_panel_serve_works_with_a_teacher_s_folder(open_tab, tmp_path):
    (tmp_path / "mine.toml").write_text('title = "Mine"\nview = "sampling"\nsettings = {rho = 0.6}')
    with servers.panel_serve(servers.ROOT / "apps/lab.py", "--args", "--scenarios", tmp_path) as server:
        tab = open_tab(url=server.url)
        tab.press("Mine", "link")
        expect(tab.readout("vif")).to_have_text("1.562")
        tab.close()
