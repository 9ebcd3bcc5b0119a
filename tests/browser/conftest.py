import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium, servers

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            yield chromium.launch(playwright)
        except chromium.NoBrowser as missing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


@pytest.fixture(scope="package")
def server():
    with servers.lab() as lab:
        yield lab


class Tab:
    """A page that fails its test on any console error, or any request to another host."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("request", lambda request: self._check_host(request.url, url))
        self.page.goto(url)
        self.settle()

    def _check_host(self, requested, own):
        if urlsplit(requested).netloc not in ("", urlsplit(own).netloc):
            self.errors.append(f"asked for {requested}")

    def __getattr__(self, name):
        return getattr(self.page, name)

    def settle(self):
        self.page.wait_for_selector("html[data-state=ready]", state="attached")

    def readout(self, key):
        return self.page.locator(f"[data-readout={key}]")

    def type_in(self, name, text):
        field = self.page.locator(f"[data-set={name}]")
        field.fill(str(text))
        field.press("Enter")
        self.settle()

    def press(self, name, role="button"):
        self.click(self.page.get_by_role(role, name=name, exact=True).first)

    def click(self, target):
        """As one who has read the page: the lab takes a quicker second click in the same place for a double tap."""
        self.page.evaluate("lastTap = null")
        (self.page.locator(target) if isinstance(target, str) else target).click()
        self.settle()

    def go(self, view):
        if self.page.locator("#views").is_visible():
            self.click("#views")
        self.click(f"#view-{view}")

    def open_settings(self):
        """On a small screen, all but the first are folded away."""
        if self.page.locator("#more-settings[aria-expanded=false]").is_visible():
            self.click("#more-settings")

    def reload(self):
        self.page.reload()
        self.settle()

    def back(self):
        self.page.go_back()
        self.settle()

    def upload(self, content, name="mine.csv"):
        self.page.set_input_files("#upload", {"name": name, "mimeType": "text/csv", "buffer": content})

    def forgive_the_outage(self):
        self.errors[:] = [error for error in self.errors if not re.search("ERR_|not connected|ebsocket", error)]

    def points(self, layer):
        """The x values that Bokeh holds for a layer, once it holds any."""
        script = """name => {
            const x = Bokeh.documents.map(each => each.get_model_by_name(name)).find(Boolean)?.data.x
            return x?.length ? [...x] : null
        }"""
        return self.page.wait_for_function(script, arg=layer).json_value()

    def download(self, button):
        with self.page.expect_download() as started:
            self.press(button) if isinstance(button, str) else self.click(button)
        return started.value.path()


@pytest.fixture
def open_tab(browser, server):
    tabs, logged_before = [], len(server.log)

    def open_tab(query="", viewport=chromium.LAPTOP, url=server.url, beside=None):
        """In a browser of its own, unless it is opened beside another tab."""
        context = (
            beside.context if beside else browser.new_context(viewport=viewport, has_touch=viewport["width"] < 400)
        )
        tabs.append(Tab(context, f"{url}?{query}"))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
    assert "Traceback" not in server.log[logged_before:]
