"""Finding and starting a browser."""

import os
import shutil

from playwright.sync_api import Error

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP *.test 127.0.0.1"]


class NoBrowser(Exception):
    pass


def installed():
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright):
    """The one named by $CHROMIUM, or one on the PATH, or Playwright's own."""
    try:
        return playwright.chromium.launch(executable_path=installed(), args=_FLAGS)
    except Error as error:
        raise NoBrowser(
            "NO BROWSER, so the page is untested. Install Chromium, or set CHROMIUM to its path. "
            + error.message.splitlines()[0]
        ) from None


if __name__ == "__main__":
    raise SystemExit(not installed())
