import re

import pytest
from playwright.sync_api import expect

from tests.support import chromium, servers


def load(tab, path):
    tab.set_input_files("[data-file=load]", path)


def test_a_phone_goes_through_the_full_class(open_tab):
    tab = open_tab(viewport=chromium.PHONE)
    tab.get_by_text("Lessons").click()
    tab.get_by_role("link", name="Full class").click()
    for step in range(1, 11):
        expect(tab.page).to_have_url(re.compile(f"lesson=full-class&step={step}$"))
        expect(tab.locator(".stage [data-readout]")).to_have_count(0)
        tab.click("#answer-1")
        expect(tab.locator(".guide")).to_contain_text("You predicted")
        expect(tab.locator(".stage [data-readout]").first).to_be_visible()
        tab.press("Next" if step < 10 else "Back", "link")
    expect(tab.locator(".guide")).to_contain_text("You predicted")


def test_a_step_s_text_leads_to_its_plot_and_next_stays_in_reach(open_tab):
    tab = open_tab("lesson=full-class&step=5&answer=1", chromium.PHONE)
    tab.press("prediction error", "link")
    expect(tab.locator("[data-chart=noise]")).to_be_in_viewport(ratio=1)
    expect(tab.locator("#lesson-next")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("viewport", [chromium.PHONE, chromium.LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("query", ["rho=-0.999999&sigma=0", "rho=1&projector=1", "view=precision&rho=1-1e-12"])
def test_no_number_is_clipped(open_tab, viewport, query):
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.outerHTML)"
    assert open_tab(query, viewport).locator(".cards [data-readout], .heading input").evaluate_all(clipped) == []


def test_a_saved_scenario_loads_in_one_browser_alone(open_tab):
    teacher, student, bystander = open_tab("view=remedies&rho=0.7&penalty=0.5"), open_tab(), open_tab()
    teacher.get_by_text("Share", exact=True).click()
    expect(teacher.locator("#link")).to_have_value(teacher.url)
    teacher.press("Copy link")
    expect(teacher.locator("#copy-link")).to_have_text("Copied")
    load(student, teacher.download("Save as a scenario file"))
    expect(student.readout("rmse_ridge")).to_have_text(teacher.readout("rmse_ridge").inner_text())
    bystander.reload()
    expect(bystander.get_by_text("My scenario")).to_have_count(0)


def test_a_locked_control_is_disabled(open_tab):
    expect(open_tab("lesson=quick-tour").locator("#rho")).to_be_disabled()


def test_projector_and_embed_modes(open_tab):
    tab = open_tab()
    size = "parseFloat(getComputedStyle(document.documentElement).fontSize)"
    ordinary = tab.evaluate(size)
    tab.press("Projector")
    tab.reload()
    assert "projector" not in tab.url + tab.input_value("#link")
    expect(tab.locator("article")).to_be_hidden()
    assert tab.evaluate(size) > ordinary
    tab.set_content(f'<iframe src="{tab.url.split("?")[0]}?embed=1" width="1200" height="700"></iframe>')
    framed = tab.frame_locator("iframe")
    framed.locator("#rho").press("End")
    expect(framed.locator("[data-readout=vif]")).to_have_text("∞")
    expect(framed.locator("header")).to_be_hidden()


def test_a_page_recovers_from_a_silent_connection_after_its_token_has_expired(open_tab):
    with servers.panel_serve(servers.ROOT / "apps/lab.py", "--session-token-expiration", "4") as server:
        tab = open_tab("n=77", url=server.url)
        tab.evaluate("channel = {send() {}}")  # as after sleep: it looks open, and nothing arrives
        tab.locator("#rho").press("End")
        expect(tab.readout("vif")).to_have_text("∞")
        expect(tab.locator("[data-set=n]")).to_have_value("77")
        tab.close()
