"""The lab as students reach it: by plain HTTP, through a proxy, in a course page, or with an old browser."""

import random
import re
import string
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from tests.support import chromium, proxy, servers

TABLE = b"y,a,b\n2,1,3\n1,2,1\n4,3,6\n3,4,2\n7,5,9\n6,6,4\n"


@pytest.fixture
def context(browser):
    context = browser.new_context(viewport=chromium.LAPTOP, ignore_https_errors=True)
    yield context
    context.close()


@pytest.fixture
def signed_in(context):
    """A browser with 6 kB of cookies from a campus's single sign-on. They are random, so they do not compress."""
    chance = random.Random(1)
    alphabet = string.ascii_letters + string.digits
    values = {name: "".join(chance.choices(alphabet, k=3000)) for name in ("identity", "access")}
    context.add_cookies([{"name": name, "value": value, "url": "http://school.test"} for name, value in values.items()])
    return SimpleNamespace(context=context)


def assert_it_answers(page):
    page.locator("#rho").press("End")
    expect(page.locator("[data-readout=vif]")).to_have_text("∞")


def students_on(machine):
    connections = machine.process.net_connections()
    return sum(each.status == psutil.CONN_ESTABLISHED and each.laddr.port == machine.port for each in connections)


def test_a_page_that_is_not_a_secure_context_uploads_copies_and_reloads(open_tab, server):
    tab = open_tab("view=data", url=server.url.replace("localhost", "laptop.test"))
    assert tab.evaluate("isSecureContext") is False
    tab.upload(TABLE)
    expect(tab.readout("rows_used")).to_have_text("6")
    expect(tab.page).to_have_url(re.compile("dataset=upload"))  # the address follows a moment later
    tab.reload()
    expect(tab.readout("rows_used")).to_have_text("6")
    tab.go("sampling")
    tab.type_in("rho", 0.6)
    tab.get_by_text("Share", exact=True).click()
    tab.press("Copy link")
    expect(tab.locator("#copy-link")).to_have_text("Copied")
    elsewhere = tab.context.new_page()
    elsewhere.set_content("<input>")
    elsewhere.locator("input").press("ControlOrMeta+v")
    expect(elsewhere.locator("input")).to_have_value(f"http://laptop.test:{server.port}/?view=sampling&rho=0.6")


def test_the_documented_proxy_spreads_one_address_over_both_machines(open_tab, server, signed_in, tmp_path):
    with servers.lab() as second, proxy.nginx(tmp_path, proxy.recipe(server, second)) as front:
        url = f"http://school.test:{front.port}/lab/"
        tabs = [open_tab("rho=0.6", url=url), open_tab(url=url), open_tab(url=url, beside=signed_in)]
        assert all(tab.points("refits") for tab in tabs)
        servers.eventually(lambda: sorted(map(students_on, (server, second))) == [1, 2])
        tabs[0].click("#view-spectrum")
        expect(tabs[0].page).to_have_url(f"{url}?view=spectrum&rho=0.6")
        assert len(tabs[2].evaluate("document.cookie")) > 6000
        assert_it_answers(tabs[2])
        for tab in tabs:
            tab.close()


@pytest.mark.parametrize("remedy", ["in nginx", "in Panel"])
def test_large_cookies_get_through_a_proxy_to_panel_serve(open_tab, signed_in, tmp_path, remedy):
    """Panel copies cookies into a token, which the websocket sends in a header, and nginx allows a header 8 kB."""
    options = ["--include-cookies", "none", "--exclude-headers", "Cookie"] if remedy == "in Panel" else []
    with servers.panel_serve(servers.ROOT / "apps/lab.py", "--allow-websocket-origin", "*", *options) as panel:
        site = proxy.recipe(panel)
        if remedy == "in Panel":
            site = site.replace('proxy_set_header Cookie "";', "")
            assert "Cookie" not in site
        with proxy.nginx(tmp_path, site) as front:
            tab = open_tab(url=f"http://school.test:{front.port}/lab/lab", beside=signed_in)
            assert len(tab.evaluate("document.cookie")) > 6000
            assert_it_answers(tab)
            tab.close()


def test_the_documented_embed_works_in_another_site_s_https_page(context, server, tmp_path):
    course = "server { listen 80; server_name course.test; root .; }"
    with proxy.nginx(tmp_path, proxy.recipe(server) + course, https=True) as front:
        frame = proxy.documented("html").replace("lab.example.edu", f"school.test:{front.port}/lab")
        (tmp_path / "index.html").write_text(f'<!DOCTYPE html><link rel="icon" href="data:,">{frame}')
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"https://course.test:{front.port}/")
        framed = page.frame_locator("iframe")
        expect(framed.locator("html")).to_have_attribute("data-state", "ready")
        expect(framed.locator("[data-chart] canvas").first).to_be_visible()
        expect(framed.locator("header")).to_be_hidden()
        assert_it_answers(framed)
        assert page.frames[1].evaluate("socket.url") == f"wss://school.test:{front.port}/lab/ws"
        assert errors == []
        page.close()


@pytest.mark.parametrize("lacking", [":has(", "color-mix(", "container-type"])
def test_a_browser_that_is_too_old_gets_a_plain_message_and_nothing_else(context, server, lacking):
    context.add_init_script(f"CSS.supports = (...words) => !words.join().includes({lacking!r})")
    page = context.new_page()
    page.goto(server.url)
    expect(page.locator("#too-old")).to_contain_text("This browser is too old")
    assert page.inner_text("body").strip() == page.inner_text("#too-old").strip()
    expect(page.locator("a, button, input, canvas").filter(visible=True)).to_have_count(0)
