"""Firefox and WebKit as Debian ships them, behind one small interface. Playwright drives only its own builds."""

import base64
import contextlib
import itertools
import json
import re
import shutil
import tempfile
from pathlib import Path

import websocket
from selenium import webdriver
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.support import servers
from tests.support.chromium import NoBrowser

_NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True,  # stops whatever the others miss; the tests use 127.0.0.1
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def _find(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise NoBrowser(f"NO BROWSER: {names[0]} is not on the PATH, so the page is untested in that engine.")


class Browser:
    """One tab. `evaluate` takes a JavaScript expression, and waits if it is a promise."""

    def evaluate(self, expression):
        return json.loads(self._text_of(f"(async () => JSON.stringify(await ({expression}) ?? null))()"))

    def wait_for(self, expression):
        return servers.eventually(lambda: self.evaluate(expression))

    def settle(self):
        self.wait_for("document.documentElement.dataset.state === 'ready'")

    def drag(self, start, *stops):
        first, *rest = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in (start, *stops)
        )
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self._perform([{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}])


class Firefox(Browser):
    """Over WebDriver BiDi, which Firefox speaks by itself. Selenium would need geckodriver, which Debian lacks."""

    @classmethod
    @contextlib.contextmanager
    def launch(cls):
        program = _find("firefox-esr", "firefox")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
            lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in _NO_BACKGROUND_NETWORKING.items()]
            Path(profile, "user.js").write_text("\n".join(lines), encoding="utf-8")
            options = ("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "{port}")
            with servers.Server(program, *options) as firefox:
                address = servers.eventually(lambda: re.search(r"BiDi listening on (\S+)", firefox.log))[1]
                socket = websocket.create_connection(f"{address}/session", timeout=60, suppress_origin=True)
                with contextlib.closing(socket):
                    yield cls(socket)

    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()
        self.version = self._ask("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        message = json.loads(self._socket.recv())  # no events are subscribed to, so this is the answer
        assert message["type"] == "success", message
        return message["result"]

    def _result_of(self, expression):
        answer = self._ask("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def _text_of(self, expression):
        return self._result_of(expression)["value"]

    def _perform(self, actions):
        self._ask("input.performActions", context=self._tab, actions=actions)

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._tab, wait="complete")

    def resize(self, viewport):
        self._ask("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def upload(self, selector, path):
        field = {"sharedId": self._result_of(f"document.querySelector({selector!r})")["sharedId"]}
        self._ask("input.setFiles", context=self._tab, element=field, files=[str(path)])

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])


class WebKit(Browser):
    """Safari's engine, in WebKitGTK's MiniBrowser. It has no background networking, and no headless mode."""

    @classmethod
    @contextlib.contextmanager
    def launch(cls):
        screen = (_find("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1600x1200x24")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = _find(*map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")), "MiniBrowser")
        options.add_argument("--automation")
        with servers.Server(*screen, _find("WebKitWebDriver"), "--port={port}") as service:
            try:
                with webdriver.Remote(f"http://127.0.0.1:{service.port}", options=options) as driver:
                    driver.file_detector = UselessFileDetector()  # or it would send the file, as to another machine
                    yield cls(driver)
            finally:  # xvfb-run clears up its screen's lock only if it ends by itself
                for child in service.process.children():
                    if child.name() == "WebKitWebDriver":
                        child.terminate()
                service.process.wait(10)

    def __init__(self, driver):
        self._driver = driver
        self.version = driver.capabilities["browserVersion"]

    def _text_of(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def _perform(self, actions):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": actions})

    def open(self, url):
        self._driver.get(url)

    def reload(self):
        self._driver.refresh()

    def resize(self, viewport):
        """As near as the window allows: its toolbar sets a least width."""
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(viewport["width"] + frame[0], viewport["height"] + frame[1])

    def upload(self, selector, path):
        self._driver.find_element("css selector", selector).send_keys(str(path))

    def screenshot(self):
        return self._driver.get_screenshot_as_png()
