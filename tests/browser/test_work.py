"""The browser keeps a student's work, through all that can happen to a page."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.session.files import GUIDED, TABLE
from tests.support import chromium, servers

TYPED = "a b y\n1 2 3\n2 4 1\n3 6 7"


def tick(tab, name):
    return tab.get_by_role("checkbox", name=name, exact=True).first


def test_lesson_answers_outlast_a_reload_and_reach_other_tabs(open_tab):
    tab = open_tab("lesson=full-class")
    for _ in range(3):
        tab.click("#answer-1")
        tab.click("#lesson-next")
    tab.reload()
    tab.back()
    expect(tab.locator(".guide")).to_contain_text("You predicted About 2")
    other = open_tab("lesson=full-class&step=7", beside=tab)
    expect(other.locator(".steps .answered")).to_have_text(["1", "2", "3"])
    other.click("#answer-1")
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.locator(".steps .answered")).to_have_text(["1", "2", "3", "7"])
    expect(open_tab(tab.input_value("#link").partition("?")[2]).locator(".guide")).not_to_contain_text("You predicted")


def test_an_upload_and_a_loaded_file_outlast_a_reload_and_a_bad_upload(open_tab):
    tab = open_tab("view=data")
    tab.upload(TABLE.encode())
    expect(tab.readout("rows_used")).to_have_text("6")
    tick(tab, "b").uncheck()
    expect(tab.readout("rank")).to_have_text("3")
    for junk in (b"", b"\x89PNG\r\n\x1a\n\x00\x81"):
        tab.upload(junk, name := f"junk{len(junk)}.csv")
        expect(tab.locator(".notices")).to_contain_text(name)
    tab.set_input_files("[data-file=load]", {"name": "a.toml", "mimeType": "text/plain", "buffer": GUIDED.encode()})
    expect(tab.locator(".guide")).to_contain_text("bold")
    tab.reload()
    expect(tab.locator(".guide")).to_contain_text("bold")
    tab.back()
    expect(tab.readout("rows_used")).to_have_text("6")
    expect(tick(tab, "b")).not_to_be_checked()


def test_text_that_is_half_typed_outlasts_a_reload(open_tab):
    tab = open_tab("view=exact&design=own")
    tab.fill("#table", TYPED[:-2])
    tab.reload()
    expect(tab.locator("#table")).to_have_value(TYPED[:-2])
    expect(tab.locator("#table-status")).to_contain_text("line 4 has 2 numbers")
    tab.locator("#table").press("Control+End")
    tab.locator("#table").press_sequentially(" 7")
    tab.reload()
    tab.press("Apply")
    expect(tab.locator(".sentence")).to_contain_text("b = 2·a")
    expect(tab.locator("#table-status")).to_be_empty()


def test_a_reload_in_the_middle_of_a_drag_keeps_the_last_value(open_tab):
    tab = open_tab()
    for _ in range(3):
        tab.locator("#rho").press("ArrowRight")
    tab.reload()
    expect(tab.locator("[data-set=rho]")).to_have_value("0.98")


def test_a_restart_loses_nothing_and_taps_made_meanwhile_count_once(open_tab):
    with servers.lab() as server:
        lesson, data = open_tab("lesson=full-class", url=server.url), open_tab("view=data", url=server.url)
        data.upload(TABLE.encode())
        expect(data.readout("rows_used")).to_have_text("6")
        tick(data, "b").uncheck()
        data.click("#view-exact")
        server.stop()
        expect(lesson.locator("#offline")).to_be_visible()
        for button in ("#answer-1", "#lesson-next", "#answer-1", "#lesson-next"):
            lesson.locator(button).click()
        server.start()
        for tab in (lesson, data):
            tab.settle()
            tab.forgive_the_outage()
        expect(lesson.locator(".steps [aria-current]")).to_have_text("2")
        expect(lesson.locator(".steps .answered")).to_have_text(["1"])
        data.click("#view-data")
        expect(data.readout("rows_used")).to_have_text("6")
        expect(tick(data, "b")).not_to_be_checked()
        lesson.close()
        data.close()


def test_a_second_huge_upload_goes_on_after_the_connection_is_lost(open_tab):
    def table(rows):
        return b"y,x\n" + b"".join(b"%d,%095d\n" % (row % 7, row) for row in range(rows))

    tab = open_tab("view=data")
    tab.upload(table(100_000))
    expect(tab.readout("rows_used")).to_have_text("100,000")
    tab.evaluate("""() => {
        const send = channel.send.bind(channel)
        let pieces = 0
        channel.send = text => (text.includes('"content"') && ++pieces > 3 ? reconnect() : send(text))
    }""")
    tab.upload(table(99_999))
    expect(tab.readout("rows_used")).to_have_text("99,999")
    expect(tab.locator("#offline")).to_be_hidden()


def test_a_request_that_the_server_does_not_know_is_not_sent_for_ever(open_tab):
    tab = open_tab()
    tab.evaluate("request({do: 'fly'})")
    expect(tab.locator(".notices")).to_contain_text("did not understand")
    tab.type_in("rho", 0.6)
    expect(tab.readout("vif")).to_have_text("1.562")


@pytest.mark.parametrize("pause_ms", [0, 150])
def test_a_double_tap_on_next_goes_one_step(open_tab, pause_ms):
    tab = open_tab("lesson=full-class&step=2", chromium.PHONE)
    box = tab.locator("#lesson-next").bounding_box()
    for _ in range(2):
        tab.touchscreen.tap(box["x"] + 20, box["y"] + 10)
        tab.wait_for_timeout(pause_ms)
    tab.wait_for_timeout(500)
    expect(tab.locator(".steps [aria-current]")).to_have_text("3")
    tab.touchscreen.tap(box["x"] + 20, box["y"] + 10)
    expect(tab.locator(".steps [aria-current]")).to_have_text("4")


def test_a_lesson_can_be_left_resumed_and_jumped_through(open_tab):
    tab = open_tab("lesson=full-class&step=3&answer=1")
    tab.click("#view-sampling")
    tab.press("Start at ρ = 0", "link")
    expect(tab.locator(".steps [aria-current]")).to_have_text("3")
    tab.click("#view-exact")
    tab.press("Resume Full class at step 3", "link")
    tab.press("Clear answer")
    expect(tab.locator(".veil")).to_be_visible()
    tab.click("#step-8")
    expect(tab.locator("h1")).to_contain_text("How many digits")


def test_clearing_removes_everything_from_every_tab(open_tab):
    tab = open_tab("view=data")
    tab.upload(TABLE.encode())
    expect(tab.readout("rows_used")).to_have_text("6")
    other = open_tab("lesson=full-class&answer=1", beside=tab)
    tab.once("dialog", lambda dialog: dialog.dismiss())
    tab.click("footer .clear-work")
    expect(tab.readout("rows_used")).to_have_text("6")
    tab.once("dialog", lambda dialog: dialog.accept())
    tab.click("footer .clear-work")
    for each in (tab, other):
        expect(each.page).to_have_url(re.compile(r"\?view=sampling$"))
        assert not re.search(
            "answer|full-class|upload=|id0|data",
            each.evaluate("JSON.stringify([localStorage, sessionStorage]).replaceAll('upload', '')"),
        )
    assert tab.evaluate("withFiles(files => files.count())") == 0


def test_a_browser_that_refuses_to_store_says_so_and_still_works(open_tab):
    tab = open_tab("lesson=full-class")
    tab.add_init_script("""for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, {get() { throw new DOMException("refused", "SecurityError") }})""")
    tab.reload()
    expect(tab.locator("#not-kept")).to_be_visible()
    tab.click("#answer-1")
    tab.evaluate("reconnect()")
    tab.settle()
    expect(tab.locator(".guide")).to_contain_text("You predicted")


def test_a_course_page_keeps_each_frame_s_work_and_reset_keeps_its_scenario(open_tab, server):
    frames = "".join(
        f'<iframe src="/?{link}&embed=1" width=1200 height=600></iframe>' for link in ("scenario=severe", "n=9")
    )
    tab = open_tab()
    tab.route("**/course", lambda route: route.fulfill(body=frames, content_type="text/html"))
    tab.goto(f"{server.url}course")
    first, second = (tab.frame_locator("iframe").nth(index) for index in (0, 1))
    first.locator("#rho").press("End")
    expect(first.locator("[data-readout=vif]")).to_have_text("∞")
    tab.page.reload()
    expect(first.locator("[data-readout=vif]")).to_have_text("∞")
    expect(second.locator("[data-readout=vif]")).to_have_text("10.26")
    first.get_by_role("button", name="Reset").click()
    expect(first.locator("[data-readout=vif]")).to_have_text("50.25")
    expect(first.locator(".guide")).to_contain_text("Severe")


@pytest.mark.parametrize("is_closed", [False, True])
def test_work_done_offline_outlasts_a_failed_reload_or_a_closed_tab(open_tab, is_closed):
    with servers.lab() as server:
        spare = open_tab("view=precision", url=server.url)
        tab = open_tab("view=exact&design=own", url=server.url, beside=spare)
        spare.goto("about:blank")  # it only keeps the browser open
        server.stop()
        expect(tab.locator("#offline")).to_be_visible()
        tab.fill("#table", TYPED)
        tab.locator("[data-applies]").click()
        if is_closed:
            tab.close()
        else:
            with pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
                tab.reload()
        server.start()
        if not is_closed:
            tab.reload()
        tab.forgive_the_outage()
        if is_closed:
            tab = open_tab("view=exact&design=own", url=server.url, beside=spare)
        expect(tab.locator("#table")).to_have_value(TYPED)
        tab.close()
        spare.close()


def test_an_answer_shows_in_another_open_tab_and_a_link_can_be_undone(open_tab):
    tab = open_tab("lesson=full-class")
    other = open_tab("lesson=full-class", beside=tab)
    tab.click("#answer-1")
    expect(other.locator(".guide")).to_contain_text("You predicted")
    tab.click("[data-do=leave]")
    tab.type_in("rho", 0.6)
    linked = open_tab("view=sampling&rho=0", beside=tab)
    linked.click(".undo")
    expect(linked.readout("vif")).to_have_text("1.562")
